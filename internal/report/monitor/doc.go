// Package monitor says how an environment is doing: what became of its runs,
// what waits, and what needs someone's attention.
//
// It only reads, and never more than a bounded part of any table, so its answers
// take no longer as timers and history grow. Outcomes come from counts that are
// written with each run's history, and so hold where that history is not kept.
package monitor
