package store

// KeepEvents notes that a suspended lane has yet to see the event at a place, and those after
// it, unless it has an earlier one noted. History keeps them until TakeKeptEvents.
func (tx *Tx) KeepEvents(lane int64, first Place) {
	tx.later(tx.sql(`UPDATE @lanes SET kept_event_at = %s, kept_event_seq = %s WHERE id = %s AND kept_event_at IS NULL`,
		tx.instant(first.At), tx.integer(first.Seq), tx.integer(lane)))
}

// TakeKeptEvents returns the place after which a lane has seen no event, and forgets it.
// The place is zero if the lane has missed none.
func (tx *Tx) TakeKeptEvents(lane int64) (Place, error) {
	var first Place
	err := tx.scanOne(tx.sql(`SELECT kept_event_at, kept_event_seq FROM @lanes WHERE id = %s`, tx.integer(lane)), into(&first.At), into(&first.Seq))
	if err != nil || first.At.IsZero() {
		return Place{}, err
	}
	tx.later(tx.sql(`UPDATE @lanes SET kept_event_at = NULL, kept_event_seq = NULL WHERE id = %s`, tx.integer(lane)))
	return Place{At: first.At, Seq: first.Seq - 1}, nil
}

// RefreshArms has the arms of a lane that wait for an event checked again against those that have come.
func (tx *Tx) RefreshArms(lane int64) {
	tx.later(tx.sql(`UPDATE @arms SET fresh = %s WHERE "key" IS NOT NULL AND seq IN (SELECT seq FROM @work WHERE lane = %s)`,
		tx.text(tx.Env), tx.integer(lane)))
}
