// Package batch runs a lane's due work, many runs to a transaction.
//
// Each piece of work that a batch claims is an item. A batch locks the items' records
// (admit.go), runs the items (waves.go), and writes down their outcomes (finish.go).
//
// The runs move in step, and runs at the same instruction share a statement. The
// result must still be that of running them one at a time in some order, so a batch
// goes in waves. A run that touches what another run of its wave has touched is put
// back for a later wave. If a run drops out after it has written something, the wave
// is rolled back and run again without it.
//
// A run's writes, emails and history commit with the removal of its work, which
// is what makes it happen exactly once.
package batch
