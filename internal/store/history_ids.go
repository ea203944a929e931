package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// NewID returns an id for a row of history that is dated Now. A range of history is found by the
// time in its ids, so that keeps to the database's clock even if the node's is wrong, or the transaction long.
func (tx *Tx) NewID() string { return tx.idAt(tx.Now) }

func (tx *Tx) idAt(at time.Time) string {
	// An injected clock may stand still, and ids must not.
	if tx.clock != nil {
		return value.NewID()
	}
	return tx.ids.Near(at)
}

// newIDs returns the ids of n rows that are dated at.
func (tx *Tx) newIDs(n int, at time.Time) column {
	ids := make([]string, n)
	for i := range ids {
		ids[i] = tx.idAt(at)
	}
	return textColumn(ids, "id", func(id string) string { return id })
}
