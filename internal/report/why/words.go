package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/store"
)

// When writes a time for people, in the zone that it has.
func When(t time.Time) string {
	if t.Second() == 0 {
		return t.Format("2006-01-02 15:04")
	}
	return t.Format(time.DateTime)
}

// endings has the words for why work ended without completing.
var endings = map[string]string{
	match.NoLongerMatches: "the record no longer matches",
	match.RecordDeleted:   "the record is gone",
	match.DateCleared:     "its date is empty",
	match.DateMoved:       "its date moved ahead, so the timer starts afresh",
	match.TooLate:         "it is too late",
	match.PathRemoved:     "the path was removed",
	match.FlowUndeployed:  "the flow is undeployed",
	match.BadCondition:    "the trigger could not be evaluated",
	match.Overlap:         "it overlapped another run",
	match.Replaced:        "the same step started it again",
	match.FiringStopped:   "its firing was stopped",
}

func (h *Happening) sentence() string {
	return joined("; ", h.outcome(), h.origin())
}

func (h *Happening) outcome() string {
	switch h.What {
	case store.NoteArmed:
		return "for " + When(h.Due)
	case store.NoteMoved:
		return joined(" ", labelled("the arm ", h.Arm), timed("from ", h.Was), timed("to ", h.Due))
	case store.NoteOmitted:
		return fmt.Sprintf("%d steps up to here were not kept", h.Count)
	case store.NoteFailed:
		return joined("; ", joined(": ", fmt.Sprintf("attempt %d", h.Count), h.Error), timed("to be retried at ", h.Due))
	case string(store.Failed):
		return joined(": ", fmt.Sprintf("attempt %d, the last", max(h.Count, 1)), h.Error)
	case string(store.Cancelled), string(store.Skipped):
		if h.Reason == match.ByUser {
			return timed("was for ", h.Due)
		}
		return joined("; ", timed("was for ", h.Due), cmp.Or(endings[h.Reason], h.Reason))
	default:
		return ""
	}
}

// origin says what was behind a happening, and who.
func (h *Happening) origin() string {
	by := joined(" ", labelled("by the flow ", h.Via), labelled("as ", h.User))
	if h.Via == "" {
		by = labelled("by ", h.User)
	}
	edits := make([]string, len(h.Changes))
	for i, c := range h.Changes {
		edits[i] = c.Field + " " + c.From + " → " + c.To
	}
	change := func(what string) string { return joined(": ", joined(" ", what, by), strings.Join(edits, ", ")) }
	switch h.Cause {
	case match.CauseCreated, match.CauseUpdated, match.CauseDeleted:
		return change(h.Cause)
	case match.CauseRelated:
		return change(h.Related + " changed")
	case match.CauseImport:
		return change("imported")
	case match.CauseDeploy:
		if h.Version == 0 {
			return change("the flow was deleted")
		}
		return change(fmt.Sprintf("version %d deployed", h.Version))
	case match.CauseSweep:
		return "found by a sweep"
	case match.CauseRepeat:
		return "the path repeats"
	case match.CauseStart:
		return change("started")
	case match.CauseRecheck:
		return "found when it came due"
	case match.CauseUser:
		return cmp.Or(by, "by hand")
	}
	if h.Run == "" || h.Version == 0 {
		return labelled("as ", h.User)
	}
	var schedule string
	if h.Cause == "schedule" {
		schedule = "fired by " + cmp.Or(h.Schedule, "a schedule")
	}
	return joined(", ", schedule, fmt.Sprintf("version %d", h.Version), labelled("as ", h.User), "run "+h.Run)
}

// joined leaves out the parts that are empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + text
}

func timed(label string, t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return label + When(t)
}
