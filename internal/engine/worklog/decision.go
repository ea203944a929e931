package worklog

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// The reasons why work ends without completing.
const (
	NoLongerMatches = "no_longer_matches"
	RecordDeleted   = "record_deleted"
	DateCleared     = "date_cleared"
	DateMoved       = "date_moved"
	TooLate         = "too_late"
	PathRemoved     = "path_removed"
	FlowUndeployed  = "flow_undeployed"
	BadCondition    = "bad_condition"
	Overlap         = "overlap"
	Replaced        = "replaced"
	FiringStopped   = "firing_stopped"
	ByUser          = "by_user"
)

// A Decision is what is to become of some work. The zero Decision leaves it as it is.
type Decision struct {
	// Due, if it is not zero, is the time that it is now for.
	Due time.Time
	// Status, if it is not "", ends it for Reason.
	Status store.Status
	Reason string
	// Behind, if it is not "", is the key whose run it must wait for.
	Behind string
	// Opens, if it is not zero, is when its calendar lets it run. It stays for the time that it is for.
	Opens time.Time
}

// Ends reports whether the decision ends work that is due, or moves it to a later time.
func (v Decision) Ends(now time.Time) bool { return v.Status != "" || v.Due.After(now) }

// Cancel is the decision that cancels work.
func Cancel(reason string) Decision { return Decision{Status: store.Cancelled, Reason: reason} }

func TooLateFor(due time.Time) Decision {
	return Decision{Due: due, Status: store.Skipped, Reason: TooLate}
}

// DecisionOf says what becomes of the timer of a start step that has a time.
func DecisionOf(t flow.Time) Decision {
	switch {
	case t.Due.IsZero():
		return Cancel(DateCleared)
	case t.TooLate:
		return TooLateFor(t.Due)
	default:
		return Decision{Due: t.Due}
	}
}
