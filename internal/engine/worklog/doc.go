// Package worklog writes work and history: what is due, and how each run stands.
//
// A Writer collects one transaction's decisions about some work, and writes them in
// bulk. All that ends, moves, pauses or fails a run goes through it, so a run's row in
// history, its counts, its events and its firing's figures always change together.
package worklog
