package match

import (
	"cmp"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A waiter is work with arms that are being matched: a paused run, or a start step's timer.
type waiter struct {
	*worklog.Entry
	writer *worklog.Writer
	cache  *store.Cache
	// run is the paused run, which is restored only when a condition needs it.
	run *flow.Run
}

// visitWaiters locks work a page at a time, calls visit with each piece, and writes the result.
func visitWaiters(tx *store.Tx, deployed *catalog.Deployed, keys []store.WorkKey, visit func(*waiter)) error {
	for page := range slices.Chunk(keys, Page) {
		work, err := tx.LockWork(page)
		if err != nil {
			return err
		}
		arms, err := tx.Arms(work)
		if err != nil {
			return err
		}
		_, err = decideAndWrite(tx, deployed, func(writer *worklog.Writer, cache *store.Cache) {
			for _, e := range writer.TrackArms(work, arms) {
				visit(&waiter{Entry: e, writer: writer, cache: cache})
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// ask evaluates a condition in the paused run. A run that cannot be restored meets no condition.
func (w *waiter) ask(condition func(*flow.Run) bool) bool {
	lane := w.InLane()
	if w.run == nil && lane.Program != nil {
		deployed := w.writer.Deployed()
		start := flow.Start{
			ID:          w.Run,
			Attempt:     w.Attempt,
			Due:         w.Nominal,
			User:        w.writer.User(w.Entry),
			Record:      NewEvaluator(deployed, lane, w.cache).recordOf(&w.Work),
			Records:     cachedRecords{w.cache},
			Environment: deployed,
		}
		w.run, _ = lane.Program.Resume(start, w.State.Run, nil)
	}
	return w.run != nil && condition(w.run)
}

// cachedRecords is a flow.RecordSource that never stalls a run: decideAndWrite reads the
// records that the cache lacked, and asks again.
type cachedRecords struct{ *store.Cache }

func (cachedRecords) Stalled() bool { return false }

// followChanges applies changes to the arms that follow their records.
func followChanges(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, changes []store.Change, includes func(*catalog.Lane) bool) error {
	if !deployed.Pauses {
		return nil
	}
	byRecord := map[string][]store.Change{}
	for _, c := range changes {
		if c.Old != nil {
			byRecord[c.Old.ID()] = append(byRecord[c.Old.ID()], c)
		}
	}
	if len(byRecord) == 0 {
		return nil
	}
	keys, err := tx.ArmsWatching(o, slices.Collect(maps.Keys(byRecord)))
	if err != nil {
		return err
	}
	dates := newArmDates(deployed, o)
	return visitWaiters(tx, deployed, distinctKeys(keys), func(w *waiter) {
		for _, a := range slices.Clone(w.Arms) {
			for _, c := range byRecord[a.Watched] {
				// An earlier change may have removed the arm or ended the work.
				watching := a.Object == o.Name && a.Watched != "" && !w.Gone()
				if watching && c.ID > a.AfterChange && concernsArm(c, a) && includes(w.InLane()) {
					w.writer.Cause = worklog.CauseOf(c, nil)
					w.follow(a, c, dates)
				}
			}
		}
	})
}

// concernsArm reports whether a change touches what an arm reads. Any other is in the log
// only for another flow's sake, and so must make no difference.
func concernsArm(c store.Change, a *store.Arm) bool {
	if c.New == nil {
		return true
	}
	if c.Through != nil {
		return slices.ContainsFunc(c.Through, func(p formula.Path) bool { return slices.Contains(a.Reads, p[0].Name) })
	}
	return slices.ContainsFunc(c.New.Object.Fields, func(f *value.Field) bool {
		return slices.Contains(a.Reads, f.Name) && !value.Equal(c.Old.Get(f), c.New.Get(f))
	})
}

// distinctKeys sorts keys and removes duplicates.
func distinctKeys(keys []store.WorkKey) []store.WorkKey {
	slices.SortFunc(keys, func(a, b store.WorkKey) int { return cmp.Compare(a.Seq, b.Seq) })
	return slices.Compact(keys)
}

// follow applies a change to an arm that watches the changed record, for a condition or for a date.
func (w *waiter) follow(a *store.Arm, c store.Change, dates armDates) {
	switch {
	case c.New == nil:
		w.writer.RemoveArm(w.Entry, a)
		if len(w.Arms) == 0 {
			w.writer.Apply(w.Entry, worklog.Cancel(worklog.RecordDeleted), c.At)
		} else {
			w.Schedule()
		}
	case a.Rule == nil:
		isMet := func(r *flow.Run) bool {
			concerned := c.Through == nil || r.ArmReadsAny(a.Index, c.Through, c.At)
			return concerned && r.Becomes(a.Index, c.New, c.At)
		}
		if w.ask(isMet) {
			a.Since = c.Place()
			worklog.Meet(a, c.At, c.Origin.Chain)
			w.writer.SaveArm(w.Entry, a)
		}
	default:
		// A date that cannot be computed leaves the arm where it was.
		t, err := dates.time(a.Rule, c, w.cache)
		switch {
		case err != nil:
		case w.InLane().Kind == catalog.Delayed:
			w.followStart(a, t, c.At)
		case !t.Due.Equal(a.Due):
			w.move(a, t, c)
		}
	}
}

// move gives a paused run's arm the time that a change to its date has made.
func (w *waiter) move(a *store.Arm, t flow.Time, c store.Change) {
	was := a.Due
	switch {
	case t.Due.After(c.At):
		a.Due = t.Due
		a.Met = false
		a.Wakes = 0
		a.Since = store.Place{}
	case a.Due.After(c.At):
		// The date may yet be put ahead again before the run resumes.
		worklog.Meet(a, c.At, c.Origin.Chain)
		w.writer.NotePulled(w.Entry)
		a.Watched = c.New.ID()
		a.Since = c.Place()
	default:
		return // It was met already, and keeps its place among the arms.
	}
	w.writer.Note(w.Entry, store.Note{What: store.NoteMoved, At: c.At, Was: was, Due: a.Due, Arm: cmp.Or(a.Name, a.Rule.Field)})
	w.MarkChanged()
	w.writer.SaveArm(w.Entry, a)
}

// armDates computes the times of arms that follow a date field of one object.
type armDates struct {
	deployed *catalog.Deployed
	object   *value.Object
	// fields has the expression that reads each field, compiled on first use.
	fields map[string]*formula.Expr
}

func newArmDates(deployed *catalog.Deployed, o *value.Object) armDates {
	return armDates{deployed: deployed, object: o, fields: map[string]*formula.Expr{}}
}

// time returns the time that a rule gives the record after a change. It is zero if the date is empty.
func (d armDates) time(rule *flow.Rule, c store.Change, rows formula.Rows) (t flow.Time, err error) {
	if d.fields[rule.Field] == nil {
		d.fields[rule.Field], err = formula.FieldOf(d.object, rule.Field, formula.Row, d.deployed.RowScope(d.object))
		if err != nil {
			return t, err
		}
	}
	env := formula.NewEnv(c.At, d.deployed.Settings.Zone, rows)
	env.Vars[formula.Row] = value.NewRecord(c.New)
	date, err := d.fields[rule.Field].Eval(&env)
	if err != nil || date.IsNull() {
		return t, err
	}
	return rule.Time(date, d.deployed.Calendars, c.At)
}
