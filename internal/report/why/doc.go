// Package why explains one record: what each flow and schedule has done about it,
// what is still to come, and why nothing is where nothing is.
//
// It decides nothing itself. The past comes from the timer logs of work and runs, and
// the present from the engine's own evaluator, so an explanation cannot disagree with
// what then happens. Every read uses an index on the record, inside one snapshot.
package why
