package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A LaneName says what work a lane has. Work in one lane can share a batch.
type LaneName struct {
	// Path is "" for the flow's steps, and Object for a flow that has none.
	Flow, Path, Object string
	// Pinned, if it is not 0, makes it the lane of that version's paused runs.
	// Any other lane runs whichever version is deployed.
	Pinned int
	// Starter, if it is not "", makes it the lane of the runs that one step starts later,
	// or with Pinned of those that firings start.
	Starter string
}

// A Lane is a LaneName and its id.
type Lane struct {
	ID int64
	LaneName
	// Held is set while its work must wait, because a flow is paused.
	Held bool
	// HasWork and HasFailed say whether a pinned lane had paused runs, and failed
	// ones that could be retried, when it was read.
	HasWork, HasFailed bool
}

// Lanes returns the environment's lanes, with those that no flow has any more.
func (tx *Tx) Lanes() (lanes []Lane, err error) {
	q := tx.sql(`SELECT id, flow, path, object, pinned, starter,
			pinned > 0 AND (SELECT due FROM @work WHERE lane = l.id AND due IS NOT NULL ORDER BY due LIMIT 1) IS NOT NULL,
			pinned > 0 AND (SELECT lane FROM @runs WHERE lane = l.id AND status = 'failed' LIMIT 1) IS NOT NULL, held
		FROM @lanes AS l WHERE env = %s ORDER BY id`, tx.text(tx.Env))
	kinds := []value.Kind{value.Integer, value.Text, value.Text, value.Text, value.Integer, value.Text, value.Boolean, value.Boolean, value.Boolean}
	err = tx.each(q, kinds, func(row []value.Value) {
		name := LaneName{row[1].Text(), row[2].Text(), row[3].Text(), int(row[4].Integer()), row[5].Text()}
		lanes = append(lanes, Lane{row[0].Integer(), name, row[8].True(), row[6].True(), row[7].True()})
	})
	return lanes, err
}

// AddLane makes a lane.
func (tx *Tx) AddLane(l LaneName) {
	tx.later(tx.sql(`INSERT INTO @lanes (env, flow, path, object, pinned, starter) VALUES (%s)`, join(", ", []sql{
		tx.text(tx.Env), tx.text(l.Flow), tx.text(l.Path), tx.text(l.Object), tx.integer(int64(l.Pinned)), tx.text(l.Starter),
	})))
}

// HoldLane keeps a lane out of the due tasks, or lets it back in.
func (tx *Tx) HoldLane(id int64, held bool) {
	tx.later(tx.sql(`UPDATE @lanes SET held = %s WHERE id = %s`, tx.boolean(held), tx.integer(id)))
}

// RestLane keeps a lane out of the due tasks until a time.
func (tx *Tx) RestLane(id int64, until time.Time) {
	tx.later(tx.sql(`UPDATE @lanes SET not_before = %s WHERE id = %s`, tx.instant(until), tx.integer(id)))
}

// WakeLanes undoes RestLane for the environment, whose quotas may have changed.
func (tx *Tx) WakeLanes() {
	tx.later(tx.sql(`UPDATE @lanes SET not_before = NULL WHERE env = %s AND not_before IS NOT NULL`, tx.text(tx.Env)))
}

// RestingLanes returns until when a quota or a calendar keeps each such lane out of the due tasks.
func (tx *Tx) RestingLanes() (map[int64]time.Time, error) {
	until := map[int64]time.Time{}
	q := tx.sql(`SELECT id, not_before FROM @lanes WHERE env = %s AND not_before > %s`, tx.text(tx.Env), tx.instant(tx.Now))
	return until, tx.each(q, []value.Kind{value.Integer, value.Datetime}, func(row []value.Value) { until[row[0].Integer()] = row[1].Datetime() })
}

// BeginArming records that new records arm a lane from now on.
func (tx *Tx) BeginArming(lane int64) {
	tx.later(tx.sql(`UPDATE @lanes SET arms_since = %s WHERE id = %s`, tx.instant(tx.Now), tx.integer(lane)))
}

// ArmingSince returns when BeginArming was last called for a lane, or Never.
func (tx *Tx) ArmingSince(lane int64) (time.Time, error) {
	row, err := tx.one(tx.sql(`SELECT arms_since FROM @lanes WHERE id = %s`, tx.integer(lane)), value.Datetime)
	if err != nil || row[0].IsNull() {
		return Never, err
	}
	return row[0].Datetime(), nil
}
