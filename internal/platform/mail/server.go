package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// A Server is where mail is handed in. It is safe for concurrent use.
type Server struct {
	host, port     string
	user, password string
	sender         string
	// implicitTLS is TLS from the first byte, as against STARTTLS.
	implicitTLS bool
	loopback    bool
	tls         *tls.Config
	// timeout bounds connecting, and then each message.
	timeout time.Duration
}

// ParseURL reads smtp://[user:password@]host[:port][?from=ADDRESS], or the same
// with smtps for TLS from the first byte. With smtp, STARTTLS is used when it is
// offered, and required for a password unless the host is this machine.
//
// The port defaults to 465 for smtps, to 587 with a user, and else to 25. The
// sender defaults to the user, if that is an address, and else to morrow@localhost.
func ParseURL(raw string) (*Server, error) {
	// No error quotes any part of the URL: a stray "/" or "?" in a password moves
	// the rest of it to some other part.
	u, err := url.Parse(raw)
	if err != nil || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" || u.Fragment != "" {
		return nil, errors.New("the mail server's URL must look like smtp://user:password@host:587, with any / ? # or % in the password percent-encoded")
	}
	s := &Server{host: u.Hostname(), user: u.User.Username(), implicitTLS: u.Scheme == "smtps", timeout: time.Minute}
	s.password, _ = u.User.Password()
	switch {
	case u.Scheme != "smtp" && u.Scheme != "smtps":
		return nil, errors.New("the mail server's URL must start with smtp:// or smtps://")
	case (s.user == "") != (s.password == ""):
		return nil, errors.New("the mail server's URL must have both a user and a password, or neither")
	}
	s.port = cmp.Or(u.Port(), s.defaultPort())
	if port, err := strconv.ParseUint(s.port, 10, 16); err != nil || port == 0 {
		return nil, errors.New("the mail server's port must be from 1 to 65535")
	}
	if s.sender, err = parseSender(u.RawQuery, s.user); err != nil {
		return nil, err
	}
	s.loopback = strings.EqualFold(s.host, "localhost") || net.ParseIP(s.host).IsLoopback()
	s.tls = &tls.Config{
		ServerName: s.host,
		// A relay on this machine rarely has a certificate for "localhost", and
		// would be trusted with no TLS at all.
		InsecureSkipVerify: s.loopback && !s.implicitTLS,
	}
	return s, nil
}

func (s *Server) defaultPort() string {
	switch {
	case s.implicitTLS:
		return "465"
	case s.user != "":
		return "587"
	default:
		return "25"
	}
}

func parseSender(query, user string) (string, error) {
	if query == "" {
		if isPlain(user) {
			return user, nil
		}
		return "morrow@localhost", nil
	}
	given, ok := strings.CutPrefix(query, "from=")
	if !ok || strings.Contains(given, "&") {
		return "", errors.New("the only option in the mail server's URL is ?from=ADDRESS")
	}
	// A "+" is a space when a program wrote the URL, and itself when a person did.
	for _, unescape := range []func(string) (string, error){url.QueryUnescape, url.PathUnescape} {
		sender, err := unescape(given)
		if list, _ := Addresses(sender); err == nil && len(list) == 1 {
			return list[0], nil
		}
	}
	return "", errors.New("?from= in the mail server's URL must be one email address")
}

// String returns the host and port, which are safe to log.
func (s *Server) String() string { return net.JoinHostPort(s.host, s.port) }

// Send hands the messages in over one connection, which it replaces if it breaks.
// It returns a result for each: nil if the server took it for all its recipients.
// If it took it for only some, they get it, and the result is a *PartialError.
func (s *Server) Send(ctx context.Context, messages []Message) []error {
	var (
		results = make([]error, len(messages))
		open    *session
		// down is set once the server is out of reach, so that the messages
		// which remain do not each wait to find that out.
		down error
	)
	for i := range messages {
		encoded, err := messages[i].compose(s.sender)
		if err != nil {
			results[i] = permanentError{err}
			continue
		}
		down = cmp.Or(down, ctx.Err())
		if open == nil && down == nil {
			open, down = s.connect(ctx)
		}
		if down != nil {
			results[i] = down
			continue
		}
		results[i] = open.send(ctx, encoded)
		if errors.Is(results[i], errTimeout) {
			down = results[i]
		}
		if results[i] != nil && !open.reset(ctx) {
			open = nil
		}
	}
	if open != nil {
		open.quit(ctx)
	}
	return results
}
