package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Secret is a value that only a key outside the database can open.
type Secret struct {
	Name, Sealed string
	UpdatedAt    time.Time
}

// Secrets returns the environment's secrets, by name.
func (tx *Tx) Secrets() (secrets []Secret, err error) {
	q := tx.sql(`SELECT name, sealed, updated_at FROM @secrets WHERE env = %s ORDER BY name`, tx.text(tx.Env))
	err = tx.each(q, []value.Kind{value.Text, value.Text, value.Datetime}, func(row []value.Value) {
		secrets = append(secrets, Secret{row[0].Text(), row[1].Text(), row[2].Datetime()})
	})
	return secrets, err
}

// SetSecret stores a secret, or with "" removes it. It needs the mode Deploy.
func (tx *Tx) SetSecret(name, sealed string) {
	tx.later(tx.sql(`DELETE FROM @secrets WHERE env = %s AND name = %s`, tx.text(tx.Env), tx.text(name)))
	if sealed != "" {
		tx.later(tx.sql(`INSERT INTO @secrets (env, name, sealed, updated_at) VALUES (%s, %s, %s, %s)`,
			tx.text(tx.Env), tx.text(name), tx.text(sealed), tx.instant(tx.Now)))
	}
	tx.NextGeneration()
}
