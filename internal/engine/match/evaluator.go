package match

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Evaluator computes a lane's conditions and its moment for a record. It does no I/O, and
// is not safe for concurrent use.
type Evaluator struct {
	lane    *catalog.Lane
	envName string
	env     formula.Env
}

// NewEvaluator returns an evaluator that follows refs through rows.
func NewEvaluator(deployed *catalog.Deployed, lane *catalog.Lane, rows formula.Rows) *Evaluator {
	ev := &Evaluator{lane: lane, envName: deployed.Env, env: formula.NewEnv(time.Time{}, lane.Def.Zone, rows)}
	ev.env.Vars[formula.Vars] = deployed.Variables()
	return ev
}

// bind sets the variables and the clock for one evaluation, and returns the environment for it.
func (ev *Evaluator) bind(row, prior *value.Row, at time.Time) *formula.Env {
	ev.env.Vars[formula.Record] = value.NewRecord(row)
	ev.env.Vars[formula.Prior] = value.NewRecord(prior)
	ev.env.Now = at
	ev.env.Budget = formula.DefaultBudget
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
		if stored.IsNull() {
			// A run that was started without inputs gets the defaults.
			input, _ = lane.Def.Inputs.Accept(nil, lane.Def.Zone)
		} else {
			input = lane.Def.Inputs.Read(stored)
		}
	}
	if lane.Def.Event != nil && w.State.Event != "" {
		stored, _ := value.ParseJSON(w.State.Event)
		event = lane.Def.Event.Event.Data.Read(stored)
	}
	return input, event
}

// Key returns the overlap key of the work's run, or "" if it has none. Runs with the same key do not overlap.
func (ev *Evaluator) Key(w *store.Work, record *value.Row, now time.Time) (string, error) {
	key := w.Record
	if ev.lane.Def.Key != nil {
		ev.env.Vars[formula.Input], ev.env.Vars[formula.Event] = InputAndEvent(ev.lane, w)
		v, err := ev.lane.Def.Key.Eval(ev.bind(record, nil, now))
		if err != nil {
			return "", fmt.Errorf("the key: %w", err)
		}
		key = v.Text()
		if key == "" {
			return "", nil
		}
	}
	return digest(ev.envName, ev.lane.Flow, key), nil
}

// RateKey returns the text of the flow's rate_key for the work's run.
func (ev *Evaluator) RateKey(w *store.Work, record *value.Row, now time.Time) (string, error) {
	ev.env.Vars[formula.Input], ev.env.Vars[formula.Event] = InputAndEvent(ev.lane, w)
	v, err := ev.lane.Def.RateKey.Eval(ev.bind(record, nil, now))
	if err != nil {
		return "", fmt.Errorf("the rate_key: %w", err)
	}
	return v.Text(), nil
}

// digest hashes any texts into a short key of a fixed length, for an index.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return base64.RawStdEncoding.EncodeToString(sum[:18])
}

// triggers reports whether the trigger's condition holds.
func (ev *Evaluator) triggers(row, prior *value.Row, at time.Time) (bool, error) {
	return ev.lane.Def.Trigger.Condition.Holds(ev.bind(row, prior, at))
}

// Selects reports whether a record meets a schedule's where, which is evaluated in the given zone.
func (ev *Evaluator) Selects(where *formula.Expr, row *value.Row, at time.Time, zone *time.Location) (bool, error) {
	ev.env.Vars[formula.Row] = value.NewRecord(row)
	ev.env.Zone = zone
	defer func() { ev.env.Zone = ev.lane.Def.Zone }()
	return where.Holds(ev.bind(nil, nil, at))
}

// whileIsFalse reports whether the path's while is false. A while that cannot be evaluated
// cancels nothing: it fails the run when the run is due, so that people see the error.
func (ev *Evaluator) whileIsFalse(row *value.Row, at time.Time) bool {
	holds, err := ev.lane.PathDef.While.Holds(ev.bind(row, nil, at))
	return err == nil && !holds
}

// whileClock returns the time at which to evaluate a timer's while. A while that is inherited
// from the trigger keeps the time of the trigger, so that time alone cannot make it false.
func (ev *Evaluator) whileClock(w *store.Work, now time.Time) time.Time {
	if ev.lane.PathDef.InheritsWhile {
		return w.AsTimer().ArmedAt
	}
	return now
}

// matches reports whether the record meets both the trigger and the path's while.
func (ev *Evaluator) matches(row *value.Row, at time.Time) bool {
	holds, err := ev.triggers(row, row, at)
	return err == nil && holds && !ev.whileIsFalse(row, at)
}
