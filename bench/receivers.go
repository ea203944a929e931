package main

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	"github.com/emersion/go-smtp"
)

// receivers are a mail server and a web server on loopback, which count what they are sent.
type receivers struct {
	smtp, http    string
	emails, calls atomic.Int64
}

func (f *fixture) startReceivers(ctx context.Context) (*receivers, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	o := &receivers{smtp: "smtp://" + listener.Addr().String()}
	mail := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return o, nil }))
	go func() { _ = mail.Serve(listener) }() // If it stops early, the count is short.
	web := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { o.calls.Add(1) }))
	o.http = web.URL
	f.cleanups = append(f.cleanups, mail.Close, func() error { web.Close(); return nil })
	return o, nil
}

func (o *receivers) Data(message io.Reader) error {
	_, err := io.Copy(io.Discard, message)
	o.emails.Add(1)
	return err
}

func (*receivers) Mail(string, *smtp.MailOptions) error { return nil }
func (*receivers) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (*receivers) Reset()                               {}
func (*receivers) Logout() error                        { return nil }
