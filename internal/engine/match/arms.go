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

// A waiter is work whose arms are being looked at.
type waiter struct {
	*worklog.Entry
	writer *worklog.Writer
	cache  *store.Cache
	// run is the paused run, once it has been needed.
	run *flow.Run
}

// visit locks some work a page at a time, calls see with each piece, and writes what comes of it.
func visit(tx *store.Tx, deployed *catalog.Deployed, keys []store.WorkKey, see func(*waiter)) error {
	for page := range slices.Chunk(keys, Page) {
		work, err := tx.LockWork(page)
		if err != nil {
			return err
		}
		arms, err := tx.Arms(work)
		if err != nil {
			return err
		}
		_, err = settle(tx, deployed, func(writer *worklog.Writer, cache *store.Cache) {
			for _, e := range writer.TrackArms(work, arms) {
				see(&waiter{Entry: e, writer: writer, cache: cache})
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// ask puts a question to the paused run. One that cannot be resumed meets no condition.
func (w *waiter) ask(question func(*flow.Run) bool) bool {
	if w.run == nil && w.InLane().Program != nil {
		w.run, _ = w.InLane().Program.Resume(flow.Start{
			ID: w.Run, Attempt: w.Attempt, Due: w.Nominal, User: w.writer.User(w.Entry),
			Record: NewEvaluator(w.writer.Deployed(), w.InLane(), w.cache).recordOf(&w.Work), Records: world{w.cache}, Environment: w.writer.Deployed(),
		}, w.State.Run, nil)
	}
	return w.run != nil && question(w.run)
}

// A world is a cache whose gaps Settle fills.
type world struct{ *store.Cache }

func (world) Stalled() bool { return false }

// followChanges applies changes to the arms that follow their records.
func followChanges(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, changes []store.Change, concerns func(*catalog.Lane) bool) error {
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
	dates := newDates(deployed, o)
	return visit(tx, deployed, distinct(keys), func(w *waiter) {
		for _, a := range slices.Clone(w.Arms) {
			for _, c := range byRecord[a.Watched] {
				if a.Object == o.Name && a.Watched != "" && !w.Gone() && c.ID > a.AfterChange && concerns(w.InLane()) {
					w.writer.Cause = worklog.CauseOf(c, nil)
					w.follow(a, c, dates)
				}
			}
		}
	})
}

func distinct(keys []store.WorkKey) []store.WorkKey {
	slices.SortFunc(keys, func(a, b store.WorkKey) int { return cmp.Compare(a.Seq, b.Seq) })
	return slices.Compact(keys)
}

func (w *waiter) follow(a *store.Arm, c store.Change, dates dates) {
	switch {
	case c.New == nil:
		w.writer.RemoveArm(w.Entry, a)
		if len(w.Arms) == 0 {
			w.writer.Apply(w.Entry, worklog.Cancel(worklog.RecordDeleted), c.At)
		} else {
			w.Schedule()
		}
	case a.Rule == nil:
		if w.ask(func(r *flow.Run) bool { return r.Becomes(a.Index, c.New, c.At) }) {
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

func (w *waiter) move(a *store.Arm, t flow.Time, c store.Change) {
	was := a.Due
	switch {
	case t.Due.After(c.At):
		a.Due, a.Met, a.Wakes = t.Due, false, 0
		a.Since = store.Place{}
	case a.Due.After(c.At):
		// The date may yet be put ahead again before the run resumes.
		worklog.Meet(a, c.At, c.Origin.Chain)
		a.Watched = c.New.ID()
		a.Since = c.Place()
	default:
		return // It was met already, and keeps its place among the arms.
	}
	w.writer.Note(w.Entry, store.Note{What: store.NoteMoved, At: c.At, Was: was, Due: a.Due, Arm: cmp.Or(a.Name, a.Rule.Field)})
	w.MarkChanged()
	w.writer.SaveArm(w.Entry, a)
}

// dates applies rules to the records of one object.
type dates struct {
	deployed *catalog.Deployed
	object   *value.Object
	fields   map[string]*formula.Expr
}

func newDates(deployed *catalog.Deployed, o *value.Object) dates {
	return dates{deployed, o, map[string]*formula.Expr{}}
}

func (d dates) time(rule *flow.Rule, c store.Change, rows formula.Rows) (t flow.Time, err error) {
	if d.fields[rule.Field] == nil {
		if d.fields[rule.Field], err = formula.FieldOf(d.object, rule.Field, formula.Row, d.deployed.RowScope(d.object)); err != nil {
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
