package store

import (
	"time"
)

// A path on a date of an attached table has a time, Arming.SeenUntil, up to which Morrow has seen
// every record. A later time that has passed without a run was missed, unless it is settled:
// left unarmed on purpose, or dealt with by a row of history that has been pruned.

// SettledTimes has, for some timers, the latest time that is settled.
type SettledTimes map[WorkKey]time.Time

// A settledRow is one entry of SettledTimes.
type settledRow struct {
	WorkKey
	due time.Time
}

var settledTable = newTable("settled",
	integerField("lane", func(r *settledRow) *int64 { return &r.Lane }).key(),
	notNullTextField("record", func(r *settledRow) *string { return &r.Record }).key(),
	timeField("due", func(r *settledRow) *time.Time { return &r.due }),
)

const keepLaterTime = `(lane, record) DO UPDATE SET due = excluded.due WHERE t.due < excluded.due`

// Settle stores those of the times that a sweep could take for missed.
func (tx *Tx) Settle(times SettledTimes) error {
	seenUntil := map[int64]time.Time{}
	var rows []*settledRow
	for key, due := range times {
		until, known := seenUntil[key.Lane]
		if !known {
			arming, err := tx.Arming(key.Lane)
			if err != nil {
				return err
			}
			until = arming.SeenUntil
			seenUntil[key.Lane] = until
		}
		if !until.IsZero() && due.After(until) {
			rows = append(rows, &settledRow{WorkKey: key, due: due})
		}
	}
	settledTable.upsert(tx, rows, keepLaterTime)
	return nil
}

// SettledFor returns the settled times that a lane has for the records.
func (tx *Tx) SettledFor(lane int64, records []string) (SettledTimes, error) {
	times := SettledTimes{}
	if len(records) == 0 {
		return times, nil
	}
	q := settledTable.selectSQL(tx, compose(`lane = %s AND %s`, tx.integer(lane), tx.inTexts("record", records)))
	err := settledTable.scanEach(tx, q, func(row settledRow) { times[row.WorkKey] = row.due })
	return times, err
}

// settlePruned settles the times of the runs that are about to be pruned. which selects them, as "table WHERE test".
func (tx *Tx) settlePruned(which sql) {
	tx.later(tx.sql(`INSERT INTO @settled AS t (lane, record, due)
		SELECT p.id, r.record, max(r.due) FROM (SELECT lane, record, due FROM %s AND due <= `+runOver+`) AS r
		JOIN @lanes AS l ON l.id = r.lane
		JOIN @lanes AS p ON p.env = l.env AND p.flow = l.flow AND p.path = l.path AND p.object = l.object
		WHERE r.due > p.seen_until AND r.record IS NOT NULL GROUP BY p.id, r.record ON CONFLICT `+keepLaterTime, which))
}

// SeeUntil moves a lane's SeenUntil on to a time, and forgets the settled times that this covers.
func (tx *Tx) SeeUntil(lane int64, until time.Time) {
	tx.later(
		tx.sql(`UPDATE @lanes SET seen_until = %s WHERE id = %s AND (seen_until IS NULL OR seen_until < %s)`, tx.instant(until), tx.integer(lane), tx.instant(until)),
		tx.sql(`DELETE FROM @settled WHERE lane = %s AND due <= %s`, tx.integer(lane), tx.instant(until)))
}

// BeginSeeing sets a lane's SeenUntil to now, unless it has one.
func (tx *Tx) BeginSeeing(lane int64) {
	tx.later(tx.sql(`UPDATE @lanes SET seen_until = %s WHERE id = %s AND seen_until IS NULL`, tx.instant(tx.Now), tx.integer(lane)))
}

// StopSeeing takes away a lane's SeenUntil and its settled times.
func (tx *Tx) StopSeeing(lane int64) {
	tx.later(
		tx.sql(`UPDATE @lanes SET seen_until = NULL, gap_since = NULL WHERE id = %s`, tx.integer(lane)),
		tx.sql(`DELETE FROM @settled WHERE lane = %s`, tx.integer(lane)))
}

// OpenGap sets a lane's GapSince, unless it has one from an earlier gap.
func (tx *Tx) OpenGap(lane int64, since time.Time) {
	tx.later(tx.sql(`UPDATE @lanes SET gap_since = %s WHERE id = %s AND gap_since IS NULL`, tx.instant(since), tx.integer(lane)))
}

// CloseGap clears a lane's GapSince.
func (tx *Tx) CloseGap(lane int64) {
	tx.later(tx.sql(`UPDATE @lanes SET gap_since = NULL WHERE id = %s AND gap_since IS NOT NULL`, tx.integer(lane)))
}
