package drift

import (
	"maps"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Morrow keeps a record of the triggers that it has put on each table, and of when it last found
// them so. If they are found otherwise, there has been a gap since then. Once changes are logged
// again, the paths on dates are brought in line, and the gap is kept for an alert.

// Intact reports whether changes are logged now, and have been since the table was last checked.
func (s State) Intact() bool {
	logs := s.Triggers == store.TriggersInPlace || s.Triggers == store.TriggersOutdated
	return s.Table.Lost == "" && logs && s.Stored.Equal(s.Found)
}

// LacksTriggers reports whether a table that is there has lost its triggers, or has one disabled.
// Triggers that are only out of date still log.
func (s State) LacksTriggers() bool {
	return s.Table.Lost == "" && (s.Triggers == store.TriggersMissing || s.Triggers == store.TriggersDisabled)
}

// recordIsStale reports whether the stored record of the triggers is to be replaced.
func (s State) recordIsStale() bool {
	if s.Table.Lost != "" || s.Triggers == store.TriggersDisabled {
		return s.Stored.Interrupted == "" && !s.Stored.Equal(s.Found)
	}
	return !s.Stored.Equal(s.Found)
}

// install sets up an object's triggers for a watch, and ends any gap that this closes.
func install(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, watch store.Watch) error {
	stored, found, err := tx.CaptureRecords(o)
	if err != nil {
		return err
	}
	cause, err := tx.Interruption(stored, found)
	if err != nil {
		return err
	}
	if err := tx.Capture(o, watch); err != nil {
		return err
	}
	if err := tx.WatchTruncates(o, watch); err != nil {
		return err
	}
	_, record, err := tx.CaptureRecords(o)
	if err != nil {
		return err
	}
	triggers, err := tx.Triggers(o, watch)
	if err != nil {
		return err
	}

	if found.Table != "" {
		// A partition that has come just now is left for the next inspection to judge.
		maps.DeleteFunc(record.Partitions, func(oid int64, _ string) bool { return found.Partitions[oid] == "" })
	}
	record.CheckedAt = tx.Now
	stillOff := o.Table.Lost != "" || triggers == store.TriggersDisabled
	switch {
	case stillOff && cause != "":
		record.Interrupted = cause
		record.CheckedAt = stored.CheckedAt
	case cause != "":
		tx.AddGap(o, stored.CheckedAt, cause)
		for _, lane := range deployed.LanesOf[o] {
			if match.CatchesUp(lane) {
				tx.OpenGap(lane.ID, stored.CheckedAt)
			}
			backfill(tx, lane)
		}
		match.SweepDependents(tx, deployed, o)
	}
	for _, lane := range deployed.LanesOf[o] {
		if match.CatchesUp(lane) {
			tx.BeginSeeing(lane.ID) // One that an earlier release deployed has not begun.
		}
	}
	tx.SaveCaptureRecord(o, record)
	return nil
}
