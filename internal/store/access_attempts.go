package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/platform/clock"
)

// CountAttempt adds n to the attempts under a key, which are forgotten a while
// after the first, and returns how many there are and when that will be.
func (tx *Tx) CountAttempt(key string, n int64, while time.Duration) (count int64, until time.Time, err error) {
	tx.later(tx.lock("attempts", true),
		tx.sql(`DELETE FROM @attempts WHERE until <= %s`, tx.instant(tx.Now)),
		tx.sql(`INSERT INTO @attempts AS a ("key", count, until) VALUES (%s, %s, %s) ON CONFLICT ("key") DO UPDATE SET count = a.count + excluded.count`,
			tx.text(key), tx.integer(n), tx.instant(tx.Now.Add(while))))
	err = tx.scanOne(tx.sql(`SELECT count, until FROM @attempts WHERE "key" = %s`, tx.text(key)), into(&count), into(&until))
	return count, until, err
}

// ForgetAttempts starts the count under a key afresh.
func (tx *Tx) ForgetAttempts(key string) {
	tx.later(tx.lock("attempts", true), tx.sql(`DELETE FROM @attempts WHERE "key" = %s`, tx.text(key)))
}

// Timer returns a function that reports whether a time has come by the database's clock, without asking it.
func (tx *Tx) Timer(at time.Time) (over func() bool) {
	if injected := tx.clock; injected != nil {
		return func() bool { return !injected.Now().Before(at) }
	}
	left := at.Sub(tx.Now)
	elapsed := clock.Stopwatch()
	return func() bool { return elapsed() >= left }
}
