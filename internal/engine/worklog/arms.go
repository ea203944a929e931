package worklog

import (
	"encoding/json"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// Whatever meets an arm only notes when it did. The run's batch picks the
// earliest, once every log that could hold an earlier one has been matched. So
// the first arm wins, in whichever order the matchers come to them.

// TrackWithArms reads the arms of stored work, and tracks both.
func (wr *Writer) TrackWithArms(tx *store.Tx, work []*store.Work) ([]*Entry, error) {
	arms, err := tx.Arms(work)
	return wr.TrackArms(work, arms), err
}

// TrackArms tracks stored work, and gives each entry copies of its arms.
func (wr *Writer) TrackArms(work []*store.Work, arms []*store.Arm) []*Entry {
	entries := make([]*Entry, len(work))
	bySeq := make(map[int64]*Entry, len(work))
	for i, w := range work {
		entries[i] = wr.Track(w)
		bySeq[w.Seq] = entries[i]
	}
	for _, a := range arms {
		e := bySeq[a.Work.Seq]
		e.Arms = append(e.Arms, new(*a))
	}
	return entries
}

// SaveArm has a changed arm updated, and reschedules its run if that is paused.
func (wr *Writer) SaveArm(e *Entry, a *store.Arm) {
	if !slices.Contains(e.savedArms, a) {
		e.savedArms = append(e.savedArms, a)
		wr.savedArms = append(wr.savedArms, a)
	}
	if e.lane.Kind == catalog.Paused {
		e.Schedule()
	}
}

// RemoveArm deletes one of the work's arms.
func (wr *Writer) RemoveArm(e *Entry, a *store.Arm) {
	e.Arms = slices.DeleteFunc(e.Arms, func(other *store.Arm) bool { return other == a })
	a.Watched = ""
	wr.removedArms = append(wr.removedArms, a)
}

// ArmsChanged reports whether any of the work's arms is to be updated.
func (e *Entry) ArmsChanged() bool { return len(e.savedArms) > 0 }

// mayHaveArms reports whether the work is a start step's timer, or a paused run that has not woken.
func (e *Entry) mayHaveArms() bool {
	return e.lane.Kind == catalog.Delayed || e.lane.Kind == catalog.Paused && e.State.Wake == ""
}

// Winner returns the arm that is met first as things stand, or nil.
func (e *Entry) Winner() (first *store.Arm) {
	for _, a := range e.Arms {
		if !a.Due.IsZero() && (first == nil || a.Place().Before(first.Place())) {
			first = a
		}
	}
	return first
}

// Schedule makes a paused run due when the first of its arms is.
func (e *Entry) Schedule() {
	due := store.Never
	if first := e.Winner(); first != nil {
		due = first.Due
	}
	if !due.Equal(e.Due) {
		e.changed = true
	}
	e.Due = due
}

// Wake records why a paused run resumes, after which it needs no arms.
func (e *Entry) Wake(wake flow.Wake) {
	text, _ := json.Marshal(wake) // Its parts always marshal.
	e.State.Wake = string(text)
	e.changed = true
}

// WakeOf returns why some paused work resumes, or nil if it is to make its call.
func WakeOf(state *store.State) (wake *flow.Wake, err error) {
	if state.Wake != "" {
		err = json.Unmarshal([]byte(state.Wake), &wake)
	}
	return wake, err
}
