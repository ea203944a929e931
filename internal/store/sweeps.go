package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/value"
)

// SweepAt sets when the environment is next swept. The zero time is never.
func (tx *Tx) SweepAt(at time.Time) {
	tx.later(tx.sql(`UPDATE @environments SET sweep_at = %s WHERE name = %s`, tx.instant(at), tx.text(tx.Env)))
}

// SweepBy is SweepAt, but does not put off a sweep that is due sooner.
func (tx *Tx) SweepBy(at time.Time) {
	tx.later(tx.sql(`UPDATE @environments SET sweep_at = CASE WHEN sweep_at < %s THEN sweep_at ELSE %s END WHERE name = %s`,
		tx.instant(at), tx.instant(at), tx.text(tx.Env)))
}

// OfferSurvey stores a new survey, unless its lane has one under way.
func (tx *Tx) OfferSurvey(s *Survey) {
	tx.later(tx.sql(`INSERT INTO @surveys AS s (lane, state, done) VALUES (%s, %s, false)
		ON CONFLICT (lane) DO UPDATE SET state = excluded.state, done = false WHERE s.done`, tx.integer(s.Lane), tx.text(marshal(s))))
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

// WithTimers returns those of the records that have a timer in a path's lane, and locks nothing.
func (tx *Tx) WithTimers(lane int64, records []string) ([]string, error) {
	if len(records) == 0 {
		return nil, nil
	}
	return tx.texts(tx.sql(`SELECT record FROM @work WHERE %s AND lane = %s AND seq = 0`, tx.inTexts("record", records), tx.integer(lane)))
}
