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

// mostEvents bounds the time that a forecast takes.
const mostEvents = 1_000_000

// A model is the engine with its runs left out: a clock, and a line of work for each lane.
type model struct {
	tx       *store.Tx
	deployed *catalog.Deployed
	chart    *chart
	cache    *store.Cache
	now      time.Time
	events   events
	lines    map[int64]*line
	quotas   map[string]*quota
	// recounted is how much of mostRecounted is spoken for.
	recounted int
	// failure is the first error from the store, which ends the play.
	failure error
}

func newModel(tx *store.Tx, deployed *catalog.Deployed, c *chart) *model {
	return &model{tx: tx, deployed: deployed, chart: c, cache: tx.NewCache(nil), now: tx.Now, lines: map[int64]*line{}, quotas: map[string]*quota{}}
}

// A line is the work of a lane that is due, in order.
type line struct {
	*catalog.Lane
	evaluator            *match.Evaluator
	daily, rate, resumes *quota
	queue                []*group
	// resting is the limit that the line waits on, if any, and wakes when it stops.
	resting string
	wakes   time.Time
}

// line returns that of a lane which can run.
func (m *model) line(lane *catalog.Lane) (*line, error) {
	if l := m.lines[lane.ID]; l != nil {
		return l, nil
	}
	l := &line{Lane: lane, evaluator: match.NewEvaluator(m.deployed, lane, m.cache)}
	m.lines[lane.ID] = l
	return l, m.limit(l)
}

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
	// wanted, if it is not nil, is asked just before they run, and after is told how many have had their turn.
	wanted func() bool
	after  func(n int)
	// late is set once they have been counted as put off.
	late bool
}

func (g *group) figures(n int) (f Figures) {
	*[...]*int{&f.Timers, &f.Retries, &f.Resumes, &f.Scheduled}[g.source] = n
	return f
}

// needs returns the quotas that a group counts against.
func (l *line) needs(g *group) (needs [2]*quota) {
	switch {
	case g.source == resume:
		needs[0] = l.resumes
	case g.source == retry || g.tooMany:
	case l.Kind == catalog.Path || g.ofFiring:
		needs[0], needs[1] = l.daily, l.rate
	default:
		needs[0] = l.rate
	}
	return needs
}

// at has something happen at a time, or now if that is past. Ties go by phase, and then by key.
func (m *model) at(due time.Time, p phase, key string, happen func()) {
	if due.Before(m.chart.Until) {
		heap.Push(&m.events, event{due, p, key, happen})
	}
}

func (m *model) play(ctx context.Context) error {
	for played := 0; len(m.events) > 0 && m.failure == nil; played++ {
		e, _ := heap.Pop(&m.events).(event)
		if e.due.After(m.now) {
			if m.now = e.due; played > mostEvents {
				m.chart.cutShort(m.now)
				break
			}
		}
		if e.happen(); played%4096 == 0 {
			m.failure = cmp.Or(m.failure, ctx.Err())
		}
	}
	return m.failure
}

// arrive puts a group at the end of a line.
func (m *model) arrive(l *line, g *group) {
	if l.queue = append(l.queue, g); l.resting == "" {
		m.serve(l)
	} else if !l.wakes.Equal(m.now) {
		m.putOff(l, g, l.resting)
	}
}

func (m *model) putOff(l *line, g *group, limit string) {
	if !g.late && !g.tooMany && g.n > 0 {
		g.late = true
		m.chart.add(l.Flow, m.now, Figures{PutOff: g.n, Limits: []string{limit}})
	}
}

// serve runs a line's work until a limit has it rest.
func (m *model) serve(l *line) {
	if calendar := l.Def.Within; calendar != nil {
		if opens, _ := calendar.NextOpen(m.now, l.Def.Zone); !opens.Equal(m.now) {
			m.rest(l, within, cmp.Or(opens, store.Never))
			return
		}
	}
	for len(l.queue) > 0 {
		g := l.queue[0]
		n, needs := g.n, l.needs(g)
		for _, q := range needs {
			if q == nil || n == 0 {
				continue
			}
			if n = min(n, q.room(m.now)); n == 0 && (q != l.daily || !g.ofFiring) {
				m.rest(l, q.limit, q.frees())
				return
			}
		}
		switch {
		case g.n == 0:
		case g.tooMany:
			m.chart.add(l.Flow, m.now, Figures{Skipped: n, Limits: []string{maxRecords}})
		case n == 0:
			n = g.n
			m.chart.add(l.Flow, m.now, Figures{Skipped: n, Limits: []string{dailyRuns}})
		case g.wanted != nil && !g.wanted():
			n = g.n
		default:
			m.chart.add(l.Flow, m.now, g.figures(n))
			for _, q := range needs {
				if q != nil {
					q.charge(m.now, n)
				}
			}
		}
		if g.n -= n; g.n == 0 {
			l.queue = l.queue[1:]
		}
		if g.after != nil && n > 0 {
			g.after(n)
		}
	}
}

func (m *model) rest(l *line, limit string, until time.Time) {
	for _, g := range slices.Backward(l.queue) {
		if g.late {
			break // So are those ahead of it.
		}
		m.putOff(l, g, limit)
	}
	l.resting, l.wakes = limit, until
	m.at(until, waking, "", func() {
		l.resting = ""
		m.serve(l)
	})
}
