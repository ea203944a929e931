package mail

import (
	"errors"
	"fmt"
	"net/textproto"
	"strings"
)

// Permanent reports whether sending the message again is pointless: it cannot be
// written, or the server refused it for good. A problem with the connection, TLS
// or logging in is never permanent, since the message is not at fault.
func Permanent(err error) bool {
	_, ok := errors.AsType[permanentError](err)
	return ok
}

type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

// A PartialError reports that some recipients have the message and the others were
// refused. It is Permanent unless one of those refusals was only for now.
type PartialError struct {
	// Delivered holds the bare addresses of all who have it, from any attempt.
	Delivered []string
	refused   error
}

func (e *PartialError) Error() string {
	return fmt.Sprintf("sent to %s, but %v", strings.Join(e.Delivered, ", "), e.refused)
}

func (e *PartialError) Unwrap() error { return e.refused }

// A refusal is the server's error reply to one part of a message, such as a recipient.
type refusal struct {
	what  string
	reply *textproto.Error
}

// final reports whether the refusal is for good. Some 5xx replies only ask the
// client to log in or to start TLS, which a change of settings puts right.
func (r refusal) final() bool {
	switch r.reply.Code {
	case 502, 530, 534, 535, 538:
		return false
	default:
		return r.reply.Code >= 500
	}
}

// refusedError sums up refusals. It is permanent if they all are.
func refusedError(refusals ...refusal) error {
	reasons := make([]string, len(refusals))
	final := true
	for i, r := range refusals {
		reasons[i] = fmt.Sprintf("%s (%d %s)", r.what, r.reply.Code, strings.ReplaceAll(r.reply.Msg, "\n", " "))
		final = final && r.final()
	}
	err := errors.New("the mail server refused " + strings.Join(reasons, " and "))
	if final {
		return permanentError{err}
	}
	return err
}

// sendError turns the failure of an SMTP command into the message's result: a refusal, or a
// lost connection.
func sendError(what string, err error) error {
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		return refusedError(refusal{what, reply})
	}
	return fmt.Errorf("lost the connection to the mail server: %w", err)
}
