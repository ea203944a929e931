// Package value holds the data that Morrow works on: values, their types, and
// the objects and rows that they make up. It is pure.
//
// Numbers are integers or exact decimals, never floats. Convert is the only way
// for a value from outside to take a field's type, so whatever is stored
// can be read back unchanged from either database.
package value
