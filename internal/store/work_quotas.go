package store

import (
	"time"
)

// A Meter is how much of a quota has been used in a window. Whoever reads one
// must hold a lock on the quota until it commits.
type Meter struct {
	name string
	// total is all that has ever been charged, and before what had been when the window began.
	total, before int64
}

// Used returns what has been charged in the window.
func (m Meter) Used() int { return int(m.total - m.before) }

// Meter reads a quota of the environment, for the window after a time.
func (tx *Tx) Meter(quota string, after time.Time) (Meter, error) {
	m := Meter{name: tx.Env + " " + quota}
	name := tx.text(m.name)
	q := tx.sql(`SELECT (SELECT total FROM @quotas WHERE name = %s ORDER BY name DESC, total DESC LIMIT 1),
		(SELECT total FROM @quotas WHERE name = %s AND at <= %s AND total > 0 ORDER BY name DESC, at DESC, total DESC LIMIT 1)`,
		name, name, tx.instant(after))
	err := tx.scanOne(q, into(&m.total), into(&m.before))
	return m, err
}

// Charge adds n to a quota, and forgets what lies before its window.
func (tx *Tx) Charge(m Meter, n int) {
	if n == 0 {
		return
	}
	// The time is read after the lock was taken, so that the rows are in order.
	tx.later(tx.sql(`INSERT INTO @quotas (name, total, at) VALUES (%s, %s, %s)`, tx.text(m.name), tx.integer(m.total+int64(n)), tx.statementTime()),
		tx.sql(`DELETE FROM @quotas WHERE name = %s AND total < %s`, tx.text(m.name), tx.integer(m.before)))
}

// OldestCharge returns the time of the charge that must leave the window before
// a full quota of some size has room.
func (tx *Tx) OldestCharge(m Meter, size int) (at time.Time, err error) {
	q := tx.sql(`SELECT at FROM @quotas WHERE name = %s AND total > %s ORDER BY name, total LIMIT 1`, tx.text(m.name), tx.integer(m.total-int64(size)))
	err = tx.scanOne(q, into(&at))
	return at, err
}

// A Charge is one addition to a quota.
type Charge struct {
	At time.Time
	N  int
}

// Charges returns, in order, what makes up a meter's reading.
func (tx *Tx) Charges(m Meter) (charges []Charge, err error) {
	q := tx.sql(`SELECT at, total FROM @quotas WHERE name = %s AND total > %s ORDER BY name, total`, tx.text(m.name), tx.integer(m.before))
	var (
		at    time.Time
		total int64
	)
	previous := m.before
	err = tx.scanEach(q, func() {
		charges = append(charges, Charge{at, int(total - previous)})
		previous = total
	}, into(&at), into(&total))
	return charges, err
}
