package mailtest

import (
	"fmt"
	"io"
	"strings"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// A session is the server's side of one connection.
type session struct {
	server   *Server
	conn     *smtp.Conn
	loggedIn bool
	next     Message
}

func (s *session) AuthMechanisms() []string { return []string{sasl.Plain, "XOAUTH2"} }

func (s *session) Auth(mechanism string) (sasl.Server, error) {
	if mechanism != sasl.Plain {
		return xoauth2{s}, nil
	}
	return sasl.NewPlainServer(func(_, user, password string) error {
		if o := s.server.options; user != o.User || password != o.Password {
			return smtp.ErrAuthFailed
		}
		s.loggedIn = true
		return nil
	}), nil
}

// xoauth2 checks a bearer token. As Gmail does, it answers a bad one with a challenge before it refuses.
type xoauth2 struct{ *session }

func (x xoauth2) Next(response []byte) (challenge []byte, done bool, err error) {
	if len(response) == 0 {
		return nil, true, smtp.ErrAuthFailed
	}
	o := x.server.options
	token, isUser := strings.CutPrefix(strings.TrimSuffix(string(response), "\x01\x01"), "user="+o.User+"\x01auth=Bearer ")
	if !isUser || o.Token == nil || !o.Token(token) {
		return []byte(`{"status":"401"}`), false, nil
	}
	x.loggedIn = true
	return nil, true, nil
}

func (s *session) Mail(from string, _ *smtp.MailOptions) error {
	if s.server.options.User != "" && !s.loggedIn {
		return &smtp.SMTPError{Code: 530, Message: "Authentication required"}
	}
	_, encrypted := s.conn.TLSConnectionState()
	s.next = Message{From: from, Client: s.conn.Conn().RemoteAddr().String(), Encrypted: encrypted}
	return s.server.intercepted("MAIL", from)
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if code := s.server.recipientRefusal(to); code != 0 {
		return s.refuse(code)
	}
	if err := s.server.intercepted("RCPT", to); err != nil {
		return err
	}
	s.next.To = append(s.next.To, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	if err := s.next.read(r); err != nil {
		return err
	}
	if err := s.server.intercepted("DATA", s.next.Subject); err != nil {
		return err
	}
	if code := s.server.take(s.next); code != 0 {
		return s.refuse(code)
	}
	return nil
}

func (s *session) refuse(code int) error {
	const reason = "Refused for the test"
	if code == 421 {
		// The library has no way to answer and then hang up.
		fmt.Fprintf(s.conn.Conn(), "%d %s\r\n", code, reason)
		s.conn.Conn().Close()
	}
	return &smtp.SMTPError{Code: code, Message: reason}
}

func (s *session) Reset() { s.next = Message{} }

func (*session) Logout() error { return nil }
