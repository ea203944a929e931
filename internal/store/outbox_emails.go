package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/platform/mail"
)

// An EmailStatus says how an email stands.
type EmailStatus string

// The statuses of an email.
const (
	EmailUnsent   EmailStatus = "unsent"
	EmailSent     EmailStatus = "sent"
	EmailFailed   EmailStatus = "failed"
	EmailCaptured EmailStatus = "captured"
)

// An Email is a row of the outbox.
type Email struct {
	mail.Message
	// Run is the run that sent it, if one did.
	Run      string
	Status   EmailStatus
	Error    string
	Attempts int
	// Due is when it is next tried. It is zero once there is nothing more to try.
	Due, SentAt time.Time
}

var emailsTable = newTable("emails",
	textField("id", func(e *Email) *string { return &e.ID }).key(),
	envField[Email](),
	textField("run", func(e *Email) *string { return &e.Run }).fixed().writeOnly(),
	listField("to", func(e *Email) *[]string { return &e.To }).fixed(),
	listField("cc", func(e *Email) *[]string { return &e.Cc }).fixed(),
	listField("bcc", func(e *Email) *[]string { return &e.Bcc }).fixed(),
	textField("from", func(e *Email) *string { return &e.From }).fixed(),
	textField("reply_to", func(e *Email) *string { return &e.ReplyTo }).fixed(),
	textField("message_id", func(e *Email) *string { return &e.Key }).fixed(),
	textField("subject", func(e *Email) *string { return &e.Subject }).fixed(),
	textField("body", func(e *Email) *string { return &e.Body }).fixed(),
	textField("html", func(e *Email) *string { return &e.HTML }).fixed(),
	timeField("created_at", func(e *Email) *time.Time { return &e.Date }).fixed(),
	textField("status", func(e *Email) *EmailStatus { return &e.Status }),
	textField("error", func(e *Email) *string { return &e.Error }),
	integerField("attempts", func(e *Email) *int { return &e.Attempts }),
	listField("delivered", func(e *Email) *[]string { return &e.Delivered }),
	timeField("due", func(e *Email) *time.Time { return &e.Due }).writeOnly(),
	timeField("sent_at", func(e *Email) *time.Time { return &e.SentAt }).writeOnly(),
)

// AddEmails puts emails in the outbox, or only keeps them if they are captured.
func (tx *Tx) AddEmails(emails []*Email, captured bool) {
	for _, e := range emails {
		e.ID = tx.NewID()
		e.Date = tx.Now
		if captured {
			e.Status = EmailCaptured
			e.Due = time.Time{}
		} else {
			e.Status = EmailUnsent
			e.Due = tx.Now
		}
	}
	emailsTable.insert(tx, emails)
}

// DueEmails locks and returns up to limit of the emails that are due, from every environment.
func (tx *Tx) DueEmails(limit int) ([]*Email, error) {
	return emailsTable.selectRows(tx, compose(`due <= %s ORDER BY due, id LIMIT %s%s`, tx.instant(tx.Now), number(limit), tx.forUpdate(LockOrSkip)))
}

// SaveDelivery stores how the delivery of emails stands.
func (tx *Tx) SaveDelivery(emails []*Email) { emailsTable.update(tx, emails) }
