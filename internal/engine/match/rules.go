package match

import (
	"fmt"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// rules applies changes to the work of one lane. It does no I/O.
type rules struct {
	*Evaluator
	writer *worklog.Writer
	// work has the lane's entries for each record, with those that are gone.
	work map[string][]*worklog.Entry
	// onlyAhead keeps a path on a date from being armed for a time that has passed.
	onlyAhead bool
	// reads are the fields by which an update matters to the lane.
	reads []formula.Path
	// spent has the timers that a person cancelled or ran early, as they were read.
	spent store.SpentTimers
	// beforeOwnWrites has each record as it was before the flow's latest writes to it.
	beforeOwnWrites map[string]*value.Row
}

func newRules(lane *catalog.Lane, writer *worklog.Writer, rows formula.Rows, work []*store.Work, spent store.SpentTimers) *rules {
	r := &rules{Evaluator: NewEvaluator(writer.Deployed(), lane, rows), writer: writer, work: map[string][]*worklog.Entry{}, reads: lane.UpdatesRead(), spent: spent}
	r.beforeOwnWrites = map[string]*value.Row{}
	for _, w := range work {
		if ruledBy(writer.Deployed(), w) == lane {
			r.work[w.Record] = append(r.work[w.Record], writer.Track(w))
		}
	}
	return r
}

// pending returns the record's work that is not gone.
func (r *rules) pending(record string) []*worklog.Entry {
	entries := slices.DeleteFunc(r.work[record], func(e *worklog.Entry) bool { return e.Gone() })
	if _, ok := r.work[record]; ok {
		r.work[record] = entries
	}
	return entries
}

// isTimer reports whether some work of a path is the record's timer. A run that awaits a
// retry is, unless the path repeats: its timer has then gone on to the next time.
func (r *rules) isTimer(e *worklog.Entry) bool { return e.Seq == 0 || r.lane.PathDef.Repeat.N == 0 }

func (r *rules) hasTimer(record string) bool {
	return slices.ContainsFunc(r.pending(record), r.isTimer)
}

func (r *rules) apply(c store.Change) {
	r.writer.Cause = worklog.CauseOf(c, r.reads)
	switch {
	case c.Through != nil && !r.lane.FollowsAny(c.Through):
	case r.lane.Kind != catalog.Path:
		r.applyToSteps(c)
	case r.lane.Def.Trigger.Deleted:
		if r.fires(c) {
			r.armOnLastRow(c)
		}
	case c.New == nil:
		r.followSpent(c)
		r.settleAll(c, worklog.Cancel(worklog.RecordDeleted))
	default:
		r.applyToPath(c)
	}
}

// fires reports whether the change is one that the trigger lists, and leaves its
// condition true. A condition that cannot be evaluated is recorded as a failed run.
func (r *rules) fires(c store.Change) bool {
	trigger := r.lane.Def.Trigger
	listed := c.Old == nil && trigger.Created || c.New == nil && trigger.Deleted || c.Old != nil && c.New != nil && trigger.Updated
	if !listed || !r.lane.Deployed {
		return false
	}
	holds, err := r.triggers(c.Row(), c.Old, c.At)
	if err != nil && !r.failedBefore(c) {
		r.writer.Fail(r.writer.Queue(r.lane, r.workFor(c)), value.NewID(), badCondition(err), c.At)
	}
	return err == nil && holds
}

// failedBefore reports whether a condition that acts as becomes could not be evaluated before an
// update either. Which such updates are logged depends on other flows, so none is reported.
func (r *rules) failedBefore(c store.Change) bool {
	if c.Old == nil || c.New == nil || !r.lane.Def.Trigger.Becomes && r.lane.PathDef == nil {
		return false
	}
	_, err := r.triggers(c.Old, c.Old, c.At)
	return err != nil
}

func badCondition(err error) worklog.Failure {
	return worklog.Failure{Err: fmt.Errorf("the trigger: %w", err), Reason: worklog.BadCondition}
}

// byOwnRun reports whether this flow made the change, to the record that it ran for.
func (r *rules) byOwnRun(c store.Change) bool {
	return c.Origin.Own && worklog.Author(c.Origin.Chain) == r.lane.Flow
}

// workFor returns work that is due at once because of a change.
func (r *rules) workFor(c store.Change) store.Work {
	w := worklog.FirstAttempt(c.Row().ID(), c.At, c.Origin.User, c.Origin.Chain)
	if c.New == nil {
		w.State.Last = c.Old.Image()
	}
	if r.lane.PathDef == nil {
		w.State.Prior, w.State.Saved = c.Old.Image(), c.New.Image()
		if c.Through != nil {
			w.State.Related = carriedImages(c.Old, c.Old.Object.Fields)
		} else if emptied := emptiedRefs(c, r.lane.Follows); emptied != nil {
			w.State.Related = carriedImages(c.Old, emptied)
		}
	}
	if worklog.CountsFromCause(r.lane) {
		w.State.Since = c.Place().String()
	}
	return w
}

// applyToSteps serves every lane but a path's.
func (r *rules) applyToSteps(c store.Change) {
	record := c.Row().ID()
	if c.New == nil {
		last := c.Old.Image()
		for _, e := range r.work[record] {
			if r.lane.Kind == catalog.Delayed {
				r.writer.Apply(e, worklog.Cancel(worklog.RecordDeleted), c.At)
			} else if e.State.Last == "" {
				e.State.Last = last
				e.MarkChanged()
			}
		}
		delete(r.work, record)
	}
	if r.lane.Kind != catalog.Steps || r.lane.Def.Trigger == nil || r.byOwnRun(c) || !r.fires(c) {
		return
	}
	if r.lane.Def.Trigger.Becomes && c.Old != nil {
		if held, err := r.triggers(c.Old, c.Old, c.At); err == nil && held {
			return
		}
	}
	e := r.writer.Queue(r.lane, r.workFor(c))
	r.writer.NoteSibling(e)
	r.writer.Note(e, store.Note{What: store.NoteTriggered, At: c.At})
	r.work[record] = append(r.work[record], e)
}

func (r *rules) settleAll(c store.Change, v worklog.Decision) {
	for _, e := range r.pending(c.Row().ID()) {
		r.writer.Apply(e, v, c.At)
	}
}

func (r *rules) applyToPath(c store.Change) {
	r.followSpent(c)
	r.noteOwnWrite(c)
	hadTimer, cancelled := false, false
	for _, e := range r.pending(c.New.ID()) {
		if e.State.HasSeen(c) {
			hadTimer = true
			continue
		}
		if r.lapsed(c.New, r.whileClock(&e.Work, c.At)) {
			r.writer.Apply(e, worklog.Cancel(worklog.NoLongerMatches), c.At)
			cancelled = true
		} else {
			hadTimer = hadTimer || r.isTimer(e)
			r.move(e, c)
		}
		if e.Gone() {
			r.unspend(e)
		}
	}
	r.dropSecondTimers(c.New.ID())
	if hadTimer || (c.Old != nil || armsWhenWhileHolds(r.lane)) && r.lapsed(c.New, c.At) || !r.fires(c) {
		return
	}
	now := r.timing(c.New, c.At, c.At)
	w := r.workFor(c)
	w.Chain = r.chainFor(c, now)
	if c.Old == nil || cancelled || !r.matches(c.Old, c.At) {
		r.arm(w, c.New, now)
		return
	}
	// It matched all along, so only its date can arm it: by being filled in, by
	// being set ahead again, or by the flow's own catching up.
	was := r.timing(c.Old, c.At, c.At)
	switch {
	case r.lane.PathDef.Moment.Date == nil || !now.set && now.err == nil:
	case !was.set && was.err == nil:
		r.arm(w, c.New, now)
	case was.err == nil && was.Anchor == now.Anchor || r.movedAlong(c):
	case r.catchesUp(c, was, now):
		r.arm(w, c.New, now)
	default:
		r.armAhead(w, c.New, now)
	}
}

// dropSecondTimers drops any retry that has become a timer, if its record has one already.
func (r *rules) dropSecondTimers(record string) {
	entries := r.pending(record)
	for _, e := range entries {
		isOtherTimer := func(other *worklog.Entry) bool { return other != e && other.Seq == 0 && !other.Gone() }
		if e.YieldsToTimer() && slices.ContainsFunc(entries, isOtherTimer) {
			e.Drop()
		}
	}
}

// armsWhenWhileHolds reports whether an update that makes a path's while true arms it for the
// time that it would have had all along. Such a path needs no timer before that.
func armsWhenWhileHolds(lane *catalog.Lane) bool { return hasDate(lane) && lane.Def.Trigger.Updated }

// move has a timer follow a change to its moment.
func (r *rules) move(e *worklog.Entry, c store.Change) {
	if e.State.Touched != "" && c.Through == nil && !r.movedAlong(c) {
		e.State.Touched = ""
		e.MarkChanged()
	}
	now := r.timingOf(&e.Work, c.New, c.At)
	var was timing
	if c.Old != nil {
		was = r.timingOf(&e.Work, c.Old, c.At)
	}
	if was.set && now.set && was.Moment == now.Moment {
		return
	}
	if e.State.Spent != "" && was.set && now.set && was.Anchor != now.Anchor {
		e.State.Spent = ""
		e.MarkChanged()
	}
	// A moment that cannot be computed fails the run when it is due, where it is seen.
	if decision, err := r.follow(&e.Work, now, c.At); err == nil && decision != (worklog.Decision{}) {
		if e.Attempt == 1 {
			e.Chain = r.chainFor(c, now)
		}
		r.writer.Apply(e, decision, c.At)
	}
}

// armOnLastRow replaces the timer that an earlier deletion of the same id left.
func (r *rules) armOnLastRow(c store.Change) {
	r.settleAll(c, worklog.Cancel(worklog.RecordDeleted))
	r.arm(r.workFor(c), c.Old, r.timing(c.Old, c.At, c.At))
}

// arm gives a record its timer, or records why it is too late for one.
func (r *rules) arm(w store.Work, row *value.Row, t timing) {
	at := w.ArmedAt
	spent := r.spentOf(w.Record)
	due, err := t.due(t.unspent(spent, at))
	switch {
	case r.isSpent(spent, row, t, at):
	case err != nil:
		// It fails at once, and is retried and reported like any run.
		r.addTimer(w, at)
	case !t.set:
	case r.onlyAhead && r.lane.PathDef.Moment.Date != nil && !t.repeats() && !due.After(at):
	case r.tooLate(t, at):
		r.writer.Apply(r.writer.Add(r.lane, w), worklog.TooLateFor(due), at)
	default:
		r.addTimer(w, due)
	}
}

// armAhead gives a record its timer only for a time that is yet to come.
func (r *rules) armAhead(w store.Work, row *value.Row, t timing) {
	spent := r.spentOf(w.Record)
	due, err := t.due(t.unspent(spent, w.ArmedAt.Add(calendar.Tick)))
	if err == nil && due.After(w.ArmedAt) && !r.isSpent(spent, row, t, w.ArmedAt) {
		r.addTimer(w, due)
	}
}

func (r *rules) addTimer(w store.Work, due time.Time) {
	if spent := r.spentOf(w.Record); spent != nil && r.lane.PathDef.Repeat.N != 0 {
		w.State.Spent = spent.String()
	}
	e := r.writer.Add(r.lane, w)
	r.writer.Rearm(e, due, w.ArmedAt)
	r.writer.NoteSibling(e)
	r.writer.Tally.Armed++
	r.work[w.Record] = append(r.work[w.Record], e)
}
