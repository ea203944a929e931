package formula

import "github.com/morrow-engine/morrow/internal/lang/value"

// A Filter is the part of a where expression that a database can answer exactly
// as evaluation in memory would, with all that does not depend on the row
// already computed.
type Filter struct {
	// All must hold for every row that the expression is true of.
	All []Cond
	// Partial is set if All is not the whole expression, so that each row that
	// passes it must still be tested in memory.
	Partial bool
}

// An Op is what a Cond tests.
type Op uint8

// The tests. Each is true or false, never unknown.
const (
	And Op = iota // of Args; true if there are none
	Or            // of Args; false if there are none
	Not           // of Args[0]

	Equal // null equals null, and nothing else
	Less  // Less and the tests below it are false if either side is null
	LessOrEqual
	Greater
	GreaterOrEqual
	In         // Value is a list without nulls
	Contains   // on text
	StartsWith // on text
	EndsWith   // on text
	Has        // Field is a list of text, and Value is one of its items
)

// A Cond is a test of a row.
type Cond struct {
	Op   Op
	Args []Cond
	// Field is the left side. It is of an ordered kind, except under Has and
	// when Equal compares it with null.
	Field Path
	// Other is the right side if it is not nil, and Value if it is. Either has
	// Field's kind, counting a ref and text as one, and so has each item for In.
	// Only Equal takes a null Value, and In and Has take no Other.
	Other Path
	Value value.Value
}
