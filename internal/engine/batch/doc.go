// Package batch runs a lane's due work, many runs to a transaction.
//
// The runs move in step, and those at the same instruction share a statement.
// That must not show: the result is that of running them one at a time in some
// order. So a batch goes in waves. A run that touches what another in its wave
// has touched is put back for a later wave, and a wave in which a run that had
// written something drops out is rolled back and run again without it.
//
// A run's writes, emails and history commit with the removal of its work, which
// is all there is to exactly once.
package batch
