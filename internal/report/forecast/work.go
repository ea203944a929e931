package forecast

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Work is judged one by one, with its record, in lanes of up to mostInLane and
// until mostJudged are read. Other lanes are counted by the database.
const (
	mostInLane = 2000
	mostJudged = 10_000
	// mostRepeats is how many times those may be judged in all.
	mostRepeats = 100_000
)

// addWork adds all that is pending, except the work of firings under way.
func (m *model) addWork() error {
	left, repeatsLeft := mostJudged, mostRepeats
	for _, id := range slices.Sorted(maps.Keys(m.deployed.Lanes)) {
		lane := m.deployed.Lanes[id]
		if lane.Program == nil || !lane.Deployed || lane.Kind == catalog.Fired {
			continue
		}
		turns := m.turns(lane)
		most := min(left, mostInLane, repeatsLeft/turns)
		n, err := m.tx.CountWork(id, m.chart.Until, most+1)
		if err != nil {
			return err
		} else if n == 0 {
			continue
		}
		l, err := m.line(lane)
		switch {
		case err != nil:
		case lane.Suspended:
			err = m.addHeld(l)
		case n > most:
			err = m.addCrowds(l)
		default:
			left, repeatsLeft = left-n, repeatsLeft-n*turns
			err = m.addEach(l, n)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func repeatOf(lane *catalog.Lane) calendar.Span {
	if lane.PathDef == nil {
		return calendar.Span{}
	}
	return lane.PathDef.Repeat
}

// turns is roughly how many times one of a lane's timers can run.
func (m *model) turns(lane *catalog.Lane) int {
	next := m.after(lane, m.now, m.now)
	if next.IsZero() {
		return 1
	}
	// The first step can be long, where it waits for a calendar to open.
	step := next.Sub(m.now)
	if again := m.after(lane, m.now, next); !again.IsZero() {
		step = min(step, again.Sub(next))
	}
	return 1 + int(m.chart.Until.Sub(m.now)/step)
}

// after returns the first repeat after a time of a timer whose record is not known, or zero.
func (m *model) after(lane *catalog.Lane, first, t time.Time) time.Time {
	if repeatOf(lane).N == 0 {
		return time.Time{}
	}
	path := lane.PathDef
	moment := calendar.Moment{Anchor: calendar.AtInstant(first), Zone: lane.Def.Zone, Calendar: path.Moment.Calendar, Within: path.Moment.Within, Repeat: path.Repeat}
	if next, err := moment.Next(t.Add(calendar.Tick)); err == nil {
		return next
	}
	return time.Time{}
}

func (m *model) addHeld(l *line) error {
	crowds, err := m.tx.WorkBuckets(l.ID, []time.Time{m.chart.Until})
	for _, c := range crowds {
		m.chart.total(l.Flow).Held += c.N
	}
	return err
}

func (m *model) addEach(l *line, n int) error {
	work, err := m.tx.NextWork(l.ID, store.Cursor{}, m.chart.Until, n, store.NoLock)
	if err != nil {
		return err
	}
	if l.Kind == catalog.Delayed {
		return m.addStarts(l, work)
	}
	for _, w := range work {
		m.addOne(l, w)
	}
	if l.PathDef == nil {
		return nil
	}
	// This reads their records together, where playing them would read each alone.
	return m.cache.Settle(func() {
		for _, w := range work {
			_, _ = l.evaluator.Recheck(w, m.record(l, w), w.Due)
		}
	})
}

// addStarts adds the timers of a start step, which do not run once they are too late.
func (m *model) addStarts(l *line, work []*store.Work) error {
	all, err := m.tx.Arms(work)
	arms := map[int64][]*store.Arm{}
	for _, a := range all {
		arms[a.Work.Seq] = append(arms[a.Work.Seq], a)
	}
	for _, w := range work {
		g := m.addOne(l, w)
		g.wanted = func() bool { return match.RecheckStart(w, arms[w.Seq], m.now).Status == "" }
	}
	return err
}

func (m *model) record(l *line, w *store.Work) *value.Row {
	if w.State.Last != "" {
		return l.Def.Object.ReadImage(w.State.Last)
	}
	return m.cache.Row(l.Def.Object, w.Record)
}

func (m *model) addOne(l *line, w *store.Work) *group {
	g := &group{n: 1, ofFiring: w.Firing != "" && w.Attempt == 1 && l.Kind != catalog.Paused}
	switch {
	case w.Attempt > 1:
		g.source = retry
	case l.Kind == catalog.Paused:
		g.source = resume
	case g.ofFiring:
		g.source = scheduled
	}
	if l.PathDef != nil {
		g.wanted = func() bool { return m.judge(l, w, g) }
	}
	m.at(w.Due, arriving, w.Record, func() { m.arrive(l, g) })
	return g
}

// judge reports whether a path's work runs now, and adds it again if it is to come back.
func (m *model) judge(l *line, w *store.Work, g *group) (runs bool) {
	var (
		decision worklog.Decision
		again    time.Time
	)
	err := m.cache.Settle(func() {
		row := m.record(l, w)
		// What cannot be evaluated is a run too, though one that fails.
		decision, _ = l.evaluator.Recheck(w, row, m.now)
		again = l.evaluator.NextRepeat(w, row, m.now)
	})
	m.failure = cmp.Or(m.failure, err)
	switch {
	case decision.Status == store.Cancelled:
		return false
	case decision.Due.After(m.now):
		again = decision.Due
	case decision.Opens.After(m.now):
		m.putOff(l, g, within)
		w.Due = decision.Opens
		m.addOne(l, w)
		return false
	default:
		runs = decision.Status == ""
	}
	if !again.IsZero() {
		w.Due, w.Nominal, w.Attempt = again, again, 1
		m.addOne(l, w)
	}
	return runs
}

// addCrowds adds a lane's work by the period, or by the hour where its times matter.
func (m *model) addCrowds(l *line) error {
	exact := repeatOf(l.Lane).N == 0 && l.Def.Within == nil && l.needs(&group{source: l.source()}) == [2]*quota{}
	ends := m.chart.ends(!exact)
	if path := l.PathDef; path != nil && path.SkipIfLate.N != 0 {
		// What is too late already is then a crowd of its own.
		if cutoff, err := path.SkipIfLate.Negated().AddTo(m.now, l.Def.Zone); err == nil {
			ends = slices.Insert(ends, 0, cutoff)
		}
	}
	crowds, err := m.tx.WorkBuckets(l.ID, ends)
	for _, c := range crowds {
		parts := 1
		if l.rate != nil && c.Last.After(c.First) {
			parts = min(60, 1+(c.N-1)/l.rate.size)
		}
		// Taking them all to be due at once would have a rate put off what it lets through.
		for i := range parts {
			due := c.First.Add(c.Last.Sub(c.First) / time.Duration(parts) * time.Duration(i))
			m.addCrowd(l, due, due, c.N*(i+1)/parts-c.N*i/parts)
		}
	}
	if !exact {
		m.chart.total(l.Flow).Estimated = true
	}
	return err
}

// source is what all of a line's work is taken for when it is only counted.
func (l *line) source() source {
	if l.Kind == catalog.Paused {
		return resume
	}
	return timer
}

func (m *model) addCrowd(l *line, first, due time.Time, n int) {
	g := &group{source: l.source(), n: n}
	if path := l.PathDef; path != nil && path.SkipIfLate.N != 0 {
		g.wanted = func() bool {
			deadline, err := path.SkipIfLate.AddTo(due, l.Def.Zone)
			return err != nil || !m.now.After(deadline)
		}
	}
	g.after = func(n int) {
		if again := m.after(l.Lane, first, m.now); !again.IsZero() {
			m.addCrowd(l, first, again, n)
		}
	}
	m.at(due, arriving, "", func() { m.arrive(l, g) })
}
