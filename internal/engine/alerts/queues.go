package alerts

import (
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// sampleInterval is the time between samples, and how long the first in a queue must have waited.
	sampleInterval = 5 * time.Minute
	// shortest is the length below which a queue raises no alert.
	shortest = 100
	// longest is the length at which counting stops.
	longest = 2_000_000
)

// sampleQueues raises an alert for a queue that is late twice running, and longer
// the second time. A burst that is being worked off only gets shorter.
func (l *look) sampleQueues() error {
	gap := l.tx.Now.Sub(l.Sampled)
	if gap < sampleInterval {
		return nil
	}
	queues, err := l.tx.Queues(l.tx.Now.Add(-sampleInterval), longest)
	type place struct{ kind, subject, flow string }
	lengths, places := map[string]int64{}, map[string]place{}
	for _, q := range queues {
		p := place{kind: CaptureLag, subject: q.Object}
		if lane := l.deployed.Lanes[q.Lane]; lane != nil {
			if lane.Suspended && lane.Mismatch == "" {
				continue // Whoever paused it expects its work to wait.
			}
			p = place{kind: Backlog, subject: catalog.PathName(lane.Flow, lane.Path), flow: lane.Flow}
		}
		key := p.kind + " " + p.subject
		lengths[key] += q.Length
		places[key] = p
	}
	for _, key := range slices.Sorted(maps.Keys(lengths)) {
		was, now := l.Queues[key], lengths[key]
		if was > 0 && now > was && now >= shortest {
			p := places[key]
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
	l.Queues = lengths
	l.Sampled = l.tx.Now
	return err
}
