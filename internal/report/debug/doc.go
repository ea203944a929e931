// Package debug runs a flow, or a draft of one, on a real record and rolls it back.
//
// The steps run through the same code as any batch. Nothing is committed or sent, and
// no secret is opened. A dry run never waits for a row lock, and holds its own locks
// only briefly.
package debug
