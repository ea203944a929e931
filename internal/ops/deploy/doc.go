// Package deploy publishes definitions as numbered versions, and makes them live.
//
// A deploy is one transaction over all its environments: tables, triggers and
// versions change together or not at all. What could take long, moving and
// arming timers, is left as a backfill for each path, which any node can finish.
package deploy
