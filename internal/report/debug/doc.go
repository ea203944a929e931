// Package debug runs a flow, or a draft of one, on a real record and rolls it back.
//
// The steps are taken by the code that takes any batch's. Nothing is committed or
// sent and no secret is opened. It never waits for a row, and it holds those that
// it has for a moment only.
package debug
