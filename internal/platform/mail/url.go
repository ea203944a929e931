package mail

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

var urlOptions = []string{"from", "ca", "oauth_token_url", "oauth_client_id", "oauth_client_secret", "oauth_refresh_token", "oauth_scope"}

// ParseURL reads smtp://[user:password@]host[:port][?options], or the same with smtps
// for TLS from the first byte. With smtp, STARTTLS is used when it is offered. It is
// required with the option ca, and for logging in unless the host is this machine.
//
// The port defaults to 465 for smtps, to 587 with a user, and else to 25.
func ParseURL(raw string) (*Server, error) {
	// No error quotes any part of the URL: a stray "/" or "?" in a password moves
	// the rest of it to some other part.
	u, err := url.Parse(raw)
	if err != nil || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" || u.Fragment != "" {
		return nil, errors.New("the mail server's URL must look like smtp://user:password@host:587, with any / ? # or % in the password percent-encoded")
	}
	if u.Scheme != "smtp" && u.Scheme != "smtps" {
		return nil, errors.New("the mail server's URL must start with smtp:// or smtps://")
	}
	options, err := parseOptions(u.RawQuery)
	if err != nil {
		return nil, err
	}
	s := &Server{host: u.Hostname(), loopback: isLoopback(u.Hostname()), implicitTLS: u.Scheme == "smtps", timeout: time.Minute}
	if err := s.setLogin(u.User, options); err != nil {
		return nil, err
	}
	s.port = cmp.Or(u.Port(), s.defaultPort())
	if port, err := strconv.ParseUint(s.port, 10, 16); err != nil || port == 0 {
		return nil, errors.New("the mail server's port must be from 1 to 65535")
	}
	machine, _ := os.Hostname() // Without a name there is no default sender.
	if err := cmp.Or(s.setSender(options["from"], machine), s.setTLS(options["ca"])); err != nil {
		return nil, err
	}
	return s, nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// parseOptions leaves a "+" as it is, since secrets and addresses have them.
func parseOptions(query string) (map[string]string, error) {
	options := map[string]string{}
	for option := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
		name, escaped, _ := strings.Cut(option, "=")
		if !slices.Contains(urlOptions, name) {
			return nil, errors.New("the only options in the mail server's URL are " + strings.Join(urlOptions, ", "))
		}
		text, err := url.PathUnescape(escaped)
		if err != nil || text == "" || options[name] != "" {
			return nil, errors.New(name + " in the mail server's URL must have one value, with any % or & in it percent-encoded")
		}
		// A "+" is a space when a program wrote the URL, and itself when a person did.
		if spaced, _ := url.QueryUnescape(escaped); name == "oauth_scope" || name == "from" && isOneAddress(spaced) {
			text = spaced
		}
		options[name] = text
	}
	return options, nil
}

func isOneAddress(text string) bool {
	list, _ := Addresses(text)
	return len(list) == 1
}

func (s *Server) setLogin(user *url.Userinfo, options map[string]string) (err error) {
	s.user = user.Username()
	s.password, _ = user.Password()
	s.tokens, err = newTokenSource(options)
	switch {
	case err != nil:
		return err
	case s.tokens != nil && (s.user == "" || s.password != ""):
		return errors.New("with OAuth, the mail server's URL must have a user and no password")
	case s.tokens == nil && (s.user == "") != (s.password == ""):
		return errors.New("the mail server's URL must have both a user and a password, or neither")
	default:
		return nil
	}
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

// setSender picks the default sender. Only a server on this machine gets one that nobody gave:
// it knows the machine's name, and takes the email of cron and other programs under it too.
func (s *Server) setSender(given, machine string) error {
	switch {
	case given != "" && !isOneAddress(given):
		return errors.New("?from= in the mail server's URL must be one email address")
	case given != "":
		s.sender = given
	case isPlain(s.user):
		s.sender = s.user
	case s.loopback && isDotted(machine) && !strings.HasPrefix(strings.ToLower(machine), "localhost"):
		s.sender = "morrow@" + machine
		s.warning = "Email without a from is sent as " + s.sender + ". To choose the sender, add ?from=ADDRESS to the mail server's URL."
	default:
		s.warning = "Email without a from is held, since it has no sender. Add ?from=ADDRESS to the mail server's URL."
	}
	return nil
}

func (s *Server) setTLS(ca string) (err error) {
	if ca != "" {
		s.requireTLS = true
		s.tls, err = trusting(ca, s.host)
		return err
	}
	// A relay on this machine rarely has a certificate for "localhost", and would be trusted with no TLS at all.
	s.tls = &tls.Config{ServerName: s.host, InsecureSkipVerify: s.loopback && !s.implicitTLS}
	return nil
}
