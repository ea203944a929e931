package worklog

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A firing's figures change only with the history of its runs, in the same
// transaction, so they add up whoever ends a run, and whenever.

// A firingRun is a run that belongs to a firing.
type firingRun struct {
	run *store.Run
	// hadFailed is set if the firing has counted the run as failed until now.
	hadFailed bool
}

// Progress returns the figures that the writer will add to a firing's, for the caller to add to.
func (wr *Writer) Progress(firing string) *store.Progress {
	for _, p := range slices.Backward(wr.progress) {
		if p.Firing == firing {
			return p
		}
	}
	wr.progress = append(wr.progress, &store.Progress{Firing: firing, Totals: map[string]value.Value{}})
	return wr.progress[len(wr.progress)-1]
}

// PassedOver is the change to a firing's counts for a record that it found, but starts no run for.
var PassedOver = store.Counts{Matched: 1, Skipped: 1, Outstanding: -1}

// AddTotals adds amounts to totals. A total that would overflow stays as it is.
func AddTotals(totals, amounts map[string]value.Value) {
	for name, amount := range amounts {
		if sum, err := value.Sum(totals[name], amount); err == nil {
			totals[name] = sum
		}
	}
}

// allProgress moves each run from the count that it was in to the count of its new status, and
// returns the changes to every firing. It must be called only once.
func (wr *Writer) allProgress() []*store.Progress {
	for _, c := range wr.firingRuns {
		p := wr.Progress(c.run.Firing)
		switch {
		case !c.run.Known && c.run.Attempts == 0:
			p.Add(PassedOver)
			continue
		case !c.run.Known:
			p.Add(store.Counts{Matched: 1, Started: 1, Outstanding: -1})
		case c.hadFailed:
			p.Failed--
		default:
			p.Waiting--
		}
		switch c.run.Status {
		case store.Completed:
			p.Completed++
		case store.Failed:
			p.Failed++
		case store.Waiting, store.Retrying:
			p.Waiting++
		default:
			p.Cancelled++
		}
	}
	return wr.progress
}
