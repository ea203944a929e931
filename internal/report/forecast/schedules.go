package forecast

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/firing"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// maxFirings is how many of a schedule's times are simulated one by one. With more, an hour's go together.
const maxFirings = 10_000

// A series is a schedule's firings.
type series struct {
	firing.Timeline
	queue *laneQueue
	// size is how many runs a firing starts. If recount is set, each firing counts them anew.
	size      int
	where     *formula.Expr
	recount   bool
	cancelled []time.Time
	// unstarted has the runs of earlier firings that have yet to start.
	unstarted []*group
	// waiting counts the firings that are queued behind those runs.
	waiting int
}

func (m *model) addSchedules() error {
	names := slices.Sorted(maps.Keys(m.deployed.Schedules))
	states, err := m.tx.Schedules(names, store.NoLock)
	if err != nil {
		return err
	}
	firings, err := m.tx.OpenFirings(names)
	if err != nil {
		return err
	}
	open := map[string][]*store.Firing{}
	for _, f := range firings {
		open[f.Schedule] = append(open[f.Schedule], f)
	}
	for _, state := range states {
		s, err := m.series(firing.TimelineOf(m.deployed, state), len(open[state.Name]) > 0)
		if err != nil {
			return err
		} else if s == nil {
			continue
		}
		m.addOpen(s, open[state.Name])
		if s.Active {
			m.addTimes(s)
		}
	}
	return nil
}

// series returns nil for a schedule that starts no runs as things stand.
func (m *model) series(t firing.Timeline, open bool) (_ *series, err error) {
	lane := m.deployed.StartLane(t.Flow, "")
	if !t.Active && !open || t.Problem != nil || lane == nil || lane.Suspended {
		return nil, nil
	}
	s := &series{Timeline: t, size: 1}
	if o := lane.Def.Object; o != nil {
		// These faults are the firing's to report.
		where, unfit := m.deployed.Condition(o, t.Where)
		lane = m.deployed.FiredLane(t.Flow)
		if unfit != nil || lane == nil {
			return nil, nil
		}
		s.where = where
	}
	if s.queue, err = m.queueOf(lane); err != nil || s.where == nil {
		return s, err
	}
	return s, m.count(s)
}

// addOpen adds what is left of the firings that have come due already.
func (m *model) addOpen(s *series, open []*store.Firing) {
	definition, _ := m.deployed.Scheduled(s.Name)
	for _, f := range open {
		switch {
		case f.Status == store.Cancelled:
			s.cancelled = append(s.cancelled, f.Due)
		case f.Status == store.Waiting && !definition.Paused:
			s.waiting++
		case f.Status == store.Running && s.queue.Kind == catalog.Fired && f.Outstanding > 0:
			// One more is outstanding while the walk goes on.
			left := f.Found - f.Matched
			if f.Outstanding > left {
				left += max(0, int64(s.size)-f.Found)
			}
			m.begin(s, int(left), f.Found == 0)
		}
	}
	m.at(m.now, promoting, s.Name, func() { m.promote(s) })
}

func (s *series) isCancelled(nominal time.Time) bool {
	return slices.ContainsFunc(s.cancelled, nominal.Equal)
}

// addTimes adds a schedule's overdue and coming firings.
func (m *model) addTimes(s *series) {
	overdue, inTurn, since := s.Overdue(m.now, s.isCancelled)
	if inTurn && s.Overlap != spec.OverlapAllow {
		s.waiting += overdue // addOpen has them promoted.
	} else if overdue > 0 {
		m.at(m.now, advancing, s.Name, func() { m.fire(s, overdue) })
	}
	_, firings := s.Timetable.Last(since, m.collector.Until, s.State.DeployedAt)
	m.failure = cmp.Or(m.failure, m.planRecounts(s, firings))
	if firings <= maxFirings {
		m.addNext(s, since)
		return
	}
	if l := s.queue; l.daily != nil || l.rate != nil || l.Def.Within != nil {
		m.collector.total(l.Flow).Estimated = true
	}
	for _, end := range m.collector.ends(true) {
		first, _ := s.Next(since)
		last, n := s.Timetable.Last(since, end.Add(-calendar.Tick), s.State.DeployedAt)
		if n == 0 {
			continue
		}
		for _, due := range s.cancelled {
			if due.After(since) && !due.After(last) {
				n--
			}
		}
		since = last
		m.at(first, advancing, s.Name, func() { m.fire(s, n) })
	}
}

// addNext schedules a series' next firing, which in turn schedules the one after.
func (m *model) addNext(s *series, after time.Time) {
	nominal, ok := s.Next(after)
	if !ok {
		return
	}
	m.at(s.Actual(nominal), advancing, s.Name, func() {
		if !s.isCancelled(nominal) {
			m.fire(s, 1)
		}
		m.addNext(s, nominal)
	})
}

// fire makes a schedule due some number of times, and applies its overlap policy.
func (m *model) fire(s *series, times int) {
	switch {
	case !s.busy() || s.Overlap == spec.OverlapAllow:
	case s.Overlap == spec.OverlapStopPrevious:
		for _, g := range s.unstarted {
			g.n = 0
		}
		s.waiting = 0
	case s.Overlap == spec.OverlapSkip:
		return
	default:
		s.waiting = max(s.waiting, 1)
		return
	}
	m.beginNew(s, times)
}

func (m *model) beginNew(s *series, times int) {
	if s.recount {
		m.failure = cmp.Or(m.failure, m.count(s))
	}
	m.begin(s, times*s.size, true)
}

func (s *series) busy() bool {
	for len(s.unstarted) > 0 && s.unstarted[0].n == 0 {
		s.unstarted = s.unstarted[1:]
	}
	return len(s.unstarted) > 0
}

// begin puts a firing's runs in the queue. fresh is set if its walk has yet to check max_records.
func (m *model) begin(s *series, runs int, fresh bool) {
	if runs == 0 {
		return
	}
	g := &group{source: scheduled, n: runs, ofFiring: true, after: func(int) {
		if s.waiting > 0 {
			m.at(m.now, promoting, s.Name, func() { m.promote(s) })
		}
	}}
	g.tooMany = fresh && s.MaxRecords > 0 && s.size > s.MaxRecords
	s.unstarted = append(s.unstarted, g)
	m.at(m.now, arriving, s.Name, func() { m.arrive(s.queue, g) })
}

// promote begins the firings that wait, once the earlier firings have started all their runs.
func (m *model) promote(s *series) {
	for s.waiting > 0 && !s.busy() {
		s.waiting--
		m.beginNew(s, 1)
	}
}
