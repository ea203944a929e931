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
	// page emails share a connection and a lease. Sending stops well before that ends.
	page     = 100
	lease    = 5 * time.Minute
	sendTime = 4 * time.Minute

	// A refusal for now is tried again after a wait that doubles, for about five days.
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
			e.Attempts, e.Due = e.Attempts+1, tx.Now.Add(lease)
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
	return len(emails), len(emails) == page, s.Transact(ctx, store.Background, "", func(tx *store.Tx) error {
		for i, e := range emails {
			settle(e, results[i], stop.Err() != nil, tx.Now)
		}
		tx.SaveDelivery(emails)
		return nil
	})
}

func settle(e *store.Email, result error, stopped bool, now time.Time) {
	if partial, ok := errors.AsType[*mail.PartialError](result); ok {
		e.Delivered = partial.Delivered
	}
	givenUp := result != nil && (mail.Permanent(result) || e.Attempts >= mostAttempts)
	switch e.Due = (time.Time{}); {
	case result == nil:
		e.Status, e.Error, e.SentAt = store.EmailSent, "", now
	case givenUp && len(e.Delivered) > 0:
		e.Status, e.Error, e.SentAt = store.EmailSent, store.Storable(result.Error()), now
	case givenUp:
		e.Status, e.Error = store.EmailFailed, store.Storable(result.Error())
	case stopped:
		e.Attempts, e.Due = e.Attempts-1, now
	default:
		e.Error, e.Due = store.Storable(result.Error()), now.Add(min(firstWait<<min(e.Attempts-1, 10), longestWait))
	}
}
