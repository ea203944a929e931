package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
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
	worklog.NoLongerMatches: "the record no longer matches",
	worklog.RecordDeleted:   "the record is gone",
	worklog.DateCleared:     "its date is empty",
	worklog.DateMoved:       "its date moved ahead, so the timer starts afresh",
	worklog.NoRungLeft:      "the ladder has no rung left for its date",
	worklog.TooLate:         "it is too late",
	worklog.PathRemoved:     "the path was removed",
	worklog.FlowUndeployed:  "the flow is undeployed",
	worklog.BadCondition:    "the trigger could not be evaluated",
	worklog.Overlap:         "it overlapped another run",
	worklog.Replaced:        "a later timer took its place",
	worklog.FiringStopped:   "its firing was stopped",
}

// sentence describes a happening in a lane.
func (h *Happening) sentence(lane *catalog.Lane) string {
	origin := h.origin()
	if h.Cause == worklog.CauseRepeat && lane.PathDef != nil && lane.PathDef.IsLadder() {
		origin = "the next rung"
	}
	if lane.Path == "" {
		return joined("; ", h.outcome(), origin)
	}
	return joined("; ", cmp.Or(h.pauseOutcome(), h.outcome()), origin)
}

// pauseOutcome is outcome for a path's timer whose clock is or was paused, and otherwise "".
func (h *Happening) pauseOutcome() string {
	isMoved := h.What == store.NoteMoved && h.Arm == ""
	switch {
	case h.What == store.NoteArmed && h.Due.IsZero():
		return "with its clock paused"
	case isMoved && h.Due.IsZero():
		return timed("from ", h.Was) + " to a pause"
	case isMoved && h.Was.IsZero():
		return "from a pause" + timed(" to ", h.Due)
	default:
		return ""
	}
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
		if h.Reason == worklog.ByUser {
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
	case worklog.CauseCreated, worklog.CauseUpdated, worklog.CauseDeleted:
		return change(h.Cause)
	case worklog.CauseRelated:
		return change(h.Related + " changed")
	case worklog.CauseImport:
		return change("imported")
	case worklog.CauseDeploy:
		if h.Version == 0 {
			return change("the flow was deleted")
		}
		return change(fmt.Sprintf("version %d deployed", h.Version))
	case worklog.CauseSweep:
		return "found by a sweep"
	case worklog.CauseNewData:
		return "newer time zones or holidays"
	case worklog.CauseRepeat:
		return "the path repeats"
	case worklog.CauseStart:
		return change("started")
	case worklog.CauseRecheck:
		return "found when it came due"
	case worklog.CauseUser:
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

// lasting writes a length of time in hours, minutes and seconds, as in "2h 30m".
func lasting(d time.Duration) string {
	part := func(n time.Duration, unit string) string {
		if n == 0 {
			return ""
		}
		return fmt.Sprintf("%d%s", n, unit)
	}
	return cmp.Or(joined(" ", part(d/time.Hour, "h"), part(d%time.Hour/time.Minute, "m"), part(d%time.Minute/time.Second, "s")), "0s")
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
