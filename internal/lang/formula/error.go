package formula

import (
	"errors"
	"fmt"
	"strings"
)

// An Error says why a source does not compile.
type Error struct {
	// Offset is a byte offset in the source.
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorAt(offset int, format string, args ...any) error {
	return &Error{offset, fmt.Sprintf(format, args...)}
}

// withOffset gives err an offset in the source, unless it has a more exact offset already.
func withOffset(offset int, err error) error {
	if _, ok := errors.AsType[*Error](err); ok || err == nil {
		return err
	}
	return &Error{offset, err.Error()}
}

// An evalError is an error in evaluation, with the source that it arose in.
type evalError struct {
	cause error
	src   string
}

func (f *evalError) Error() string { return fmt.Sprintf("%v, in %s", f.cause, abbreviate(f.src)) }

func (f *evalError) Unwrap() error { return f.cause }

// withSource adds the expression's source to err, unless err names a smaller part already.
func (e *Expr) withSource(err error) error {
	if _, ok := errors.AsType[*evalError](err); ok || e.src == "" {
		return err
	}
	if e.UsesSecrets() {
		err = withhold(err)
	}
	return &evalError{err, e.src}
}

// abbreviate shortens source to one line, for use in a message.
func abbreviate(src string) string {
	const longest = 120
	if len(src) > longest {
		src = strings.ToValidUTF8(src[:longest], "") + "…"
	}
	return strings.Join(strings.Fields(src), " ")
}
