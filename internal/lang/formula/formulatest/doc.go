// Package formulatest makes up records and where expressions, to show that a
// filter means the same wherever it runs. Draw a World, compile a Condition in
// its Scope, and compare what a database returns with Holds on each of its Items.
package formulatest
