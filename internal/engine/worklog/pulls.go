package worklog

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/store"
)

// A pull is a pending timer that a change has moved into the past. See package brake.
type pull struct {
	entry  *Entry
	change store.Change
}

// NotePulled counts a timer towards its flow's brake, if the writer's cause is a change that counts.
func (wr *Writer) NotePulled(e *Entry) {
	if wr.Cause.change.Write != 0 && wr.deployed.Brake(e.lane.Flow) > 0 {
		wr.pulls = append(wr.pulls, pull{e, wr.Cause.change})
	}
}

// writePulls adds the pulls to the counts, and marks their timers. A writer's changes are all to one object.
func (wr *Writer) writePulls(tx *store.Tx) error {
	if len(wr.pulls) == 0 {
		return nil
	}
	o := wr.pulls[0].change.Row().Object
	_, last, err := tx.UnmatchedRange(wr.deployed.RelatedGroup(o))
	if err != nil {
		return err
	}
	mark := store.Pulled{Object: o.Name, LastChange: last}.String()
	byFlow := map[string]map[int64]int{}
	for _, p := range wr.pulls {
		p.entry.State.Pulled = mark
		flow := p.entry.lane.Flow
		if byFlow[flow] == nil {
			byFlow[flow] = map[int64]int{}
		}
		byFlow[flow][p.change.Write]++
	}
	for _, flow := range slices.Sorted(maps.Keys(byFlow)) {
		tx.AddPulls(flow, byFlow[flow], last, wr.deployed.Brake(flow))
	}
	return nil
}
