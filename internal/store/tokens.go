package store

import "github.com/morrow-engine/morrow/internal/value"

// AddToken stores the hash of a user's API token.
func (tx *Tx) AddToken(hash, user string) {
	tx.later(tx.sql(`INSERT INTO @tokens (hash, "user", created_at) VALUES (%s, %s, %s)`, tx.text(hash), tx.text(user), tx.instant(tx.Now)))
}

// TokenUser returns whose token has that hash, or ErrNotFound.
func (tx *Tx) TokenUser(hash string) (string, error) {
	row, err := tx.one(tx.sql(`SELECT "user" FROM @tokens WHERE hash = %s`, tx.text(hash)), value.Text)
	if err != nil {
		return "", err
	}
	return row[0].Text(), nil
}
