package store

// The changes of one transaction share a write id, by which the brake counts.
//
// On PostgreSQL it is the transaction's id, which is the column's default. SQLite has no such
// thing, so there it is the id that the next change had when the write began. Morrow notes that
// in its origin, for the whole transaction. For another program the triggers read sqlite_sequence,
// which stands still until the statement ends, so each of its statements is a write of its own.

const (
	sqliteNextChange = `(SELECT seq + 1 FROM sqlite_sequence WHERE name = 'morrow_changes')`
	sqliteWriteID    = `coalesce((SELECT write_id FROM morrow_origin WHERE id = 1), ` + sqliteNextChange + `)`
)

func (sqliteDialect) writeID() sql { return raw(sqliteWriteID) }

func (postgresDialect) writeID() sql { return raw(`txid_current()`) }

// WriteID returns the Change.Write of what this transaction has written.
func (tx *Tx) WriteID() (id int64, err error) {
	err = tx.scanOne(compose(`SELECT %s`, tx.writeID()), into(&id))
	return id, err
}
