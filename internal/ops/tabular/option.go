package tabular

import (
	"fmt"
	"strings"
)

// An OptionError is an error in a file that setting one of the Options may fix.
type OptionError struct {
	// Option is its name in the API: date_order, decimal, list_separator, zone, encoding, sheet or ignore.
	Option string
	// Readings are set if the file can be read in several ways. For ignore, each setting is a column.
	Readings []Reading

	message string
}

// A Reading is what one setting of an option makes of a value. That of a sheet is its header.
type Reading struct{ Setting, Value string }

func (e *OptionError) Error() string { return e.message }

// An option is the name of one of the Options.
type option string

const (
	encodingOption option = "encoding"
	sheetOption    option = "sheet"
	ignoreOption   option = "ignore"
	zoneOption     option = "zone"
)

func (o option) flag() string { return "--" + strings.ReplaceAll(string(o), "_", "-") }

func (o option) errorf(format string, args ...any) *OptionError {
	return &OptionError{Option: string(o), message: fmt.Sprintf(format, args...)}
}
