package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/mail"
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

// contentTimeout is how long RFC 5321 has a client wait for the answer to a message's content.
// A server that is only slow has the message by then, so giving up sooner would send it twice.
const contentTimeout = 10 * time.Minute

// connect returns a session that is ready for a message, or a *ServerError.
func (s *Server) connect(ctx context.Context) (*session, error) {
	open, err := s.dial(ctx)
	if err == nil {
		return open, nil
	}
	failure := &ServerError{err: fmt.Errorf("connecting to the mail server %s: %w", s, err)}
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		failure.Lasting = reply.Code >= 500
	} else if known, ok := errors.AsType[*ServerError](err); ok {
		failure.Lasting = known.Lasting
	} else if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		failure.Lasting = true
		failure.err = fmt.Errorf("%w; to trust a certificate of its own, add ?ca=FILE to its URL", failure.err)
	}
	return nil, failure
}

func (s *Server) dial(ctx context.Context) (*session, error) {
	dialer := net.Dialer{Timeout: s.timeout}
	conn, err := dialer.DialContext(ctx, "tcp", s.String())
	if err != nil {
		return nil, err
	}
	open := &session{conn: conn, timeout: s.timeout}
	if err := open.withTimeout(ctx, s.timeout, func() error { return open.greet(ctx, s) }); err != nil {
		conn.Close()
		return nil, err
	}
	return open, nil
}

// misconfigured is the error for settings that the server does not fit.
func misconfigured(reason string) error { return &ServerError{Lasting: true, err: errors.New(reason)} }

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

// greet says hello, starts TLS if the server offers it, and logs in if there is a user.
func (c *session) greet(ctx context.Context, s *Server) (err error) {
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
	case !encrypted && s.requireTLS:
		return misconfigured("it does not offer STARTTLS, so its certificate cannot be checked")
	case s.user == "":
		return nil
	case !encrypted && !s.loopback:
		return misconfigured("it does not offer STARTTLS, and Morrow does not log in without it")
	case s.tokens != nil:
		return c.logInWithToken(ctx, s)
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
		return misconfigured("it offers no way to log in with a password (PLAIN, LOGIN or CRAM-MD5)")
	}
	if err := c.client.Auth(auth); err != nil {
		return fmt.Errorf("logging in: %w", err)
	}
	return nil
}

func (c *session) logInWithToken(ctx context.Context, s *Server) error {
	if _, offered := c.client.Extension("AUTH"); !slices.Contains(strings.Fields(strings.ToUpper(offered)), "XOAUTH2") {
		return misconfigured("it does not offer XOAUTH2")
	}
	ctx, cancel := context.WithTimeout(ctx, c.timeout/2)
	defer cancel()
	token, err := s.tokens.token(ctx)
	if err != nil {
		return err
	}
	if err := c.client.Auth(smtp.XOAuth2Auth(s.user, token)); err != nil {
		s.tokens.discard()
		return fmt.Errorf("logging in: %w", err)
	}
	return nil
}

// send delivers one message to the recipients that the server accepts.
func (c *session) send(ctx context.Context, m *encodedMessage) error {
	if len(m.to) == 0 {
		return nil
	}
	// Headers may not hold such an address either, so no recipient can get the message.
	if offered, _ := c.client.Extension("SMTPUTF8"); !offered && !m.ascii() {
		return permanentError{errors.New("an address has letters outside ASCII before its @, and the mail server does not offer SMTPUTF8")}
	}
	c.client.SkipSMTPUTF8(m.ascii())
	delivered := slices.Clone(m.delivered)
	var refusals []refusal
	for left := m.to; len(left) > 0; {
		outcome, err := c.transact(ctx, m, left)
		if err != nil && len(left) == len(m.to) {
			return err
		}
		if err != nil {
			// Not wrapped, since a *ServerError would say that nobody has the message.
			return &PartialError{Delivered: delivered, refused: errors.New(err.Error())}
		}
		delivered = append(delivered, outcome.accepted...)
		refusals = append(refusals, outcome.refusals...)
		left = outcome.left
	}
	switch {
	case len(refusals) == 0:
		return nil
	case len(delivered) == 0:
		return refusedError(refusals...)
	default:
		return &PartialError{Delivered: delivered, refused: refusedError(refusals...)}
	}
}

// An offer is what a server made of some recipients.
type offer struct {
	accepted []string
	refusals []refusal
	// left are those for whom it had no room in this transaction.
	left []*mail.Address
}

// transact hands in the message once, for as many of some recipients as the server takes.
func (c *session) transact(ctx context.Context, m *encodedMessage, to []*mail.Address) (offer, error) {
	if err := c.withTimeout(ctx, c.timeout, func() error { return c.client.Mail(envelope(m.from)) }); err != nil {
		return offer{}, m.failure(atSender, err)
	}
	outcome, err := c.offerRecipients(ctx, m, to)
	if err != nil || len(outcome.accepted) == 0 {
		return outcome, err
	}
	if err := c.withTimeout(ctx, contentTimeout, func() error { return c.write(m.content) }); err != nil {
		return offer{}, m.failure(atContent, err)
	}
	return outcome, nil
}

// failure turns the error of an SMTP command into the message's result.
func (m *encodedMessage) failure(at stage, err error) error {
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		r := refusal{at, "the message", reply}
		return cmp.Or(r.serverError(m.from.Address), refusedError(r))
	}
	err = fmt.Errorf("lost the connection to the mail server: %w", err)
	if at == atSender {
		return &ServerError{err: err}
	}
	return err
}

// offerRecipients sends RCPT for each recipient. The error is for whatever stops the whole message.
func (c *session) offerRecipients(ctx context.Context, m *encodedMessage, to []*mail.Address) (outcome offer, err error) {
	for i, recipient := range to {
		err := c.withTimeout(ctx, c.timeout, func() error { return c.client.Rcpt(envelope(recipient)) })
		switch reply, refused := errors.AsType[*textproto.Error](err); {
		case refused && len(outcome.accepted) > 0 && mayMeanTooMany(reply):
			outcome.left = to[i:]
			return outcome, nil
		case refused:
			r := refusal{atRecipient, recipient.Address, reply}
			if err := r.serverError(m.from.Address); err != nil {
				return offer{}, err
			}
			outcome.refusals = append(outcome.refusals, r)
		case err != nil:
			return offer{}, m.failure(atRecipient, err)
		default:
			outcome.accepted = append(outcome.accepted, recipient.Address)
		}
	}
	return outcome, nil
}

// mayMeanTooMany reports whether a reply has a code for too many recipients: RFC 5321's, or RFC 821's.
// Both can also mean a full mailbox, which shows once that recipient comes first.
func mayMeanTooMany(reply *textproto.Error) bool { return reply.Code == 452 || reply.Code == 552 }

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
