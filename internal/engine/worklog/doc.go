// Package worklog writes work (the runs that are due) and history (how each run stands).
//
// A caller puts work in a Writer, which wraps each piece in an Entry. It then says what
// becomes of each: Apply a Decision, Complete, Pause or Fail. Nothing reaches the
// database until Write, which stores it all in a few statements.
//
// Everything that ends, moves, pauses or fails a run goes through a Writer. So a run's row
// in history, its flow's counts, its events and its firing's figures always change together.
//
// The package also keeps each run's chain: the runs that led to it, by which loops are stopped.
package worklog
