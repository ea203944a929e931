package forecast

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/store"
)

// maxEvents bounds the time that a forecast takes.
const maxEvents = 1_000_000

// A model is a discrete-event simulation of the engine that runs no steps. It has a clock, a heap
// of events, and a queue of work for each lane.
type model struct {
	tx        *store.Tx
	deployed  *catalog.Deployed
	collector *collector
	cache     *store.Cache
	now       time.Time
	events    events
	queues    map[int64]*laneQueue
	quotas    map[string]*quota
	// recounted is how much of maxRecounted has been used.
	recounted int
	// failure is the first error from the store, which ends the simulation.
	failure error
}

func newModel(tx *store.Tx, deployed *catalog.Deployed, c *collector) *model {
	return &model{
		tx:        tx,
		deployed:  deployed,
		collector: c,
		cache:     tx.NewCache(nil),
		now:       tx.Now,
		queues:    map[int64]*laneQueue{},
		quotas:    map[string]*quota{},
	}
}

// A laneQueue is a lane's due work, in order, with the quotas that limit it.
type laneQueue struct {
	*catalog.Lane
	evaluator            *match.Evaluator
	daily, rate, resumes *quota
	groups               []*group
	// blockedBy names the limit that holds the queue until blockedUntil. It is "" if none does.
	blockedBy    string
	blockedUntil time.Time
}

// queueOf returns the queue of a lane that can run, and makes it on first use.
func (m *model) queueOf(lane *catalog.Lane) (*laneQueue, error) {
	if l := m.queues[lane.ID]; l != nil {
		return l, nil
	}
	l := &laneQueue{Lane: lane, evaluator: match.NewEvaluator(m.deployed, lane, m.cache)}
	m.queues[lane.ID] = l
	return l, m.attachQuotas(l)
}

// A source says which of the Figures a group's runs count in.
type source uint8

const (
	timer source = iota
	retry
	resume
	scheduled
)

// A group is runs that come due together.
type group struct {
	source source
	n      int
	// ofFiring is set for a firing's first attempts, which do not wait for daily_runs.
	ofFiring bool
	// tooMany is set if the firing errors over max_records when its turn comes.
	tooMany bool
	// wanted, if set, is asked just before the runs start. If it says no, they are dropped.
	wanted func() bool
	// after, if set, is told how many runs have left the queue.
	after func(n int)
	// late is set once they have been counted as put off.
	late bool
}

func (g *group) figures(n int) (f Figures) {
	switch g.source {
	case timer:
		f.Timers = n
	case retry:
		f.Retries = n
	case resume:
		f.Resumes = n
	case scheduled:
		f.Scheduled = n
	}
	return f
}

// quotasFor returns the quotas that a group counts against.
func (l *laneQueue) quotasFor(g *group) (quotas [2]*quota) {
	switch {
	case g.source == resume:
		quotas[0] = l.resumes
	case g.source == retry || g.tooMany:
	case l.Kind == catalog.Path || g.ofFiring:
		quotas[0], quotas[1] = l.daily, l.rate
	default:
		quotas[0] = l.rate
	}
	return quotas
}

// at schedules an event for a time, or for now if that time is past. Ties go by phase, and then by
// key.
func (m *model) at(due time.Time, p phase, key string, run func()) {
	if due.Before(m.collector.Until) {
		heap.Push(&m.events, event{due: due, phase: p, key: key, run: run})
	}
}

// simulate runs the events in order, until none is left or maxEvents cuts the forecast short.
func (m *model) simulate(ctx context.Context) error {
	for simulated := 0; len(m.events) > 0 && m.failure == nil; simulated++ {
		e, _ := heap.Pop(&m.events).(event)
		if e.due.After(m.now) {
			m.now = e.due
			if simulated > maxEvents {
				m.collector.cutShort(m.now)
				break
			}
		}
		e.run()
		if simulated%4096 == 0 {
			m.failure = cmp.Or(m.failure, ctx.Err())
		}
	}
	return m.failure
}

// arrive puts a group at the end of a queue.
func (m *model) arrive(l *laneQueue, g *group) {
	l.groups = append(l.groups, g)
	if l.blockedBy == "" {
		m.drain(l)
	} else if !l.blockedUntil.Equal(m.now) {
		m.putOff(l, g, l.blockedBy)
	}
}

// putOff counts a group as made late by a limit, unless it has been counted already.
func (m *model) putOff(l *laneQueue, g *group, limit string) {
	if !g.late && !g.tooMany && g.n > 0 {
		g.late = true
		m.collector.add(l.Flow, m.now, Figures{PutOff: g.n, Limits: []string{limit}})
	}
}

// drain runs a queue's work until it is empty or a limit blocks it.
func (m *model) drain(l *laneQueue) {
	if calendar := l.Def.Within; calendar != nil {
		if opens, _ := calendar.NextOpen(m.now, l.Def.Zone); !opens.Equal(m.now) {
			m.block(l, within, cmp.Or(opens, store.Never))
			return
		}
	}
	for len(l.groups) > 0 {
		g := l.groups[0]
		n := g.n
		quotas := l.quotasFor(g)
		for _, q := range quotas {
			if q == nil || n == 0 {
				continue
			}
			n = min(n, q.room(m.now))
			// A firing skips the runs that daily_runs has no room for, and does not wait.
			skips := q == l.daily && g.ofFiring
			if n == 0 && !skips {
				m.block(l, q.limit, q.frees())
				return
			}
		}
		switch {
		case g.n == 0:
		case g.tooMany:
			m.collector.add(l.Flow, m.now, Figures{Skipped: n, Limits: []string{maxRecords}})
		case n == 0:
			n = g.n
			m.collector.add(l.Flow, m.now, Figures{Skipped: n, Limits: []string{dailyRuns}})
		case g.wanted != nil && !g.wanted():
			n = g.n
		default:
			m.collector.add(l.Flow, m.now, g.figures(n))
			for _, q := range quotas {
				if q != nil {
					q.charge(m.now, n)
				}
			}
		}
		g.n -= n
		if g.n == 0 {
			l.groups = l.groups[1:]
		}
		if g.after != nil && n > 0 {
			g.after(n)
		}
	}
}

// block holds a queue until a time, and counts its work as put off.
func (m *model) block(l *laneQueue, limit string, until time.Time) {
	for _, g := range slices.Backward(l.groups) {
		if g.late {
			break // The groups ahead of it are late too.
		}
		m.putOff(l, g, limit)
	}
	l.blockedBy = limit
	l.blockedUntil = until
	m.at(until, waking, "", func() {
		l.blockedBy = ""
		m.drain(l)
	})
}
