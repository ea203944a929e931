package outbox

import (
	"context"
	"errors"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Sender is a mail server. It returns a result for each message.
type Sender interface {
	Send(ctx context.Context, messages []mail.Message) []error
}

const (
	// A page of emails shares a connection and a lease. Sending stops well before the lease ends.
	page     = 100
	lease    = 5 * time.Minute
	sendTime = 4 * time.Minute

	// A temporary refusal is tried again after a wait that doubles, for about five days.
	firstWait    = time.Minute
	longestWait  = time.Hour
	mostAttempts = 125
)

// Send delivers one page of due emails. It returns how many it tried, and
// whether there may be more. Once stop ends, it tries no others.
func Send(stop context.Context, s *store.Store, sender Sender) (tried int, more bool, err error) {
	ctx := context.WithoutCancel(stop)
	var emails []*store.Email
	err = s.Transact(ctx, store.Background, "", func(tx *store.Tx) (err error) {
		emails, err = tx.DueEmails(page)
		for _, e := range emails {
			e.Attempts++
			e.Due = tx.Now.Add(lease)
		}
		tx.SaveDelivery(emails)
		return err
	})
	if err != nil || len(emails) == 0 {
		return 0, false, err
	}
	messages := make([]mail.Message, len(emails))
	for i, e := range emails {
		messages[i] = e.Message
	}
	sending, cancel := context.WithTimeout(stop, sendTime)
	defer cancel()
	results := sender.Send(sending, messages)
	err = s.Transact(ctx, store.Background, "", func(tx *store.Tx) error {
		for i, e := range emails {
			recordDelivery(e, results[i], stop.Err() != nil, tx.Now)
		}
		tx.SaveDelivery(emails)
		return nil
	})
	return len(emails), len(emails) == page, err
}

// recordDelivery marks an email as sent or failed, or sets the time of its retry.
// An attempt that failed while the process was stopping does not count.
func recordDelivery(e *store.Email, result error, stopped bool, now time.Time) {
	if partial, ok := errors.AsType[*mail.PartialError](result); ok {
		e.Delivered = partial.Delivered
	}
	givenUp := result != nil && (mail.Permanent(result) || e.Attempts >= mostAttempts)
	e.Due = time.Time{}
	switch {
	case result == nil:
		e.Status = store.EmailSent
		e.Error = ""
		e.SentAt = now
	case givenUp && len(e.Delivered) > 0:
		e.Status = store.EmailSent
		e.Error = store.Storable(result.Error())
		e.SentAt = now
	case givenUp:
		e.Status = store.EmailFailed
		e.Error = store.Storable(result.Error())
	case stopped:
		e.Attempts--
		e.Due = now
	default:
		e.Error = store.Storable(result.Error())
		doublings := min(e.Attempts-1, 10) // More could overflow.
		e.Due = now.Add(min(firstWait<<doublings, longestWait))
	}
}
