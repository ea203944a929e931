// Package formula compiles and evaluates Morrow's expressions and templates. It
// borrows expr-lang's parser; the types and the meaning are its own. It is pure:
// the time, the zone and other records all come from an Env.
//
// It keeps these true:
//
//   - What compiles is well typed. Only json values are checked as it runs.
//   - No source and no data make it panic, and work is charged to Env.Budget
//     before it is done. A list or map is charged for all that it holds, so
//     whoever gets a result can afford to walk it.
//   - What one evaluation builds is bounded, whatever the budget.
//   - Numbers are exact or an error, except for a quotient or a power that does
//     not fit, which has 34 significant digits.
//   - Reads, Fields and Objects may name more than one evaluation touches, but
//     never less.
//   - No error quotes a secret, or anything that was made from one.
//   - A Filter passes every row that the expression holds for, and unless it is
//     Partial, no other.
//
// An Expr is immutable, and may be evaluated by many goroutines at once.
package formula
