package demo

import (
	"errors"
	"io"
	"log"
	"net"

	"github.com/emersion/go-smtp"

	"github.com/morrow-engine/morrow/internal/platform/mail"
)

// An inbox is an SMTP server on loopback that takes every message, and keeps none.
type inbox struct {
	listener net.Listener
	server   *smtp.Server
	client   *mail.Server
}

func openInbox() (*inbox, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	client, err := mail.ParseURL("smtp://" + listener.Addr().String() + "?from=demo@example.com")
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return discardSession{}, nil }))
	server.ErrorLog = log.New(io.Discard, "", 0)
	go func() { _ = server.Serve(listener) }() // If it ends early, each email says so.
	return &inbox{listener: listener, server: server, client: client}, nil
}

func (i *inbox) close() error {
	if i == nil {
		return nil
	}
	// The server may not have been handed its listener yet.
	defer i.listener.Close()
	return i.server.Close()
}

// A discardSession is an SMTP session that accepts and drops everything.
type discardSession struct{}

func (discardSession) Mail(string, *smtp.MailOptions) error { return nil }
func (discardSession) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (discardSession) Reset()                               {}
func (discardSession) Logout() error                        { return nil }

func (discardSession) Data(r io.Reader) error {
	_, err := io.Copy(io.Discard, r)
	return err
}
