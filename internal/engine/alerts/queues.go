package alerts

import (
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// patience is how long the first in a queue must have waited, and the time between samples.
	patience = 5 * time.Minute
	// A queue's length counts from the shortest, and is known as far as the longest.
	shortest, longest = 100, 2_000_000
)

// sampleQueues raises an alert for a queue that is late twice running, and longer
// the second time. A burst that is being worked off only gets shorter.
func (l *look) sampleQueues() error {
	gap := l.tx.Now.Sub(l.Sampled)
	if gap < patience {
		return nil
	}
	queues, err := l.tx.Queues(l.tx.Now.Add(-patience), longest)
	type place struct{ kind, subject, flow string }
	lengths, places := map[string]int64{}, map[string]place{}
	for _, q := range queues {
		p := place{CaptureLag, q.Object, ""}
		if lane := l.deployed.Lanes[q.Lane]; lane != nil && lane.Suspended && lane.Mismatch == "" {
			continue // Whoever paused it expects its work to wait.
		} else if lane != nil {
			p = place{Backlog, catalog.PathName(lane.Flow, lane.Path), lane.Flow}
		}
		key := p.kind + " " + p.subject
		lengths[key], places[key] = lengths[key]+q.Length, p
	}
	for _, key := range slices.Sorted(maps.Keys(lengths)) {
		if was, now, p := l.Queues[key], lengths[key], places[key]; was > 0 && now > was && now >= shortest {
			what := "overdue runs of"
			if p.kind == CaptureLag {
				what = "unmatched changes to"
			}
			l.raise(p.kind, p.subject, p.flow, "The %s %s have grown from %d to %d in %d minutes.", what, p.subject, was, now, int(gap.Minutes()))
		}
	}
	for _, kind := range [...]string{Backlog, CaptureLag} {
		l.resolve(kind, func(a *store.Alert) bool { return lengths[kind+" "+a.Subject] == 0 })
	}
	l.Queues, l.Sampled = lengths, l.tx.Now
	return err
}
