package store

import (
	"strings"
	"time"
)

// A MailHold keeps emails back because the mail server cannot be reached, or refuses their
// sender, the login or the quota. It lasts until an email that it covers has been sent.
type MailHold struct {
	// Sender is a word from SenderOf, or AllSenders.
	Sender string
	Reason string
	// Refusals counts the tries in a row that have failed, and is 0 while the server only throttles.
	// Lasting is set if the last will not pass by itself soon.
	Refusals int
	Lasting  bool
	// Until is when one email may be tried again.
	Until time.Time
	// Queue is that of the email which was last refused.
	Queue EmailQueue
}

// Covers says in words which emails it holds.
func (h *MailHold) Covers() string {
	switch h.Sender {
	case AllSenders:
		return "all email"
	case DefaultSender:
		return "email from the default sender"
	case OtherSenders:
		return "email from other refused senders"
	case NotRelayed:
		return "email that needs relaying"
	default:
		return "email from " + strings.Trim(h.Sender, "<>")
	}
}

var mailHoldsTable = newTable("mail_holds",
	envField[MailHold]().key(),
	notNullTextField("sender", func(h *MailHold) *string { return &h.Sender }).key(),
	messageField("reason", func(h *MailHold) *string { return &h.Reason }),
	integerField("refusals", func(h *MailHold) *int { return &h.Refusals }),
	booleanField("lasting", func(h *MailHold) *bool { return &h.Lasting }),
	timeField("until", func(h *MailHold) *time.Time { return &h.Until }),
	notNullTextField("queue", func(h *MailHold) *string { return (*string)(&h.Queue) }),
)

// MailHolds returns the environment's holds, in the order of their senders.
func (tx *Tx) MailHolds() ([]*MailHold, error) {
	return mailHoldsTable.selectRows(tx, compose(`env = %s ORDER BY sender`, tx.text(tx.Env)))
}

// SaveMailHold adds a hold, or replaces the one on the same sender.
func (tx *Tx) SaveMailHold(h *MailHold) {
	mailHoldsTable.upsert(tx, []*MailHold{h},
		`(env, sender) DO UPDATE SET reason = excluded.reason, refusals = excluded.refusals, lasting = excluded.lasting, until = excluded.until`)
}

// RemoveMailHold ends the hold on a sender.
func (tx *Tx) RemoveMailHold(sender string) {
	tx.later(tx.sql(`DELETE FROM @mail_holds WHERE env = %s AND sender = %s`, tx.text(tx.Env), tx.text(sender)))
}

// ExpireMailHolds has the mail server tried now. Outside any environment, it does so for them all.
func (tx *Tx) ExpireMailHolds() {
	now, env := tx.instant(tx.Now), tx.text(tx.Env)
	tx.later(tx.sql(`UPDATE @mail_holds SET until = %s WHERE until > %s AND %s IN (env, '')`, now, now, env))
}
