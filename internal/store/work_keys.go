package store

import (
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// InstallationID returns the text that tells this database from all others, except its own backups.
func (tx *Tx) InstallationID() (id string, err error) {
	err = tx.scanOne(tx.sql(`SELECT id FROM @installation`), into(&id))
	return id, err
}

// SetOrigin names what caused the work.
func (s *State) SetOrigin(origin string) { s.Origin = value.NewText(origin).JSON() }

// SetSent keeps the Payload of a call that has failed, with its flow.Doubt.
func (s *State) SetSent(payload string, doubt int) {
	s.Sent = value.NewText(payload).JSON()
	s.Doubt = strconv.Itoa(doubt)
}

// LastSent returns what SetSent was given.
func (s *State) LastSent() (payload string, doubt int) {
	doubt, _ = strconv.Atoi(s.Doubt) // It is 0 if there is none.
	return gjson.Parse(s.Sent).Str, doubt
}

// ForgetSent undoes SetSent.
func (s *State) ForgetSent() {
	s.Sent = ""
	s.Doubt = ""
}
