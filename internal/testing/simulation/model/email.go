package model

import (
	"errors"
	"fmt"
	"net/mail"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// email keeps a message once the run commits, as a test does in place of sending it.
func (in *interpreter) email(action *spec.Email) error {
	type part struct {
		name string
		expr *formula.Expr
	}
	message := fields{}
	recipients := 0
	for _, p := range []part{{"to", action.To}, {"cc", action.Cc}, {"bcc", action.Bcc}} {
		addresses, err := in.addresses(p.expr)
		if err != nil {
			return err
		}
		recipients += len(addresses)
		message[p.name] = value.NewTextList(addresses)
	}
	if recipients == 0 {
		return errors.New("it has no recipient")
	}
	for _, p := range []part{{"from", action.From}, {"reply_to", action.ReplyTo}} {
		if _, err := in.addresses(p.expr); err != nil {
			return err
		}
	}
	for _, p := range []part{{"from", action.From}, {"reply_to", action.ReplyTo}, {"subject", action.Subject}, {"body", action.Body}, {"html", action.HTML}} {
		text, err := in.eval(p.expr)
		if err != nil {
			return err
		}
		message[p.name] = value.NewTextOrNull(text.Text())
	}
	in.tx.onCommit(func() { in.m.send(message) })
	return nil
}

// addresses reads an address or a list of them, and leaves out those that are empty.
func (in *interpreter) addresses(expr *formula.Expr) ([]string, error) {
	given, err := in.eval(expr)
	if err != nil {
		return nil, err
	}
	var addresses []string
	for _, item := range append([]value.Value{given}, given.List()...) {
		if item.Kind() != value.Text || item.Text() == "" {
			continue
		}
		if _, err := mail.ParseAddress(item.Text()); err != nil {
			return nil, fmt.Errorf("%q is not an email address", item.Text())
		}
		addresses = append(addresses, item.Text())
	}
	return addresses, nil
}

func (m *Morrow) send(message fields) {
	message["status"] = value.NewText("captured")
	message["created_at"] = value.NewDatetime(m.now)
	m.emails = append(m.emails, message)
}

// emailFailure tells error_emails of a failed attempt. The model does not know the wording,
// and sends one message for each run where the engine sends one for a batch.
func (m *Morrow) emailFailure() {
	if m.down {
		m.untoldFailures++
		return
	}
	if to := m.project.Settings.ErrorEmails; len(to) > 0 {
		m.send(fields{"to": value.NewTextList(to)})
	}
}
