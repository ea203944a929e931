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

// A SecretHost is a place to which a secret may be sent, as spec.ParseSecretHost gives it.
type SecretHost struct{ Secret, Host string }

var secretHostsTable = newTable("secret_hosts",
	textField("secret", func(h *SecretHost) *string { return &h.Secret }).key(),
	envField[SecretHost]().key(),
	textField("host", func(h *SecretHost) *string { return &h.Host }).key(),
)

// SecretHosts returns where the environment's secrets may be sent, by secret and host.
func (tx *Tx) SecretHosts() ([]SecretHost, error) {
	return secretHostsTable.selectValues(tx, compose(`%s ORDER BY secret, host`, tx.inOwnEnvironment()))
}

// AllowHost lets a secret go to a host. It needs the mode Deploy.
func (tx *Tx) AllowHost(h SecretHost) {
	secretHostsTable.upsert(tx, []*SecretHost{&h}, "DO NOTHING")
	tx.NextGeneration()
}

// DisallowHost undoes AllowHost.
func (tx *Tx) DisallowHost(h SecretHost) {
	secretHostsTable.remove(tx, []*SecretHost{&h})
	tx.NextGeneration()
}
