package match

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/store"
)

// Outcomes returns what the sheet adds to a flow's counts, for the caller to add to.
// They are written with its history, so they hold whether or not that is kept.
func (s *Sheet) Outcomes(flow string) *store.Outcomes {
	for _, o := range slices.Backward(s.outcomes) {
		if o.Flow == flow {
			return &o.Outcomes
		}
	}
	s.outcomes = append(s.outcomes, &store.FlowOutcomes{Flow: flow})
	return &s.outcomes[len(s.outcomes)-1].Outcomes
}

func (s *Sheet) addOutcomes(tx *store.Tx) {
	if len(s.outcomes) == 0 {
		return
	}
	hour := Hour(tx.Now, s.live.Settings.Zone)
	for _, o := range s.outcomes {
		o.Hour = hour
	}
	tx.AddOutcomes(s.outcomes)
}

// Hour returns the start of the clock hour that a time is in.
func Hour(t time.Time, zone *time.Location) time.Time {
	_, wall := calendar.Wall(t, zone)
	return t.Add(-wall % time.Hour)
}
