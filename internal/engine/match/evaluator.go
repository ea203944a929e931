package match

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Evaluator answers what a lane's conditions and moment make of a record.
type Evaluator struct {
	lane    *catalog.Lane
	envName string
	env     formula.Env
}

// NewEvaluator returns an evaluator that follows refs through rows.
func NewEvaluator(deployed *catalog.Deployed, lane *catalog.Lane, rows formula.Rows) *Evaluator {
	ev := &Evaluator{lane, deployed.Env, formula.NewEnv(time.Time{}, lane.Def.Zone, rows)}
	ev.env.Vars[formula.Vars] = deployed.Variables()
	return ev
}

func (ev *Evaluator) see(row, prior *value.Row, at time.Time) *formula.Env {
	ev.env.Vars[formula.Record], ev.env.Vars[formula.Prior] = value.NewRecord(row), value.NewRecord(prior)
	ev.env.Now, ev.env.Budget = at, formula.DefaultBudget
	return &ev.env
}

// recordOf returns the record of some work: its last row if it was deleted, else the live one or nil.
func (ev *Evaluator) recordOf(w *store.Work) *value.Row {
	switch o := ev.lane.Def.Object; {
	case o == nil:
		return nil
	case w.State.Last != "":
		return o.ReadImage(w.State.Last)
	default:
		return ev.env.Rows.Row(o, w.Record)
	}
}

// InputAndEvent returns the inputs and the event that some work was started with.
func InputAndEvent(lane *catalog.Lane, w *store.Work) (input, event value.Value) {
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
func (ev *Evaluator) Key(w *store.Work, record *value.Row, now time.Time) (string, error) {
	key := w.Record
	if ev.lane.Def.Key != nil {
		ev.env.Vars[formula.Input], ev.env.Vars[formula.Event] = InputAndEvent(ev.lane, w)
		v, err := ev.lane.Def.Key.Eval(ev.see(record, nil, now))
		if key = v.Text(); err != nil {
			return "", fmt.Errorf("the key: %w", err)
		} else if key == "" {
			return "", nil
		}
	}
	return digest(ev.envName, ev.lane.Flow, key), nil
}

// digest makes an index's key, of a fixed length, from any texts.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return base64.RawStdEncoding.EncodeToString(sum[:18])
}

func (ev *Evaluator) triggers(row, prior *value.Row, at time.Time) (bool, error) {
	return ev.lane.Def.Trigger.Condition.Holds(ev.see(row, prior, at))
}

// Selects reports whether a record meets a where, which reads the date in a zone of its own.
func (ev *Evaluator) Selects(where *formula.Expr, row *value.Row, at time.Time, zone *time.Location) (bool, error) {
	ev.env.Vars[formula.Row], ev.env.Zone = value.NewRecord(row), zone
	defer func() { ev.env.Zone = ev.lane.Def.Zone }()
	return where.Holds(ev.see(nil, nil, at))
}

// lapsed reports whether the path's while is false. One that cannot be
// evaluated cancels nothing: it fails the run when that is due, where it is seen.
func (ev *Evaluator) lapsed(row *value.Row, at time.Time) bool {
	holds, err := ev.lane.PathDef.While.Holds(ev.see(row, nil, at))
	return err == nil && !holds
}

// whileClock returns the time as of which the while of a timer is read. One that is
// the trigger's condition keeps the trigger's clock, so that time alone cannot undo it.
func (ev *Evaluator) whileClock(w *store.Work, now time.Time) time.Time {
	if ev.lane.PathDef.InheritsWhile {
		return w.AsTimer().ArmedAt
	}
	return now
}

// matches reports whether the record meets both the trigger and the path's while.
func (ev *Evaluator) matches(row *value.Row, at time.Time) bool {
	holds, err := ev.triggers(row, row, at)
	return err == nil && holds && !ev.lapsed(row, at)
}

// A timing is a path's moment for one record.
type timing struct {
	calendar.Moment
	// set is false if the date, or the amount, is empty.
	set   bool
	first time.Time
	err   error
}

func (ev *Evaluator) timing(row *value.Row, armedAt, at time.Time) (t timing) {
	var err error
	if t.Moment, t.set, err = flow.EvaluateMoment(&ev.lane.PathDef.Moment, ev.see(row, nil, at), armedAt); t.set {
		t.Repeat = ev.lane.PathDef.Repeat
		t.RepeatsAnchor = ev.lane.PathDef.Moment.Date != nil
		t.first, err = flow.First(t.Moment)
	}
	if err != nil {
		return timing{err: fmt.Errorf("the moment of %s: %w", ev.lane.Path, err)}
	}
	return t
}

// timingOf is timing for a timer that is armed.
func (ev *Evaluator) timingOf(w *store.Work, row *value.Row, at time.Time) timing {
	if w.State.Touched != "" {
		stamp := row.Object.Field(value.UpdatedAtField)
		row = row.Clone()
		row.Values[stamp.Index] = value.ReadStored(strings.Trim(w.State.Touched, `"`), stamp.Type)
	}
	return ev.timing(row, w.AsTimer().ArmedAt, at)
}

// PinUpdatedAt keeps a repeat that counts from updated_at from being moved by the run
// that is about to begin on the record.
func (ev *Evaluator) PinUpdatedAt(w *store.Work, row *value.Row) {
	path := ev.lane.PathDef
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
func (ev *Evaluator) skipsAfterDate() bool {
	return ev.lane.PathDef.Moment.Before && !ev.lane.PathDef.NeverSkip
}

// tooLate reports whether it is too late to give a timer its time.
func (ev *Evaluator) tooLate(t timing, at time.Time) bool {
	return ev.skipsAfterDate() && !t.repeats() && !t.first.After(at) && t.Anchor.Over(at, t.Zone)
}

// tooLateToBegin reports whether it is too late for the first attempt at one of the path's times.
func (ev *Evaluator) tooLateToBegin(t timing, due, now time.Time) bool {
	if ev.skipsAfterDate() && due.Equal(t.first) {
		if deadline := t.Deadline(); !deadline.IsZero() && now.After(deadline) {
			return true
		}
	}
	span := ev.lane.PathDef.SkipIfLate
	deadline, err := span.AddTo(due, ev.env.Zone)
	return span.N != 0 && err == nil && now.After(deadline)
}

// confirm is follow for a timer whose moment is not known to have changed.
func (ev *Evaluator) confirm(w *store.Work, t timing, at time.Time) (worklog.Decision, error) {
	if due := t.undrifted(w.Nominal); !due.Equal(w.Nominal) {
		return worklog.Decision{Due: due}, nil
	}
	return ev.follow(w, t, at)
}

// follow says where a timer belongs, given the record's timing.
func (ev *Evaluator) follow(w *store.Work, t timing, at time.Time) (worklog.Decision, error) {
	if t.err == nil && !t.set {
		return worklog.Cancel(worklog.DateCleared), nil
	}
	if w.State.Early != "" && t.err == nil && w.State.Early == strconv.Quote(t.Anchor.String()) {
		return worklog.Decision{}, nil
	}
	// A repeat that is due this very instant has run already, unless it is the timer itself.
	ahead := t.nextFrom(w, at)
	from := ahead
	if w.Nominal.Before(ahead) {
		from = w.Nominal
	}
	due, err := t.due(from)
	if err != nil || due.Equal(w.Nominal) {
		return worklog.Decision{}, err
	}
	if due, err = t.due(ahead); err != nil {
		return worklog.Decision{}, err
	}
	if ev.tooLate(t, at) {
		return worklog.TooLateFor(due), nil
	}
	return worklog.Decision{Due: due}, nil
}

// Recheck is the last look at a path's work that has come due, with its record
// as it is now. The work may run if the decision neither ends it nor puts it ahead.
func (ev *Evaluator) Recheck(w *store.Work, row *value.Row, now time.Time) (worklog.Decision, error) {
	path := ev.lane.PathDef
	switch deleted := w.State.Last != ""; {
	case deleted != ev.lane.Def.Trigger.Deleted:
		return worklog.Cancel(worklog.PathRemoved), nil
	case row == nil:
		return worklog.Cancel(worklog.RecordDeleted), nil
	}
	if holds, err := path.While.Holds(ev.see(row, nil, ev.whileClock(w, now))); err != nil {
		return worklog.Decision{}, fmt.Errorf("the while of %s: %w", path.Name, err)
	} else if !holds {
		return worklog.Cancel(worklog.NoLongerMatches), nil
	}
	t := ev.timingOf(w, row, now)
	decision, err := ev.confirm(w, t, now)
	if err != nil || decision.Status != "" || decision.Due.After(now) {
		return decision, err
	}
	if w.Attempt == 1 && ev.tooLateToBegin(t, cmp.Or(decision.Due, w.Nominal), now) {
		return worklog.TooLateFor(decision.Due), nil
	}
	// Work that is late, or is a retry, can come due in closed time.
	opens, err := t.Open(now)
	if opens.After(now) {
		decision.Opens = opens
	}
	return decision, err
}

// NextRepeat returns when a repeating path is next due after its timer is spent, or
// the zero time if it is not.
func (ev *Evaluator) NextRepeat(w *store.Work, row *value.Row, now time.Time) time.Time {
	if ev.lane.PathDef == nil || ev.lane.PathDef.Repeat.N == 0 || w.Seq != 0 || row == nil || ev.lapsed(row, ev.whileClock(w, now)) {
		return time.Time{}
	}
	t := ev.timingOf(w, row, now)
	if due, err := t.due(t.nextFrom(w, now)); err == nil && t.set {
		return due
	}
	return time.Time{}
}
