package match

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A StartChecker makes the last check of start steps' timers, and of the runs that stand for them.
type StartChecker struct {
	deployed *catalog.Deployed
	dates    map[*value.Object]armDates
}

// NewStartChecker returns a checker, which is not safe for concurrent use.
func NewStartChecker(deployed *catalog.Deployed) *StartChecker {
	return &StartChecker{deployed: deployed, dates: map[*value.Object]armDates{}}
}

// Recheck tests work that is due, with its arms, against its date as that is now. If the date has
// changed it also returns the new time, which is for Writer.MoveStart in place of the decision.
func (sc *StartChecker) Recheck(w *store.Work, arms []*store.Arm, rows formula.Rows, now time.Time) (worklog.Decision, *flow.Time) {
	timer := store.StartTimerOf(w, arms)
	if decision := sc.checkPaused(w, timer); decision.Status != "" {
		return decision, nil
	}
	// A start step's timer can outlive the object that it followed.
	if o := sc.deployed.Objects[timer.Object]; o != nil && sc.datesOf(o).canRead(timer.Rule) {
		row := rows.Row(o, timer.Watched)
		if row == nil {
			return worklog.Cancel(worklog.RecordDeleted), nil
		}
		// A date that cannot be computed leaves the timer as it was.
		t, err := sc.datesOf(o).time(timer.Rule, store.Change{Edit: value.Edit{New: row}, At: now}, rows)
		if err == nil && (t.Due.IsZero() || t.Date != timer.Date && !t.Due.Equal(w.Nominal)) {
			return worklog.DecisionOf(t), &t
		}
	}
	if w.State.Timer == "" && StartIsTooLate(w, arms, now) {
		return worklog.TooLateFor(time.Time{}), nil
	}
	return worklog.Decision{}, nil
}

// checkPaused cancels a paused run for the reasons that would have cancelled it in the lane of its timer.
func (sc *StartChecker) checkPaused(w *store.Work, timer store.StartTimer) worklog.Decision {
	switch lane := sc.deployed.Lanes[timer.Lane]; {
	case timer.Lane == w.Lane:
		return worklog.Decision{}
	case !lane.Deployed:
		return worklog.Cancel(worklog.FlowUndeployed)
	case lane.Program == nil:
		return worklog.Cancel(worklog.PathRemoved)
	case w.State.Last != "":
		return worklog.Cancel(worklog.RecordDeleted)
	default:
		return worklog.Decision{}
	}
}

func (sc *StartChecker) datesOf(o *value.Object) armDates {
	if _, known := sc.dates[o]; !known {
		sc.dates[o] = newArmDates(sc.deployed, o)
	}
	return sc.dates[o]
}

// StartIsTooLate reports whether the date of a start step's timer, with its arms, is over at its first attempt.
func StartIsTooLate(w *store.Work, arms []*store.Arm, now time.Time) bool {
	return w.Attempt == 1 && slices.ContainsFunc(arms, func(a *store.Arm) bool { return !a.Deadline.IsZero() && now.After(a.Deadline) })
}
