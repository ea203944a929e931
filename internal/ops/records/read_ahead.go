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
	for _, v := range values {
		size += value.ItemSize + v.Size()
	}
	return size
}

// inPages calls each with every page of the inputs, and takes the import's notes. Meanwhile another goroutine reads and parses
// the next page. That goroutine has ended when inPages returns.
func (im *importer) inPages(all iter.Seq2[Input, error], each func([]parsedInput) error) error {
	var (
		notes   = newNoteTaker()
		pages   = make(chan []parsedInput)
		stopped atomic.Bool
		readErr error
	)
	go func() {
		defer close(pages)
		defer func() {
			// A panic on this goroutine would end the process, and not just the request.
			if cause := recover(); cause != nil {
				readErr = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		var (
			inputs []Input
			size   int
		)
		handOver := func() {
			page := im.parse(inputs)
			notes.checkIDs(page)
			pages <- page
		}
		for in, err := range all {
			readErr = err
			if err != nil || stopped.Load() {
				break
			}
			if in.LeftOut != "" {
				notes.add(in.LeftOut, in.Place, in.Values[0].Text())
				continue
			}
			inputs = append(inputs, in)
			size += sizeOf(in.Values...)
			if len(inputs) == match.Page || size >= pageBytes {
				handOver()
				clear(inputs)
				inputs = inputs[:0]
				size = 0
			}
		}
		handOver()
	}()
	defer func() {
		stopped.Store(true)
		for range pages { //nolint:revive // The reader may be waiting to hand one over.
		}
		im.done.Notes = notes.finish()
	}()
	for page := range pages {
		// An invalid row takes precedence over readErr, since it comes earlier in the file.
		if err := each(page); err != nil {
			return err
		}
	}
	return readErr
}
