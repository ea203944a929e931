package tabular

import (
	"bufio"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
)

// Options say what a file cannot say for itself. The zero Options serve for most.
type Options struct {
	// Format is csv, json, jsonl or xlsx. By default the content decides.
	Format string
	// DateOrder is dmy or mdy. By default each column's values decide.
	DateOrder string
	// Decimal is point or comma. By default each column's values decide.
	Decimal string
	// ListSeparator is semicolon or comma. By default a list with commas is ambiguous, unless its
	// column has semicolons.
	ListSeparator string
	// Zone is that of the times which name none, in themselves or in their heading. By default
	// they are left for the import, which reads them in ProjectZone.
	Zone string
	// ProjectZone settles an abbreviation such as CST, unless Zone is set.
	ProjectZone *time.Location
	// Encoding is a name such as windows-1252. By default it is UTF-8, and a
	// byte-order mark overrules it.
	Encoding string
	// Sheet names a workbook's sheet. By default it is the only one whose header names fields.
	Sheet string
	// Ignore has the headings of columns to leave out.
	Ignore []string
	// Rename has a HEADING=FIELD for each column that goes to a field of another name.
	Rename []string
}

// Formats are the values of Options.Format.
var Formats = []string{"csv", "json", "jsonl", "xlsx"}

// maxRecord bounds the bytes of one record, and so what an open quote can swallow.
const maxRecord = 1 << 20

// Read returns the records of a file as inputs to o, and ends at the first error. Titles, units,
// totals and a footer are among them, marked as left out.
// A fault in the file or the options is a *records.InputError whose Place is a
// line or a sheet's row, or 0 if none is to blame. It may hold an *OptionError.
// An error from r is passed on as it is.
func Read(r io.Reader, o *value.Object, options Options) iter.Seq2[records.Input, error] {
	return func(yield func(records.Input, error) bool) {
		rows, err := open(r, newColumns(o, options))
		if err == nil {
			err = normalizeRows(rows, func(in records.Input) bool { return yield(in, nil) })
		}
		if err != nil {
			yield(records.Input{}, err)
		}
	}
}

// A source gives the rows of a file in one format, and then io.EOF.
type source interface{ next() (row, error) }

// A row is a record whose text has not been normalized yet.
type row struct {
	records.Input
	// columns has the column of each value.
	columns []*column
	// size is about how many bytes of the file it took.
	size int
}

// A title above a header may begin with a bracket too, as in "[Draft] Contracts".
var jsonStart = regexp.MustCompile(`^\s*(\{|\[\s*([^\pL\s]|$))`)

func open(r io.Reader, columns *columns) (source, error) {
	options := columns.options
	if err := options.check(); err != nil {
		return nil, err
	}
	if options.Zone != "" {
		var err error
		if columns.zone, err = calendar.LoadZone(options.Zone); err != nil {
			return nil, refuse(0, "%w", zoneOption.errorf("--zone: %v", err))
		}
	}
	raw := bufio.NewReader(r)
	start, err := peek(raw, len(zipSignature))
	switch {
	case err != nil:
		return nil, err
	case start == zipSignature && (options.Format == "" || options.Format == "xlsx"):
		return openSheet(raw, columns)
	case options.Format == "xlsx", options.Sheet != "":
		return nil, refuse(0, "the file is not an .xlsx workbook; leave out --sheet and --input-format")
	}
	text, err := decode(raw, start, options.Encoding)
	if err != nil {
		return nil, err
	}
	switch {
	case options.Format == "jsonl":
		return openJSON(text, columns, false), nil
	case strings.TrimSpace(text.head) == "" && len(text.head) < headSize:
		return nil, refuse(1, "the file is empty")
	case options.Format == "json", options.Format == "" && jsonStart.MatchString(text.head):
		return openJSON(text, columns, strings.HasPrefix(strings.TrimSpace(text.head), "[")), nil
	default:
		return openCSV(text, columns)
	}
}

func (o Options) check() error {
	for _, option := range [...]struct {
		flag, given string
		valid       []string
	}{
		{"--input-format", o.Format, Formats},
		{dateOrder.flag(), o.DateOrder, dateOrder.names[:]},
		{decimalMark.flag(), o.Decimal, decimalMark.names[:]},
		{listSeparator.flag(), o.ListSeparator, listSeparator.names[:]},
	} {
		if option.given != "" && !slices.Contains(option.valid, option.given) {
			return refuse(0, "%s cannot be %s; choose from %s", option.flag, show(option.given), strings.Join(option.valid, ", "))
		}
	}
	for _, rename := range o.Rename {
		if heading, field := splitRename(rename); heading == "" || field == "" {
			return refuse(0, "--rename takes HEADING=FIELD, and not %s", show(rename))
		}
	}
	return nil
}

func splitRename(rename string) (heading, field string) {
	at := strings.LastIndexByte(rename, '=')
	return strings.TrimSpace(rename[:max(at, 0)]), strings.TrimSpace(rename[at+1:])
}

func refuse(line int, format string, args ...any) error {
	return &records.InputError{Place: line, Err: store.Rejectedf(format, args...)}
}

// show quotes text for a message.
func show(s string) string { return value.Describe(value.NewText(s)) }
