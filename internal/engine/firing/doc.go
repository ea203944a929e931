// Package firing fires schedules, and sees each firing to its end.
//
// One transaction at a time may change an environment's firings, through a Tx.
// Batches never touch a firing: they append their progress, with the history
// of its runs, and Advance adds it up.
//
// A firing over records is a walk by key. The walk is a piece of due work with a
// checkpoint. Each step queues the records that it finds as more work, one batch
// to a piece. So a walk takes constant memory, goes on after a crash, and is
// shared by every worker.
package firing
