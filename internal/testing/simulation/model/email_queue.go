package model

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A queuedEmail is unsent.
type queuedEmail struct {
	row fields
	// run is nil for Morrow's own.
	run *run
	// heldBy has the flows that hold it while they are paused.
	heldBy []string
}

// send keeps an email, or with Options.Mailed queues it.
func (m *Morrow) send(email queuedEmail) {
	email.row["status"] = value.NewText("captured")
	email.row["created_at"] = value.NewDatetime(m.now)
	m.emails = append(m.emails, email.row)
	if m.options.Mailed {
		email.row["status"] = value.NewText("unsent")
		m.unsent = append(m.unsent, email)
	}
}

// subflowsOf returns the flows that some steps can come to call.
func (m *Morrow) subflowsOf(body *spec.Body) (names []string) {
	for _, name := range m.outlineOf(body).calls {
		names = append(names, name)
		if flow := m.project.Flows[name]; flow != nil {
			names = append(names, m.subflowsOf(&flow.Body)...)
		}
	}
	return names
}

// SendEmail has a mail server take all the emails that no pause holds.
func (m *Morrow) SendEmail() {
	m.endEmails("sent", func(email queuedEmail) bool { return !slices.ContainsFunc(email.heldBy, m.isPaused) })
}

// cancelEmails cancels the unsent emails of some runs.
func (m *Morrow) cancelEmails(of func(*run) bool) {
	m.endEmails("cancelled", func(email queuedEmail) bool { return email.run != nil && of(email.run) })
}

func (m *Morrow) endEmails(status string, which func(queuedEmail) bool) {
	var left []queuedEmail
	for _, email := range m.unsent {
		if which(email) {
			email.row["status"] = value.NewText(status)
		} else {
			left = append(left, email)
		}
	}
	m.unsent = left
}
