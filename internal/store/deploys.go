package store

import "github.com/morrow-engine/morrow/internal/value"

// Predecessor returns the number of the last version other than v that the environment deployed, or 0.
func (tx *Tx) Predecessor(v Version) (number int, err error) {
	// Versions that have been deleted are still in history.
	q := tx.sql(`SELECT version FROM @deploys JOIN @versions USING (kind, name, version)
		WHERE env = %s AND kind = %s AND name = %s AND version <> %s AND action = 'deployed' ORDER BY at DESC, id DESC LIMIT 1`,
		tx.text(tx.Env), tx.text(v.Kind), tx.text(v.Name), tx.integer(int64(v.Number)))
	err = tx.each(q, []value.Kind{value.Integer}, func(row []value.Value) { number = int(row[0].Integer()) })
	return number, err
}
