package formula

import (
	"errors"
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// The bounds on what evaluation builds, in bytes. The budget alone would allow gigabytes.
const (
	maxText       = 32 << 20
	maxEvaluation = 128 << 20
)

// ErrTooLarge reports that evaluation would build more than it may.
var ErrTooLarge = errors.New("too large")

var (
	errLongText   = fmt.Errorf("%w: a text has at most %d MB", ErrTooLarge, maxText>>20)
	errLongList   = fmt.Errorf("%w: an expression builds or goes through at most %d items of a list or map", ErrTooLarge, value.MaxItems)
	errEvaluation = fmt.Errorf("%w: an expression builds at most %d MB of text and lists in all", ErrTooLarge, maxEvaluation>>20)
)

// build counts bytes that are about to be built.
func (env *Env) build(bytes int) error {
	if env.Built-env.builtBefore+int64(bytes) > maxEvaluation {
		return errEvaluation
	}
	env.Built += int64(bytes)
	return nil
}

// buildText is build for one text.
func (env *Env) buildText(length int) error {
	if length > maxText {
		return errLongText
	}
	return env.build(length)
}

// buildList is build for one list.
func (env *Env) buildList(items int) error {
	if items > value.MaxItems {
		return errLongList
	}
	return env.build(items * value.ItemSize)
}

// spendOnList charges for building a list, and counts it.
func (env *Env) spendOnList(items int) error {
	if err := env.spendItems(items); err != nil {
		return err
	}
	return env.buildList(items)
}

// checkLength refuses a list or map, as JSON can hold, whose items are too many to build.
func checkLength(v value.Value) error {
	if v.IsLong() {
		return errLongList
	}
	return nil
}

// spendOnLookup charges for finding one item, which in a long list or map means reading them all.
func (env *Env) spendOnLookup(in value.Value) error {
	if in.IsLong() {
		return env.spendItems(in.Len() / bytesPerUnit)
	}
	return nil
}
