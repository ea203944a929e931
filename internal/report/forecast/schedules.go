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

// mostFirings is how many of a schedule's times are played one by one. With more, an hour's go together.
const mostFirings = 10_000

// A series is a schedule's firings.
type series struct {
	firing.Timeline
	line *line
	// size is how many runs a firing starts. Each firing counts afresh if the series is dated.
	size      int
	where     *formula.Expr
	dated     bool
	cancelled []time.Time
	// going has the runs of earlier firings that are yet to start, and waiting counts the firings queued behind those.
	going   []*group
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
		if m.addOpen(s, open[state.Name]); s.Active {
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
		if lane = m.deployed.FiredLane(t.Flow); unfit != nil || lane == nil {
			return nil, nil
		}
		s.where = where
	}
	if s.line, err = m.line(lane); err != nil || s.where == nil {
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
		case f.Status == store.Running && s.line.Kind == catalog.Fired && f.Outstanding > 0:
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

func (m *model) addTimes(s *series) {
	overdue, inTurn, since := s.Overdue(m.now, s.isCancelled)
	if inTurn && s.Overlap != spec.OverlapAllow {
		s.waiting += overdue // addOpen has them promoted.
	} else if overdue > 0 {
		m.at(m.now, tending, s.Name, func() { m.fire(s, overdue) })
	}
	_, firings := s.Timetable.Last(since, m.chart.Until, s.State.DeployedAt)
	if m.failure = cmp.Or(m.failure, m.date(s, firings)); firings <= mostFirings {
		m.addNext(s, since)
		return
	}
	if l := s.line; l.daily != nil || l.rate != nil || l.Def.Within != nil {
		m.chart.total(l.Flow).Estimated = true
	}
	for _, end := range m.chart.ends(true) {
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
		m.at(first, tending, s.Name, func() { m.fire(s, n) })
	}
}

func (m *model) addNext(s *series, after time.Time) {
	nominal, ok := s.Next(after)
	if !ok {
		return
	}
	m.at(s.Actual(nominal), tending, s.Name, func() {
		if !s.isCancelled(nominal) {
			m.fire(s, 1)
		}
		m.addNext(s, nominal)
	})
}

// fire has a schedule come due some number of times, and give way as it says.
func (m *model) fire(s *series, times int) {
	switch {
	case !s.busy() || s.Overlap == spec.OverlapAllow:
	case s.Overlap == spec.OverlapStopPrevious:
		for _, g := range s.going {
			g.n = 0
		}
		s.waiting = 0
	case s.Overlap == spec.OverlapSkip:
		return
	default:
		s.waiting = max(s.waiting, 1)
		return
	}
	m.beginAfresh(s, times)
}

func (m *model) beginAfresh(s *series, times int) {
	if s.dated {
		m.failure = cmp.Or(m.failure, m.count(s))
	}
	m.begin(s, times*s.size, true)
}

func (s *series) busy() bool {
	for len(s.going) > 0 && s.going[0].n == 0 {
		s.going = s.going[1:]
	}
	return len(s.going) > 0
}

// begin puts a firing's runs in line. fresh is set if its walk has yet to check max_records.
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
	s.going = append(s.going, g)
	m.at(m.now, arriving, s.Name, func() { m.arrive(s.line, g) })
}

// promote begins the firings that wait, once none is going.
func (m *model) promote(s *series) {
	for s.waiting > 0 && !s.busy() {
		s.waiting--
		m.beginAfresh(s, 1)
	}
}
