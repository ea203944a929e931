package store

import "time"

// CancelEmailsOfRuns cancels the environment's unsent emails whose run has been cancelled
// for a reason since some time, and returns how many they are. It reads only unsent emails.
func (tx *Tx) CancelEmailsOfRuns(reason string, since time.Time) (n int, err error) {
	q := tx.sql(`%s AND due IS NOT NULL AND env = %s AND status = 'unsent'
		AND (SELECT r.status = 'cancelled' AND r.reason = %s AND r.finished_at >= %s FROM @runs AS r WHERE r.id = @emails.run) RETURNING 1`,
		tx.cancelEmailsWhere("its run was cancelled"), tx.text(tx.Env), tx.text(reason), tx.instant(since))
	var one int64
	err = tx.scanEach(q, func() { n++ }, into(&one))
	return n, err
}
