package records

import "github.com/morrow-engine/morrow/internal/query"

// A Table is what a Set's reads return.
type Table = query.Table

// ErrBadQuery marks an error in what a read asked for.
var ErrBadQuery = query.ErrBad
