// Package flow compiles a flow's steps to a flat list of instructions, and runs them.
//
// It does no I/O. A run is a position and its variables; it goes on until it
// needs data or has something to write, and then hands that request to its
// caller, which can merge it with the like requests of other runs. An
// instruction changes nothing until it has all that it needs, so one that is
// interrupted is simply begun again.
//
// Pausing is saving the position and the variables, in a form that does not
// depend on how this release compiles.
package flow
