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

// isSpent reports whether the batch has computed or built enough to commit early.
func (b *batch) isSpent() bool {
	return b.cost >= batchBudget || b.built >= int64(b.deployed.Memory()/2)
}

// isTooWide reports whether the wave's runs have computed or built too much to go on together.
func (w *wave) isTooWide() bool {
	return len(w.members) > 1 && (w.cost-w.costBefore > batchBudget/2 || w.built-w.builtBefore > int64(w.deployed.Memory()/2))
}

// A limitUsage is how much is used of a limit.
type limitUsage struct {
	name        string
	used, limit int
}

func (b *batch) limitUsages(used store.Usage) [4]limitUsage {
	limits := &b.deployed.Settings.Limits
	return [...]limitUsage{
		{name: "queries", used: used.Queries, limit: limits.Queries},
		{name: "writes", used: used.Writes, limit: limits.Writes},
		{name: "rows_read", used: used.RowsRead, limit: limits.RowsRead},
		{name: "rows_written", used: used.RowsWritten, limit: limits.RowsWritten},
	}
}

// exceededLimit returns an error for the first limit that a usage is over, or nil.
func (b *batch) exceededLimit(used store.Usage) error {
	for _, s := range b.limitUsages(used) {
		if s.used > s.limit {
			return fmt.Errorf("%w %s: the run came to %d, and %d are allowed", flow.ErrLimit, s.name, s.used, s.limit)
		}
	}
	if allowed := b.deployed.Memory(); used.Memory > allowed {
		return fmt.Errorf("%w memory: the records that the run got came to over %d bytes; narrow its where, or use a schedule over the records", flow.ErrLimit, allowed)
	}
	return nil
}

// checkLimits ends the batch before a wave that does not fit in it, splits a
// first wave that does not, and fails a run that does not fit alone.
func (w *wave) checkLimits() error {
	err := w.exceededLimit(w.batch.used.Plus(w.used))
	switch {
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
