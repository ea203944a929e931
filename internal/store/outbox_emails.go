package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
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

// AddEmails puts emails in the outbox, or only keeps them if they are captured.
func (tx *Tx) AddEmails(emails []*Email, captured bool) {
	for _, e := range emails {
		if e.Status, e.Due = EmailUnsent, tx.Now; captured {
			e.Status, e.Due = EmailCaptured, time.Time{}
		}
	}
	tx.insert(tx.sql("@emails"), len(emails), append([]column{
		tx.newIDs(len(emails), tx.Now), tx.envColumn(), timeConstant("created_at", tx.Now),
		textColumn(emails, "run", func(e *Email) string { return e.Run }),
		addressColumn(emails, "to", func(e *Email) []string { return e.To }),
		addressColumn(emails, "cc", func(e *Email) []string { return e.Cc }),
		addressColumn(emails, "bcc", func(e *Email) []string { return e.Bcc }),
		textColumn(emails, "from", func(e *Email) string { return e.From }),
		textColumn(emails, "reply_to", func(e *Email) string { return e.ReplyTo }),
		textColumn(emails, "subject", func(e *Email) string { return e.Subject }),
		textColumn(emails, "body", func(e *Email) string { return e.Body }),
		textColumn(emails, "html", func(e *Email) string { return e.HTML }),
	}, delivery(emails)...)...)
}

// DueEmails locks and returns up to limit of the emails that are due, from every environment.
func (tx *Tx) DueEmails(limit int) (emails []*Email, err error) {
	q := tx.sql(`SELECT id, %s, %s, %s, "from", reply_to, subject, body, html, created_at, attempts, error, %s
		FROM @emails WHERE due <= %s ORDER BY due, id LIMIT %s%s`,
		tx.output(quote("to"), value.List), tx.output(quote("cc"), value.List), tx.output(quote("bcc"), value.List),
		tx.output(quote("delivered"), value.List), tx.instant(tx.Now), number(limit), tx.forUpdate(LockOrSkip))
	kinds := []value.Kind{
		value.Text, value.List, value.List, value.List, value.Text, value.Text,
		value.Text, value.Text, value.Text, value.Datetime, value.Integer, value.Text, value.List,
	}
	err = tx.each(q, kinds, func(row []value.Value) {
		emails = append(emails, &Email{
			Message: mail.Message{
				ID: row[0].Text(), To: row[1].Texts(), Cc: row[2].Texts(), Bcc: row[3].Texts(), From: row[4].Text(), ReplyTo: row[5].Text(),
				Subject: row[6].Text(), Body: row[7].Text(), HTML: row[8].Text(), Date: row[9].Datetime(), Delivered: row[12].Texts(),
			},
			Status: EmailUnsent, Attempts: int(row[10].Integer()), Error: row[11].Text(),
		})
	})
	return emails, err
}

// SaveDelivery stores how the delivery of emails stands.
func (tx *Tx) SaveDelivery(emails []*Email) {
	tx.update(tx.sql("@emails"), len(emails), []column{textColumn(emails, "id", func(e *Email) string { return e.ID })}, delivery(emails)...)
}

func delivery(emails []*Email) []column {
	return []column{
		textColumn(emails, "status", func(e *Email) string { return string(e.Status) }),
		textColumn(emails, "error", func(e *Email) string { return e.Error }),
		integerColumn(emails, "attempts", func(e *Email) int { return e.Attempts }),
		addressColumn(emails, "delivered", func(e *Email) []string { return e.Delivered }),
		timeColumn(emails, "due", func(e *Email) time.Time { return e.Due }),
		timeColumn(emails, "sent_at", func(e *Email) time.Time { return e.SentAt }),
	}
}

func addressColumn(emails []*Email, name string, get func(*Email) []string) column {
	return columnOf(emails, name, value.List, func(e *Email) value.Value { return value.NewTextList(get(e)) })
}
