package worklog

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/store"
)

// Outcomes returns the counts that the writer will add to a flow's, for the caller to add to.
// They are written with the runs, so they are right even for a flow that keeps no history.
func (wr *Writer) Outcomes(flow string) *store.Outcomes {
	for _, o := range slices.Backward(wr.outcomes) {
		if o.Flow == flow {
			return &o.Outcomes
		}
	}
	wr.outcomes = append(wr.outcomes, &store.FlowOutcomes{Flow: flow})
	return &wr.outcomes[len(wr.outcomes)-1].Outcomes
}

// addOutcomes stores the counts under the current hour.
func (wr *Writer) addOutcomes(tx *store.Tx) {
	if len(wr.outcomes) == 0 {
		return
	}
	hour := Hour(tx.Now, wr.deployed.Settings.Zone)
	for _, o := range wr.outcomes {
		o.Hour = hour
	}
	tx.AddOutcomes(wr.outcomes)
}

// Hour returns the start of the clock hour that a time is in.
func Hour(t time.Time, zone *time.Location) time.Time {
	_, wall := calendar.Wall(t, zone)
	return t.Add(-wall % time.Hour)
}
