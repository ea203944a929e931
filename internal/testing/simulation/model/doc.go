// Package model is the simplest possible Morrow: in memory, one run at a time, with
// no batches, log or SQL. The simulation holds the engine to it.
//
// It is written from the manual, and shares with the engine only the parser, the
// expressions, the calendar and the timetables. When the two disagree, the manual
// decides which is wrong. Never change the model only to make it agree.
//
// What keeps it simple:
//
//   - A change is matched as it commits, even in an outage. The manual dates each
//     change when it happened, so only the runs have to wait.
//   - A timer is a run that has not begun.
//   - A run's place is the address of a step, so it outlives a deploy.
//   - Wherever the manual leaves an order free, Options.Choose picks one. Nothing
//     else varies: no map's order and no real clock is ever used.
//
// It leaves out what depends on batches or on cost (limits, alerts, the wording of
// errors), and also roles, exports, keep_history and the sweep.
package model
