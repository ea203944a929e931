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

// Work is evaluated one by one, with its record, in lanes of up to maxEvaluatedInLane and
// until maxEvaluated are read. Other lanes are counted by the database.
const (
	maxEvaluatedInLane = 2000
	maxEvaluated       = 10_000
	// maxRepeats is how many evaluations there may be in all, repeats included.
	maxRepeats = 100_000
)

// addWork adds all that is pending, except the work of firings under way.
func (m *model) addWork() error {
	left := maxEvaluated
	repeatsLeft := maxRepeats
	for _, id := range slices.Sorted(maps.Keys(m.deployed.Lanes)) {
		lane := m.deployed.Lanes[id]
		if lane.Program == nil || !lane.Deployed || lane.Kind == catalog.Fired {
			continue
		}
		each := m.runsPerTimer(lane)
		most := min(left, maxEvaluatedInLane, repeatsLeft/each)
		n, err := m.tx.CountWork(id, m.collector.Until, most+1)
		if err != nil {
			return err
		} else if n == 0 {
			continue
		}
		l, err := m.queueOf(lane)
		switch {
		case err != nil:
		case lane.Suspended:
			err = m.addHeld(l)
		case n > most:
			err = m.addBuckets(l)
		default:
			left -= n
			repeatsLeft -= n * each
			err = m.addEach(l, n)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// repeatOf returns a lane's repeat, if it has one. Where each record has its own, that is the shortest possible.
func repeatOf(lane *catalog.Lane) calendar.Span {
	path := lane.PathDef
	if path == nil || !path.Repeats() {
		return calendar.Span{}
	}
	if amount, constant := path.RepeatAmount.Constant(); constant {
		return calendar.Span{N: amount.Integer(), Unit: path.RepeatUnit}
	}
	return calendar.Span{N: 1, Unit: path.RepeatUnit}
}

// runsPerTimer is roughly how many times one of a lane's timers can run.
func (m *model) runsPerTimer(lane *catalog.Lane) int {
	if lane.PathDef != nil && lane.PathDef.IsLadder() {
		return len(lane.PathDef.Rungs)
	}
	next := m.nextRepeat(lane, m.now, m.now)
	if next.IsZero() {
		return 1
	}
	// The first step can be long, where it waits for a calendar to open.
	step := next.Sub(m.now)
	if again := m.nextRepeat(lane, m.now, next); !again.IsZero() {
		step = min(step, again.Sub(next))
	}
	return 1 + int(m.collector.Until.Sub(m.now)/step)
}

// nextRepeat returns the first repeat after t of a timer that was first due at first, without its
// record. It returns zero if there is none.
func (m *model) nextRepeat(lane *catalog.Lane, first, t time.Time) time.Time {
	if repeatOf(lane).N == 0 {
		return time.Time{}
	}
	path := lane.PathDef
	moment := calendar.Moment{
		Anchor:   calendar.AtInstant(first),
		Zone:     lane.Def.Zone,
		Calendar: path.Moment.Calendar.Named,
		Within:   path.Moment.Within.Named,
		Repeat:   repeatOf(lane),
	}
	if next, err := moment.Next(t.Add(calendar.Tick)); err == nil {
		return next
	}
	return time.Time{}
}

// addHeld counts the work of a paused or suspended lane.
func (m *model) addHeld(l *laneQueue) error {
	buckets, err := m.tx.WorkBuckets(l.ID, []time.Time{m.collector.Until})
	for _, bucket := range buckets {
		m.collector.total(l.Flow).Held += bucket.N
	}
	return err
}

// addEach reads a lane's next n pieces of work, and adds them one by one.
func (m *model) addEach(l *laneQueue, n int) error {
	work, err := m.tx.NextWork(l.ID, store.Cursor{}, m.collector.Until, n, store.NoLock)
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
	// This reads their records together, where simulating them would read each alone.
	return m.cache.Resolve(func() {
		for _, w := range work {
			_, _ = l.evaluator.Recheck(w, m.record(l, w), w.Due)
		}
	})
}

// addStarts adds the timers of a start step, which do not run once they are too late.
func (m *model) addStarts(l *laneQueue, work []*store.Work) error {
	all, err := m.tx.Arms(work)
	arms := map[int64][]*store.Arm{}
	for _, a := range all {
		arms[a.Work.Seq] = append(arms[a.Work.Seq], a)
	}
	for _, w := range work {
		g := m.addOne(l, w)
		g.wanted = func() bool { return !match.StartIsTooLate(w, arms[w.Seq], m.now) }
	}
	return err
}

func (m *model) record(l *laneQueue, w *store.Work) *value.Row {
	if w.State.Last != "" {
		return l.Def.Object.ReadImage(w.State.Last)
	}
	return m.cache.Row(l.Def.Object, w.Record)
}

// addOne schedules the arrival of one piece of work in its queue.
func (m *model) addOne(l *laneQueue, w *store.Work) *group {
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
		g.wanted = func() bool { return m.evaluate(l, w, g) }
	}
	m.at(w.Due, arriving, w.Record, func() { m.arrive(l, g) })
	return g
}

// evaluate reports whether a path's work runs now, and adds it again if it is to come back.
func (m *model) evaluate(l *laneQueue, w *store.Work, g *group) (runs bool) {
	var (
		decision worklog.Decision
		again    time.Time
	)
	err := m.cache.Resolve(func() {
		row := m.record(l, w)
		// What cannot be evaluated is a run too, though one that fails.
		decision, _ = l.evaluator.Recheck(w, row, m.now)
		again = l.evaluator.SequelOf(w, row, m.now).Due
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
		w.Due = again
		w.Nominal = again
		w.Attempt = 1
		m.addOne(l, w)
	}
	return runs
}

// addBuckets adds a lane's work by the period, or by the hour where its times matter.
func (m *model) addBuckets(l *laneQueue) error {
	goesOn := l.PathDef != nil && l.PathDef.GoesOn()
	exact := !goesOn && l.Def.Within == nil && l.quotasFor(&group{source: l.source()}) == [2]*quota{}
	ends := m.collector.ends(!exact)
	if path := l.PathDef; path != nil && path.SkipIfLate.N != 0 {
		// What is too late already is then a bucket of its own.
		if cutoff, err := path.SkipIfLate.Negated().AddTo(m.now, l.Def.Zone); err == nil {
			ends = slices.Insert(ends, 0, cutoff)
		}
	}
	buckets, err := m.tx.WorkBuckets(l.ID, ends)
	if !exact {
		m.collector.total(l.Flow).Estimated = true
	}
	if err == nil && variesByRecord(l.PathDef) {
		return m.addSamples(l, buckets)
	}
	for _, bucket := range buckets {
		parts := 1
		if l.rate != nil && bucket.Last.After(bucket.First) {
			parts = min(60, 1+(bucket.N-1)/l.rate.size)
		}
		// Taking them all to be due at once would have a rate put off what it lets through.
		for i := range parts {
			due := bucket.First.Add(bucket.Last.Sub(bucket.First) / time.Duration(parts) * time.Duration(i))
			m.addBucket(l, due, due, bucket.N*(i+1)/parts-bucket.N*i/parts)
		}
	}
	return err
}

// source returns the source assumed for a queue's work when it is only counted, not read.
func (l *laneQueue) source() source {
	if l.Kind == catalog.Paused {
		return resume
	}
	return timer
}

// addBucket schedules the arrival of n runs that are due together, and then of their repeats.
func (m *model) addBucket(l *laneQueue, first, due time.Time, n int) {
	m.addTogether(l, due, n, func(n int) {
		if again := m.nextRepeat(l.Lane, first, m.now); !again.IsZero() {
			m.addBucket(l, first, again, n)
		}
	})
}

// addTogether schedules the arrival of n runs that are due together. after is called with the number that have had their turn.
func (m *model) addTogether(l *laneQueue, due time.Time, n int, after func(n int)) {
	g := &group{source: l.source(), n: n, after: after}
	if path := l.PathDef; path != nil && path.SkipIfLate.N != 0 {
		g.wanted = func() bool {
			deadline, err := path.SkipIfLate.AddTo(due, l.Def.Zone)
			return err != nil || !m.now.After(deadline)
		}
	}
	m.at(due, arriving, "", func() { m.arrive(l, g) })
}
