package batch

import (
	"errors"
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/store"
)

// batchBudget keeps a batch of costly runs from holding its locks for long.
const batchBudget = 4 * formula.DefaultBudget

var (
	errSplit = errors.New("the wave must be split")
	errFull  = errors.New("the batch is full")
)

// A share is how much is used of a limit.
type share struct {
	name        string
	used, limit int
}

func (b *batch) shares(used store.Usage) [4]share {
	limits := &b.deployed.Settings.Limits
	return [...]share{
		{"queries", used.Queries, limits.Queries},
		{"writes", used.Writes, limits.Writes},
		{"rows_read", used.RowsRead, limits.RowsRead},
		{"rows_written", used.RowsWritten, limits.RowsWritten},
	}
}

func (b *batch) passed(used store.Usage) error {
	for _, s := range b.shares(used) {
		if s.used > s.limit {
			return fmt.Errorf("%w %s: the run came to %d, and %d are allowed", flow.ErrLimit, s.name, s.used, s.limit)
		}
	}
	return nil
}

// checkLimits ends the batch before a wave that does not fit in it, splits a
// first wave that does not, and fails a run that does not fit alone.
func (w *wave) checkLimits() error {
	switch err := w.passed(w.batch.used.Plus(w.used)); {
	case err == nil:
	case w.batch.used != store.Usage{}:
		return errFull
	case len(w.members) > 1:
		return errSplit
	default:
		w.members[0].run.FailStep(err)
	}
	return nil
}
