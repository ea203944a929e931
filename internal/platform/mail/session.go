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

// A session is one connection to a server. It drives the library's SMTP client
// itself, because the one above it drops a message for everybody when a single
// recipient is refused, and heeds a context only while dialling.
type session struct {
	conn    net.Conn
	client  *smtp.Client
	timeout time.Duration
}

var errSilent = errors.New("the mail server did not answer in time")

func (s *Server) connect(ctx context.Context) (*session, error) {
	conn, err := (&net.Dialer{Timeout: s.timeout}).DialContext(ctx, "tcp", s.String())
	if err == nil {
		open := &session{conn: conn, timeout: s.timeout}
		if err = open.within(ctx, s.timeout, func() error { return open.greet(s) }); err == nil {
			return open, nil
		}
		conn.Close()
	}
	return nil, fmt.Errorf("connecting to the mail server %s: %w", s, err)
}

// within runs talk, and cuts the connection under it if ctx ends or time runs out.
func (c *session) within(ctx context.Context, limit time.Duration, talk func() error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errSilent)
	defer cancel()
	stop := context.AfterFunc(ctx, func() { c.conn.Close() })
	defer stop()
	err := talk()
	if errors.Is(err, net.ErrClosed) && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (c *session) greet(s *Server) (err error) {
	conn, encrypted := c.conn, s.implicitTLS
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

func (c *session) send(ctx context.Context, l *letter) error {
	if len(l.to) == 0 {
		return nil
	}
	return c.within(ctx, c.timeout, func() error {
		// Headers may not hold such an address either, so nobody can have the letter.
		if offered, _ := c.client.Extension("SMTPUTF8"); !offered && !l.ascii() {
			return permanentError{errors.New("an address has letters outside ASCII before its @, and the mail server does not offer SMTPUTF8")}
		}
		c.client.SkipSMTPUTF8(l.ascii())
		if err := c.client.Mail(envelope(l.from)); err != nil {
			return explain("the sender "+l.from.Address, err)
		}
		accepted, refusals, err := c.offerRecipients(l)
		if err == nil && len(accepted) > 0 {
			err = c.write(l.content)
		}
		switch {
		case err != nil:
			return explain("the message", err)
		case len(refusals) == 0:
			return nil
		case len(accepted)+len(l.delivered) == 0:
			return refusedError(refusals...)
		default:
			return &PartialError{Delivered: slices.Concat(l.delivered, accepted), refused: refusedError(refusals...)}
		}
	})
}

func (c *session) offerRecipients(l *letter) (accepted []string, refusals []refusal, err error) {
	for _, recipient := range l.to {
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
	if c.within(ctx, c.timeout, c.client.Reset) != nil {
		c.conn.Close()
		return false
	}
	return true
}

// quit is only good manners: every result is known by now.
func (c *session) quit(ctx context.Context) {
	_ = c.within(ctx, min(c.timeout, 2*time.Second), c.client.Quit)
	c.conn.Close()
}
