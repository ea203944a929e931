package flow

import (
	"errors"
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/mail"
)

// emailCost, against the budget, holds a run to ten thousand emails.
const emailCost = 1000

type email struct{ *spec.Email }

func (op email) perform(r *Run) (Request, error) {
	parts, err := r.evaluate(op.To, op.Cc, op.Bcc, op.From, op.ReplyTo, op.Subject, op.Body, op.HTML)
	var message mail.Message
	if err == nil {
		message, err = compose(parts)
	}
	if err = r.trust(err); err != nil {
		return nil, fmt.Errorf("email: %w", err)
	}
	r.env.Budget -= emailCost
	r.Emails = append(r.Emails, message)
	return nil, nil
}

// compose takes the parts in the order in which perform evaluates them.
func compose(parts []value.Value) (mail.Message, error) {
	var lists [5][]string
	for i, name := range [...]string{"to", "cc", "bcc", "from", "reply_to"} {
		var err error
		if lists[i], err = addresses(parts[i]); err != nil {
			return mail.Message{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	m := mail.Message{To: lists[0], Cc: lists[1], Bcc: lists[2], Subject: parts[5].Text(), Body: parts[6].Text(), HTML: parts[7].Text()}
	if len(m.To)+len(m.Cc)+len(m.Bcc) == 0 {
		return m, errors.New("it has no recipient")
	}
	for i, one := range [...]*string{&m.From, &m.ReplyTo} {
		if list := lists[3+i]; len(list) > 1 {
			return m, errors.New("from and reply_to take one address each")
		} else if len(list) == 1 {
			*one = list[0]
		}
	}
	for _, text := range parts[5:] {
		if _, err := value.Convert(text, value.TypeOf(value.Text), nil); err != nil {
			return m, err
		}
	}
	return m, nil
}

func addresses(v value.Value) (all []string, err error) {
	if v.Kind() != value.List {
		return mail.Addresses(v.String())
	}
	for _, item := range v.List() {
		some, err := addresses(item)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}
