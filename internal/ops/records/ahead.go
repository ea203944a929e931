package records

import (
	"fmt"
	"iter"
	"runtime/debug"
	"sync/atomic"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// pageBytes ends a page early, so that large records take no more memory than small ones.
const pageBytes = 16 << 20

// sizeOf is about how much memory some values take.
func sizeOf(values ...value.Value) (size int) {
	const each = 48
	for _, v := range values {
		size += each + len(v.Text()) + sizeOf(v.List()...)
		for key, entry := range v.Map() {
			size += len(key) + sizeOf(entry)
		}
	}
	return size
}

// inPages calls each with every page of the inputs. The next page is read and
// accepted meanwhile, on another goroutine, which has ended when this returns.
func (c acceptor) inPages(all iter.Seq2[Input, error], each func([]accepted) error) error {
	var (
		pages   = make(chan []accepted)
		stopped atomic.Bool
		unread  error
	)
	go func() {
		defer close(pages)
		defer func() {
			// Here it would end the process, and not just the request.
			if p := recover(); p != nil {
				unread = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
			}
		}()
		var (
			inputs []Input
			size   int
		)
		for in, err := range all {
			if unread = err; err != nil || stopped.Load() {
				break
			}
			if inputs, size = append(inputs, in), size+sizeOf(in.Values...); len(inputs) == match.Page || size >= pageBytes {
				pages <- c.accept(inputs)
				clear(inputs)
				inputs, size = inputs[:0], 0
			}
		}
		pages <- c.accept(inputs)
	}()
	defer func() {
		stopped.Store(true)
		for range pages { //nolint:revive // The reader may be waiting to hand one over.
		}
	}()
	for page := range pages {
		// A row before the one that cannot be read may be at fault too, and is the one to name.
		if err := each(page); err != nil {
			return err
		}
	}
	return unread
}
