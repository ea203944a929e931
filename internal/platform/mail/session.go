package mail

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/textproto"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/wneessen/go-mail/smtp"
)

// A session is one connection to a server. It uses the library's low-level SMTP client,
// because the high-level client drops a message for everybody when a single recipient is
// refused, and heeds a context only while dialling.
type session struct {
	conn    net.Conn
	client  *smtp.Client
	timeout time.Duration
}

var errTimeout = errors.New("the mail server did not answer in time")

func (s *Server) connect(ctx context.Context) (*session, error) {
	dialer := net.Dialer{Timeout: s.timeout}
	conn, err := dialer.DialContext(ctx, "tcp", s.String())
	if err != nil {
		return nil, fmt.Errorf("connecting to the mail server %s: %w", s, err)
	}
	open := &session{conn: conn, timeout: s.timeout}
	if err := open.withTimeout(ctx, s.timeout, func() error { return open.greet(s) }); err != nil {
		conn.Close()
		return nil, fmt.Errorf("connecting to the mail server %s: %w", s, err)
	}
	return open, nil
}

// withTimeout runs commands, and closes the connection to interrupt them if ctx ends or time
// runs out.
func (c *session) withTimeout(ctx context.Context, limit time.Duration, commands func() error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errTimeout)
	defer cancel()
	stop := context.AfterFunc(ctx, func() { c.conn.Close() })
	defer stop()
	err := commands()
	if errors.Is(err, net.ErrClosed) && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// greet says hello, starts TLS if the server offers it, and logs in if there is a password.
func (c *session) greet(s *Server) (err error) {
	conn := c.conn
	encrypted := s.implicitTLS
	if encrypted {
		conn = tls.Client(conn, s.tls)
	}
	if c.client, err = smtp.NewClient(conn, s.host); err != nil {
		return err
	}
	name, _ := os.Hostname() // Any name will do when the machine has none.
	if err := c.client.Hello(greeting(name, c.conn.LocalAddr())); err != nil {
		return err
	}
	if offered, _ := c.client.Extension("STARTTLS"); offered && !encrypted {
		if err := c.client.StartTLS(s.tls); err != nil {
			return err
		}
		encrypted = true
	}
	switch {
	case s.password == "":
		return nil
	case !encrypted && !s.loopback:
		return errors.New("it does not offer STARTTLS, and the password is not sent without it")
	default:
		return c.logIn(s)
	}
}

// greeting is what this machine calls itself: its full name or else, as RFC 5321 asks, its address.
// Servers may refuse a bare name, such as a container has.
func greeting(name string, local net.Addr) string {
	if strings.Contains(name, ".") && isDotted(name) && !strings.ContainsAny(name, "_+") {
		return name
	}
	end, _ := netip.ParseAddrPort(local.String()) // It is one end of a TCP connection.
	if address := end.Addr().Unmap().WithZone(""); address.Is4() {
		return "[" + address.String() + "]"
	}
	return "[IPv6:" + end.Addr().WithZone("").String() + "]"
}

func (c *session) logIn(s *Server) error {
	const encryptionChecked = true
	var auth smtp.Auth
	_, offered := c.client.Extension("AUTH")
	switch methods := strings.Fields(strings.ToUpper(offered)); {
	case slices.Contains(methods, "PLAIN"):
		auth = smtp.PlainAuth("", s.user, s.password, s.host, encryptionChecked)
	case slices.Contains(methods, "LOGIN"):
		auth = smtp.LoginAuth(s.user, s.password, s.host, encryptionChecked)
	case slices.Contains(methods, "CRAM-MD5"):
		auth = smtp.CRAMMD5Auth(s.user, s.password)
	default:
		return errors.New("it offers no way to log in with a password (PLAIN, LOGIN or CRAM-MD5)")
	}
	if err := c.client.Auth(auth); err != nil {
		return fmt.Errorf("logging in: %w", err)
	}
	return nil
}

// send delivers one message to the recipients that the server accepts.
func (c *session) send(ctx context.Context, m *encodedMessage) error {
	if len(m.to) == 0 {
		return nil
	}
	return c.withTimeout(ctx, c.timeout, func() error {
		// Headers may not hold such an address either, so no recipient can get the message.
		if offered, _ := c.client.Extension("SMTPUTF8"); !offered && !m.ascii() {
			return permanentError{errors.New("an address has letters outside ASCII before its @, and the mail server does not offer SMTPUTF8")}
		}
		c.client.SkipSMTPUTF8(m.ascii())
		if err := c.client.Mail(envelope(m.from)); err != nil {
			return sendError("the sender "+m.from.Address, err)
		}
		accepted, refusals, err := c.offerRecipients(m)
		if err == nil && len(accepted) > 0 {
			err = c.write(m.content)
		}
		switch {
		case err != nil:
			return sendError("the message", err)
		case len(refusals) == 0:
			return nil
		case len(accepted)+len(m.delivered) == 0:
			return refusedError(refusals...)
		default:
			return &PartialError{Delivered: slices.Concat(m.delivered, accepted), refused: refusedError(refusals...)}
		}
	})
}

// offerRecipients sends RCPT for each recipient. The error is for a lost connection.
func (c *session) offerRecipients(m *encodedMessage) (accepted []string, refusals []refusal, err error) {
	for _, recipient := range m.to {
		err := c.client.Rcpt(envelope(recipient))
		switch reply, refused := errors.AsType[*textproto.Error](err); {
		case refused:
			// RFC 821 gave this code for too many recipients, and the rest can follow later.
			if reply.Code == 552 && len(accepted) > 0 {
				reply.Code = 452
			}
			refusals = append(refusals, refusal{recipient.Address, reply})
		case err != nil:
			return nil, nil, err
		default:
			accepted = append(accepted, recipient.Address)
		}
	}
	return accepted, refusals, nil
}

func (c *session) write(content []byte) error {
	w, err := c.client.Data()
	if err != nil {
		return err
	}
	if _, err := w.Write(content); err != nil {
		return err
	}
	return w.Close()
}

// reset clears a failed message away. If the connection cannot go on, it closes it and reports false.
func (c *session) reset(ctx context.Context) bool {
	if c.withTimeout(ctx, c.timeout, c.client.Reset) != nil {
		c.conn.Close()
		return false
	}
	return true
}

// quit ends the session politely. Its error is ignored, since every result is known by now.
func (c *session) quit(ctx context.Context) {
	_ = c.withTimeout(ctx, min(c.timeout, 2*time.Second), c.client.Quit)
	c.conn.Close()
}
