package match

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Judge answers what a lane's conditions and moment make of a record.
type Judge struct {
	lane    *catalog.Lane
	envName string
	env     formula.Env
}

// NewJudge returns a judge that follows refs through rows.
func NewJudge(live *catalog.Live, lane *catalog.Lane, rows formula.Rows) *Judge {
	j := &Judge{lane, live.Env, formula.NewEnv(time.Time{}, lane.Def.Zone, rows)}
	j.env.Vars[formula.Vars] = live.Variables()
	return j
}

func (j *Judge) see(row, prior *value.Row, at time.Time) *formula.Env {
	j.env.Vars[formula.Record], j.env.Vars[formula.Prior] = value.NewRecord(row), value.NewRecord(prior)
	j.env.Now, j.env.Budget = at, formula.DefaultBudget
	return &j.env
}

// recordOf returns the record of some work: its last row if it was deleted, else the live one or nil.
func (j *Judge) recordOf(w *store.Work) *value.Row {
	switch o := j.lane.Def.Object; {
	case o == nil:
		return nil
	case w.State.Last != "":
		return o.ReadImage(w.State.Last)
	default:
		return j.env.Rows.Row(o, w.Record)
	}
}

// Given returns the inputs and the event that some work was started with.
func Given(lane *catalog.Lane, w *store.Work) (input, event value.Value) {
	if lane.Def.Inputs != nil && lane.Path == "" {
		stored, _ := value.ParseJSON(w.State.Input)
		// What starts a flow without giving it inputs leaves it the defaults.
		if input, _ = lane.Def.Inputs.Accept(nil, lane.Def.Zone); !stored.IsNull() {
			input = lane.Def.Inputs.Read(stored)
		}
	}
	if lane.Def.Event != nil && w.State.Event != "" {
		stored, _ := value.ParseJSON(w.State.Event)
		event = lane.Def.Event.Event.Data.Read(stored)
	}
	return input, event
}

// Key returns what the work's run must not overlap others in, or "" if nothing.
func (j *Judge) Key(w *store.Work, record *value.Row, now time.Time) (string, error) {
	key := w.Record
	if j.lane.Def.Key != nil {
		j.env.Vars[formula.Input], j.env.Vars[formula.Event] = Given(j.lane, w)
		v, err := j.lane.Def.Key.Eval(j.see(record, nil, now))
		if key = v.Text(); err != nil {
			return "", fmt.Errorf("the key: %w", err)
		} else if key == "" {
			return "", nil
		}
	}
	return digest(j.envName, j.lane.Flow, key), nil
}

// digest makes an index's key, of a fixed length, from any texts.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return base64.RawStdEncoding.EncodeToString(sum[:18])
}

func (j *Judge) triggers(row, prior *value.Row, at time.Time) (bool, error) {
	return j.lane.Def.Trigger.Condition.Holds(j.see(row, prior, at))
}

// Selects reports whether a record meets a where, which reads the date in a zone of its own.
func (j *Judge) Selects(where *formula.Expr, row *value.Row, at time.Time, zone *time.Location) (bool, error) {
	j.env.Vars[formula.Row], j.env.Zone = value.NewRecord(row), zone
	defer func() { j.env.Zone = j.lane.Def.Zone }()
	return where.Holds(j.see(nil, nil, at))
}

// lapsed reports whether the path's while is false. One that cannot be
// evaluated cancels nothing: it fails the run when that is due, where it is seen.
func (j *Judge) lapsed(row *value.Row, at time.Time) bool {
	holds, err := j.lane.PathDef.While.Holds(j.see(row, nil, at))
	return err == nil && !holds
}

// whileClock returns the time as of which the while of a timer is read. One that is
// the trigger's condition keeps the trigger's clock, so that time alone cannot undo it.
func (j *Judge) whileClock(w *store.Work, now time.Time) time.Time {
	if j.lane.PathDef.InheritsWhile {
		return w.AsTimer().ArmedAt
	}
	return now
}

// matches reports whether the record meets both the trigger and the path's while.
func (j *Judge) matches(row *value.Row, at time.Time) bool {
	holds, err := j.triggers(row, row, at)
	return err == nil && holds && !j.lapsed(row, at)
}

// A timing is a path's moment for one record.
type timing struct {
	calendar.Moment
	// set is false if the date, or the amount, is empty.
	set   bool
	first time.Time
	err   error
}

func (j *Judge) timing(row *value.Row, armedAt, at time.Time) (t timing) {
	var err error
	if t.Moment, t.set, err = flow.EvaluateMoment(&j.lane.PathDef.Moment, j.see(row, nil, at), armedAt); t.set {
		t.Repeat = j.lane.PathDef.Repeat
		t.RepeatsAnchor = j.lane.PathDef.Moment.Date != nil
		t.first, err = flow.First(t.Moment)
	}
	if err != nil {
		return timing{err: fmt.Errorf("the moment of %s: %w", j.lane.Path, err)}
	}
	return t
}

// timingOf is timing for a timer that is armed.
func (j *Judge) timingOf(w *store.Work, row *value.Row, at time.Time) timing {
	if w.State.Touched != "" {
		stamp := row.Object.Field(value.UpdatedAtField)
		row = row.Clone()
		row.Values[stamp.Index] = value.ReadStored(strings.Trim(w.State.Touched, `"`), stamp.Type)
	}
	return j.timing(row, w.AsTimer().ArmedAt, at)
}

// Hold keeps a repeat that counts from updated_at from being moved by the run
// that is about to begin on the record.
func (j *Judge) Hold(w *store.Work, row *value.Row) {
	path := j.lane.PathDef
	if path == nil || path.Repeat.N == 0 || w.State.Touched != "" || row == nil {
		return
	}
	stamp := row.Object.Field(value.UpdatedAtField)
	if slices.ContainsFunc(path.Moment.Date.Reads(formula.Record), func(p formula.Path) bool { return p[0] == stamp }) {
		w.State.Touched = row.Get(stamp).JSON()
	}
}

func (t timing) repeats() bool { return t.Repeat.N != 0 }

// due is the time for a timer: the first, or with repeat the first that is not before from.
func (t timing) due(from time.Time) (time.Time, error) {
	if t.err != nil || !t.repeats() {
		return t.first, t.err
	}
	return t.Next(from)
}

// undrifted returns the time that a stored timer is for. One whose months were
// counted from its first time, and not from its date, is for the same month's true time.
func (t timing) undrifted(nominal time.Time) time.Time {
	if !t.RepeatsAnchor || t.Repeat.Unit != calendar.Month && t.Repeat.Unit != calendar.Year {
		return nominal
	}
	if due, err := t.Next(nominal); err != nil || due.Equal(nominal) {
		return nominal
	}
	drifting := t.Moment
	drifting.RepeatsAnchor = false
	count := drifting.Count(nominal)
	if drifted, err := drifting.Nth(count); err != nil || !drifted.Equal(nominal) {
		return nominal
	}
	due, _ := t.Nth(count)
	return cmp.Or(due, nominal)
}

// skipsAfterDate reports whether the path is a reminder, of no use once its date is over.
func (j *Judge) skipsAfterDate() bool {
	return j.lane.PathDef.Moment.Before && !j.lane.PathDef.NeverSkip
}

// tooLate reports whether it is too late to give a timer its time.
func (j *Judge) tooLate(t timing, at time.Time) bool {
	return j.skipsAfterDate() && !t.repeats() && !t.first.After(at) && t.Anchor.Over(at, t.Zone)
}

// tooLateToBegin reports whether it is too late for the first attempt at one of the path's times.
func (j *Judge) tooLateToBegin(t timing, due, now time.Time) bool {
	if j.skipsAfterDate() && due.Equal(t.first) {
		if deadline := t.Deadline(); !deadline.IsZero() && now.After(deadline) {
			return true
		}
	}
	span := j.lane.PathDef.SkipIfLate
	deadline, err := span.AddTo(due, j.env.Zone)
	return span.N != 0 && err == nil && now.After(deadline)
}

// confirm is follow for a timer whose moment is not known to have changed.
func (j *Judge) confirm(w *store.Work, t timing, at time.Time) (Verdict, error) {
	if due := t.undrifted(w.Nominal); !due.Equal(w.Nominal) {
		return Verdict{Due: due}, nil
	}
	return j.follow(w, t, at)
}

// follow says where a timer belongs, given the record's timing.
func (j *Judge) follow(w *store.Work, t timing, at time.Time) (Verdict, error) {
	if t.err == nil && !t.set {
		return Cancel(DateCleared), nil
	}
	// A repeat that is due this very instant has run already, unless it is the timer itself.
	ahead := t.nextFrom(w, at)
	from := ahead
	if w.Nominal.Before(ahead) {
		from = w.Nominal
	}
	due, err := t.due(from)
	if err != nil || due.Equal(w.Nominal) {
		return Verdict{}, err
	}
	if due, err = t.due(ahead); err != nil {
		return Verdict{}, err
	}
	if j.tooLate(t, at) {
		return tooLateFor(due), nil
	}
	return Verdict{Due: due}, nil
}

// Recheck is the last look at a path's work that has come due, with its record
// as it is now. The work may run if the verdict neither ends it nor puts it ahead.
func (j *Judge) Recheck(w *store.Work, row *value.Row, now time.Time) (Verdict, error) {
	path := j.lane.PathDef
	switch deleted := w.State.Last != ""; {
	case deleted != j.lane.Def.Trigger.Deleted:
		return Cancel(PathRemoved), nil
	case row == nil:
		return Cancel(RecordDeleted), nil
	}
	if holds, err := path.While.Holds(j.see(row, nil, j.whileClock(w, now))); err != nil {
		return Verdict{}, fmt.Errorf("the while of %s: %w", path.Name, err)
	} else if !holds {
		return Cancel(NoLongerMatches), nil
	}
	t := j.timingOf(w, row, now)
	verdict, err := j.confirm(w, t, now)
	if err != nil || verdict.Status != "" || verdict.Due.After(now) {
		return verdict, err
	}
	if w.Attempt == 1 && j.tooLateToBegin(t, cmp.Or(verdict.Due, w.Nominal), now) {
		return tooLateFor(verdict.Due), nil
	}
	// Work that is late, or is a retry, can come due in closed time.
	opens, err := t.Open(now)
	if opens.After(now) {
		verdict.Opens = opens
	}
	return verdict, err
}

// Again returns when a repeating path is next due after its timer is spent, or
// the zero time if it is not.
func (j *Judge) Again(w *store.Work, row *value.Row, now time.Time) time.Time {
	if j.lane.PathDef == nil || j.lane.PathDef.Repeat.N == 0 || w.Seq != 0 || row == nil || j.lapsed(row, j.whileClock(w, now)) {
		return time.Time{}
	}
	t := j.timingOf(w, row, now)
	if due, err := t.due(t.nextFrom(w, now)); err == nil && t.set {
		return due
	}
	return time.Time{}
}
