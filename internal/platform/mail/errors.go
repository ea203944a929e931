package mail

import (
	"errors"
	"fmt"
	"strings"
)

// Permanent reports whether sending the message again is pointless: it cannot be
// written, or the server refused it or its recipients for good.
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

// A Scope says which messages a server is refusing.
type Scope int

const (
	// AllMessages are refused for the server's own sake, or that of the login or the quota.
	AllMessages Scope = iota
	// SameSender leaves out messages from other senders.
	SameSender
	// Relayed leaves out messages to the domains for which the server takes mail from anybody.
	Relayed
)

// A ServerError reports that the server cannot be reached, or refuses the login, the quota or
// the sender. Nobody has been given the message, and others like it would fare no better.
type ServerError struct {
	Scope Scope
	// Lasting is set if it will not pass by itself soon, as a wrong password will not.
	Lasting bool
	err     error
}

func (e *ServerError) Error() string { return e.err.Error() }

func (e *ServerError) Unwrap() error { return e.err }
