package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/store"
)

func because(code, format string, args ...any) []Because {
	return []Because{{code, fmt.Sprintf(format, args...)}}
}

// reasons says why a path has nothing armed, or why its pending work will not run.
func (in *explainer) reasons(s *pathHistory) ([]Because, error) {
	reasons := append([]Because{}, in.whyInactive(s.lane)...)
	lane := s.lane
	for _, w := range s.work {
		if in.deployed.Lanes[w.Lane].Paced && in.heldUntil[w.Lane].Equal(store.Never) {
			reasons = append(reasons, because("held", "its work is under a rate, and so waits while sending is held")...)
			break
		}
		if until := local(in.heldUntil[w.Lane], in.zoneOf(lane)); until.After(w.Due) {
			reasons = append(reasons, because("held", "a quota, a rate or the flow's calendar holds its work until %s", When(until))...)
			break
		}
	}
	for _, w := range s.work {
		if lack := in.deployed.CheckActions(in.deployed.Lanes[w.Lane]); lack != nil && w.Due.Before(in.tx.Now) {
			reasons = append(reasons, because("action", "its work waits for another process to take it: %v", lack)...)
			break
		}
	}
	// A lane that has lost a column would misread the record.
	if lane.Program == nil || lane.Mismatch != "" || in.object.Table != nil && in.object.Table.Lost != "" {
		return reasons, nil
	}
	inProgress, err := in.inProgress(lane)
	if err != nil {
		return nil, err
	}
	var more []Because
	timer := slices.IndexFunc(s.work, func(w *store.Work) bool { return w.Lane == lane.ID })
	if timer < 0 {
		timer = slices.IndexFunc(s.work, (*store.Work).RetriesTimer)
	}
	switch {
	case lane.PathDef == nil && s.work != nil:
	case timer < 0:
		more, err = in.whyNothingPending(s, inProgress != nil)
	case lane.PathDef != nil && inProgress == nil:
		more, err = in.whyWillNotRun(lane, s.work[timer])
	}
	return append(append(reasons, inProgress...), more...), err
}

// whyInactive says why a lane runs nothing at all, or returns nil if it is active.
func (in *explainer) whyInactive(lane *catalog.Lane) []Because {
	switch state := in.stateOf(lane); {
	case state == "removed":
		return because(state, "it is no longer part of what is deployed")
	case state == "undeployed":
		return because(state, "the flow is undeployed: it starts nothing, and a timer that comes due is cancelled")
	case state == "suspended":
		return because(state, "the flow is suspended, and keeps its changes until it fits again: %s", lane.Mismatch)
	case state == "paused" && in.deployed.Braked(lane.Flow):
		return because(state, "the brake has paused the flow, since one transaction pulled too many of its timers into the past: its work waits until it is resumed")
	case state == "paused" && in.paused(lane.Flow):
		return because(state, "the flow is paused: its work waits until it is resumed")
	case state == "paused":
		calls := slices.DeleteFunc(slices.Clone(lane.Access.Calls), func(flow string) bool { return !in.paused(flow) })
		return because(state, "it calls %s, which is paused: its work waits until that is resumed", strings.Join(calls, ", "))
	default:
		return nil
	}
}

// inProgress reports unmatched changes and unfinished backfills, which may yet arm or move a
// timer.
func (in *explainer) inProgress(lane *catalog.Lane) (reasons []Because, err error) {
	if lane.Def.Trigger == nil {
		return nil, nil
	}
	unmatched, err := match.Unmatched(in.tx, in.cache, in.object, lane.Follows, []string{in.ID})
	if err != nil {
		return nil, err
	} else if unmatched[in.ID] != 0 {
		reasons = because("unmatched", "a change is waiting to be matched; if this lasts, no worker is running")
	}
	if lane.PathDef == nil {
		return reasons, nil
	}
	backfill, err := in.tx.Backfill(lane.ID)
	if err == nil && !backfill.Done() && !backfill.Sweep {
		reasons = append(reasons, because("deploying", "a deploy is still arming and moving this path's timers")...)
	}
	return reasons, err
}

// whyWillNotRun says why a timer will not run when it is due, if it will not.
func (in *explainer) whyWillNotRun(lane *catalog.Lane, w *store.Work) (reasons []Because, err error) {
	evaluator := in.evaluator(lane)
	err = in.cache.Resolve(func() {
		switch v, err := evaluator.PredictRecheck(w, in.tx.Now); {
		case err != nil:
			reasons = because("error", "as things stand it will fail: %v", err)
		case v.Reason == worklog.NoLongerMatches && in.row != nil:
			why := cmp.Or(strings.Join(evaluator.UnmetWhile(w, in.row, in.tx.Now), "; "), "its while will be false by then")
			reasons = because("will_not_run", "as things stand it will be cancelled when it is due: %s", why)
		case v.Status != "":
			reasons = because("will_not_run", "as things stand it will be %s when it is due: %s", v.Status, endings[v.Reason])
		case v.Due.Equal(store.ClockPaused):
			reasons = because("will_not_run", "its pause_while holds, so the next sweep will pause its clock")
		case v.Due.After(in.tx.Now) && w.RetriesTimer():
			reasons = because("will_not_run", "its time is now %s, so the retry will be cancelled and the timer start afresh", When(local(v.Due, lane.Def.Zone)))
		case !v.Due.IsZero() && lane.PathDef.IsLadder() && w.Due.Before(in.tx.Now):
			reasons = because("will_not_run", "its rung has been overtaken, so it will run for that of %s", When(local(v.Due, lane.Def.Zone)))
		case !v.Due.IsZero() && !w.RetriesTimer():
			reasons = because("will_not_run", "its time is now %s, where the next sweep will move it", When(local(v.Due, lane.Def.Zone)))
		default:
			reasons = nil
		}
	})
	return reasons, err
}

// whyNothingPending says why a path has no work waiting to start. While the engine is behind, it
// reports only what is wrong with the record itself.
func (in *explainer) whyNothingPending(s *pathHistory, behind bool) (reasons []Because, err error) {
	lane, trigger := s.lane, s.lane.Def.Trigger
	switch {
	case in.row == nil:
		return because("no_record", "there is no such record"), nil
	case trigger == nil && lane.Def.Event != nil:
		return because("not_triggered", "no change starts it, only the event %s", lane.Def.Event.Event.Name), nil
	case trigger == nil:
		return because("not_triggered", "no change starts it, only a schedule, another flow or a request"), nil
	case trigger.Deleted:
		reasons = because("not_triggered", "only deleting the record starts it")
	}
	var a match.Explanation
	if err := in.cache.Resolve(func() { a = in.evaluator(lane).Explain(in.row, in.tx.Now) }); err != nil {
		return nil, err
	}
	reasons = append(reasons, unmet(lane, a)...)
	switch {
	case reasons != nil || behind || !lane.Deployed:
		return reasons, nil
	case lane.PathDef == nil:
		return because("not_triggered", "the record meets the trigger, but it takes a change to start it: %s", needs(lane)), nil
	default:
		return in.whyNoTimer(s, a)
	}
}

// unmet gives what the record itself lacks.
func unmet(lane *catalog.Lane, a match.Explanation) (reasons []Because) {
	if a.Err != nil {
		return because("error", "%v", a.Err)
	}
	if condition := lane.Def.Trigger.Condition; condition.Uses(formula.Prior) {
		return because("not_triggered", "its trigger depends on the change itself: %s", condition.Source())
	}
	for _, part := range a.Trigger {
		reasons = append(reasons, Because{"condition_false", part})
	}
	for _, part := range a.While {
		if !slices.Contains(a.Trigger, part) {
			reasons = append(reasons, Because{"while_false", part})
		}
	}
	if a.Empty != nil {
		reasons = append(reasons, Because{"empty_date", a.Empty.Source() + " is empty"})
	}
	return reasons
}

// needs says which change would fire a trigger whose condition holds already.
func needs(lane *catalog.Lane) string {
	switch trigger := lane.Def.Trigger; {
	case !trigger.Updated:
		return "only creating a record does"
	case lane.PathDef != nil && lane.PathDef.Moment.Date != nil:
		return "one that moves " + lane.PathDef.Moment.Date.Source() + " ahead, or that makes the record match anew"
	case trigger.Becomes:
		return "one that turns the condition from false to true"
	default:
		return "any update does"
	}
}

// whyNoTimer says why a path has no timer for a record that meets all its conditions.
func (in *explainer) whyNoTimer(s *pathHistory, a match.Explanation) ([]Because, error) {
	lane, zone := s.lane, s.lane.Def.Zone
	onDate := lane.PathDef.Moment.Date != nil
	due := When(local(a.Due, zone))
	if a.Due.Equal(store.ClockPaused) {
		due = "the end of its pause"
	}
	arming, err := in.tx.Arming(lane.ID)
	if err != nil {
		return nil, err
	}
	evaluator := in.evaluator(lane)
	ahead := a.Due.After(in.tx.Now)
	spent, err := in.isSpent(lane)
	if err != nil {
		return nil, err
	}
	overdue, err := match.Overdue(in.tx, in.deployed, lane, in.row)
	if err != nil {
		return nil, err
	}
	if !overdue.IsZero() {
		return because("missed", "the next sweep runs it for %s, which it missed because a write fired no trigger", When(local(overdue, zone))), nil
	}
	runs, err := in.tx.LastRunsFor(lane.ID, []string{in.ID})
	if err != nil {
		return nil, err
	}
	runs = append(runs, s.runs...)
	if onDate && ahead && !spent && evaluator.SweepArms(in.row, arming, a.Due, runs) {
		return because("missed", "the next sweep arms it for %s: a write fired no trigger, or a deploy put its time ahead", due), nil
	}
	for _, run := range slices.Backward(runs) {
		// A run for another time says nothing of this one, unless the path never arms twice.
		if onDate && lane.Def.Trigger.Updated && !run.Due.Equal(a.Due) && !lane.PathDef.GoesOn() && run.Version == lane.Version {
			continue
		}
		switch at := When(local(cmp.Or(run.StartedAt, run.FinishedAt), zone)); {
		case run.Unlisted:
			return because("already_ran", "it already ran, at %s, though history does not list that run", at), nil
		case run.Reason == worklog.ByUser:
			return because("cancelled", "it was cancelled by hand at %s", When(local(run.FinishedAt, zone))), nil
		case run.Status == store.Skipped:
			return because("too_late", "it was skipped at %s: %s", at, endings[run.Reason]), nil
		case run.Status != store.Cancelled:
			return because("already_ran", "it already ran, at %s (%s)", at, run.Status), nil
		}
	}
	switch {
	case spent && lane.PathDef.IsLadder():
		return because("already_ran", "its last rung is done, and only a new %s starts it again", lane.PathDef.Moment.Date.Source()), nil
	case spent:
		return because("cancelled", "it was cancelled or run early by hand, and only a new %s arms it again", lane.PathDef.Moment.Date.Source()), nil
	case onDate && a.TooLate:
		return because("too_late", "its time was %s, and %s is itself over", due, lane.PathDef.Moment.Date.Source()), nil
	case onDate && !ahead:
		return because("past", "its time, %s, has passed: a deploy or an import arms such a record only with --run-past", due), nil
	case onDate && evaluator.LeftOut(in.row, arming.Since):
		return because("existing", "the path has existing: false, and the record was there before it"), nil
	default:
		return because("not_triggered", "the record matches, but it takes a change to arm the path: %s%s", needs(lane), in.historyCaveat(lane)), nil
	}
}

// isSpent reports whether a person cancelled the path's timer for the record's date, or ran it early.
func (in *explainer) isSpent(lane *catalog.Lane) (is bool, err error) {
	spent, err := in.tx.SpentFor([]int64{lane.ID}, []string{in.ID})
	if err != nil {
		return false, err
	}
	key := store.WorkKey{Lane: lane.ID, Record: in.ID}
	err = in.cache.Resolve(func() { is = in.evaluator(lane).IsSpent(spent[key], in.row, in.tx.Now) })
	return is, err
}

// historyCaveat warns where a run may have left nothing in history.
func (in *explainer) historyCaveat(lane *catalog.Lane) string {
	if match.FollowsDate(lane) {
		return "" // Its last run outlasts history.
	}
	if lane.Def.OnlyFailures {
		return ". It may also have run, since this flow keeps only failures"
	}
	if keep := in.deployed.Settings.KeepHistory; keep.N != 0 {
		return fmt.Sprintf(". A run from more than %s ago would not show", keep)
	}
	return ""
}
