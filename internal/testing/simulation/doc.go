// Package simulation holds the real engine to a reference model.
//
// Package generate makes a history from a seed: a project, and a test that acts on
// it. The engine plays the history in a Setup, package model plays it in memory, and
// the two must refuse the same actions and end with the same rows, ids apart.
//
// The manual leaves the order of some work free, so a difference is not yet a
// failure: the model is replayed in other orders, in search of one that explains
// the engine. A search that neither finds one nor rules them out is Undecided, which
// never counts as a pass. A failure is shrunk to a small test.
//
// The engine runs in lockstep here, so a seed always goes the same way. Races between
// workers and nodes are for package torture.
package simulation
