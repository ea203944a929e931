package store

import (
	"time"
)

// A Secret is a value that only a key outside the database can open.
type Secret struct {
	Name, Sealed string
	UpdatedAt    time.Time
}

var secretsTable = newTable("secrets",
	textField("name", func(s *Secret) *string { return &s.Name }).key(),
	envField[Secret]().key(),
	textField("sealed", func(s *Secret) *string { return &s.Sealed }),
	timeField("updated_at", func(s *Secret) *time.Time { return &s.UpdatedAt }),
)

// Secrets returns the environment's secrets, by name.
func (tx *Tx) Secrets() ([]Secret, error) {
	return secretsTable.selectValues(tx, compose(`env = %s ORDER BY name`, tx.text(tx.Env)))
}

// SetSecret stores a secret, or with "" removes it. It needs the mode Deploy.
func (tx *Tx) SetSecret(name, sealed string) {
	tx.later(tx.sql(`DELETE FROM @secrets WHERE env = %s AND name = %s`, tx.text(tx.Env), tx.text(name)))
	if sealed != "" {
		secretsTable.insert(tx, []*Secret{{Name: name, Sealed: sealed, UpdatedAt: tx.Now}})
	}
	tx.NextGeneration()
}
