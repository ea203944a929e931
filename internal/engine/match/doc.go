// Package match keeps due work in line with the records.
//
// It reads changes and events, and decides which runs to start and which timers to arm,
// move or cancel. It has three layers:
//
//   - An Evaluator computes a lane's conditions and its moment for one record.
//   - The rules (rules.go) decide what one change does to a lane's work, and put the result
//     in a worklog.Writer. Like the Evaluator, they do no I/O.
//   - The entry points read and lock what those need, and write the result: Next for the
//     change log, Events for events, Imported for an import, Backfill after a deploy and
//     for a sweep, and Intervene for what a person asks.
//
// Every entry point uses the same Evaluator, and so does the last check before a timer
// runs, so none of them can disagree with another.
//
// One transaction at a time matches an object, and only that transaction adds work for the
// object's records. This is what keeps a record to one timer for each path. Objects whose
// records follow each other's through refs form a related group, which is matched together.
package match
