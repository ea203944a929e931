// Package firing fires schedules, and sees each firing to its end.
//
// One transaction at a time tends an environment's firings, and only it changes
// them. Batches never touch a firing: they append what they have added to it,
// with the history of its runs, and that is folded in here.
//
// A firing over records is a walk by key. The walk is a piece of due work with a
// checkpoint, which leaves the records that it finds as more work, a batch to a
// piece. So it takes constant memory, goes on after a crash, and is shared by
// every worker.
package firing
