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

// noteOpened counts the items of JSON that are about to be built. They are no work of the
// evaluation's own, so they do not count toward its bound.
func (env *Env) noteOpened(v value.Value) {
	bytes := int64(v.Unbuilt() * value.ItemSize)
	env.Built += bytes
	env.builtBefore += bytes
}

// open readies a list or map to have its items built. It refuses JSON that has too many.
func (env *Env) open(v value.Value) error {
	if v.IsLong() {
		return errLongList
	}
	env.noteOpened(v)
	return nil
}

// openForLookup readies a list or map to have one item found, which in a long one means reading them all.
func (env *Env) openForLookup(v value.Value) error {
	if v.IsLong() {
		return env.spendItems(v.Len() / bytesPerUnit)
	}
	env.noteOpened(v)
	return nil
}
