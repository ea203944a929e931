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

// placed gives err an offset, unless it has a more exact one already.
func placed(offset int, err error) error {
	if _, ok := errors.AsType[*Error](err); ok || err == nil {
		return err
	}
	return &Error{offset, err.Error()}
}

// A failure is an error in evaluation, with the source that it arose in.
type failure struct {
	cause error
	src   string
}

func (f *failure) Error() string { return fmt.Sprintf("%v, in %s", f.cause, brief(f.src)) }

func (f *failure) Unwrap() error { return f.cause }

// blame adds the source to err, unless err names a smaller part already.
func (e *Expr) blame(err error) error {
	if _, ok := errors.AsType[*failure](err); ok || e.src == "" {
		return err
	}
	if e.secrets {
		err = withhold(err)
	}
	return &failure{err, e.src}
}

// brief fits source into a message of one line.
func brief(src string) string {
	const longest = 120
	if len(src) > longest {
		src = strings.ToValidUTF8(src[:longest], "") + "…"
	}
	return strings.Join(strings.Fields(src), " ")
}
