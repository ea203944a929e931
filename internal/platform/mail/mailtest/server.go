// Package mailtest runs a real SMTP server inside a test. It listens on loopback,
// keeps what it accepts, and passes nothing on.
package mailtest

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
)

// Options say what a server demands of its clients. The zero Options demand nothing.
type Options struct {
	// User and Password, if set, are required, and are part of the server's URL.
	User, Password string
	// Token, if it is not nil, has User log in with XOAUTH2, and says whether an access token is good.
	Token func(string) bool
	// StartTLS offers STARTTLS. ImplicitTLS speaks TLS from the first byte.
	StartTLS, ImplicitTLS bool
}

// A Server lives until its test ends. It is safe for concurrent use.
type Server struct {
	// URL is for mail.ParseURL and --smtp.
	URL string
	// Roots trusts the server's certificate, if it has one.
	Roots *x509.CertPool
	// Certificate is that certificate, as PEM.
	Certificate []byte

	options Options

	mu       sync.Mutex
	messages []Message
	// arrival is closed, and replaced, whenever messages grows.
	arrival           chan struct{}
	refusals          []int
	refusedRecipients map[string]int
	intercept         func(Command) string
}

// A Command is a step of handing in a message.
type Command struct {
	// Verb is MAIL, RCPT or DATA. Argument is the sender, the recipient or the subject.
	Verb, Argument string
}

// Intercept has f called before each command is answered, which it can delay. If it
// returns a reply, such as "550 5.1.1 No such user", the command is refused with that.
func (s *Server) Intercept(f func(Command) (reply string)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = f
}

func (s *Server) intercepted(verb, argument string) error {
	s.mu.Lock()
	intercept := s.intercept
	s.mu.Unlock()
	if intercept == nil {
		return nil
	}
	number, text, _ := strings.Cut(intercept(Command{verb, argument}), " ")
	code, _ := strconv.Atoi(number)
	if code == 0 {
		return nil
	}
	return &smtp.SMTPError{Code: code, EnhancedCode: smtp.NoEnhancedCode, Message: text}
}

// Start starts a server that takes mail from anybody.
func Start(t testing.TB) *Server {
	t.Helper()
	return StartWith(t, Options{})
}

// StartWith starts a server with the given options.
func StartWith(t testing.TB, o Options) *Server {
	t.Helper()
	s := &Server{options: o, arrival: make(chan struct{}), refusedRecipients: map[string]int{}}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		return &session{server: s, conn: conn}, nil
	}))
	server.Domain = "localhost"
	server.AllowInsecureAuth = true
	server.EnableSMTPUTF8 = true
	server.ErrorLog = log.New(io.Discard, "", 0)
	if o.StartTLS || o.ImplicitTLS {
		server.TLSConfig, s.Roots = selfSigned(t)
		s.Certificate = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.TLSConfig.Certificates[0].Certificate[0]})
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := url.URL{Scheme: "smtp", Host: listener.Addr().String(), RawQuery: "from=morrow@example.com"}
	if o.ImplicitTLS {
		address.Scheme = "smtps"
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	if o.User != "" {
		address.User = url.UserPassword(o.User, o.Password)
	}
	if o.Token != nil {
		address.User = url.User(o.User)
	}
	s.URL = address.String()

	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) }) // It ends when the listener is closed.
	t.Cleanup(func() {
		// The server knows of the listener only once Serve has begun.
		listener.Close()
		serving.Wait()
		server.Close()
	})
	return s
}

// Messages returns what has been accepted so far, oldest first.
func (s *Server) Messages() []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.messages)
}

// Wait returns all the messages as soon as there are at least n. It fails the
// test rather than hang if they do not come.
func (s *Server) Wait(t testing.TB, n int) []Message {
	t.Helper()
	for {
		s.mu.Lock()
		count, arrival := len(s.messages), s.arrival
		s.mu.Unlock()
		if count >= n {
			return s.Messages()
		}
		select {
		case <-arrival:
		case <-time.After(time.Minute):
			t.Fatalf("the mail server has %d messages, and waited a minute for more; want %d", count, n)
		}
	}
}

// Refuse answers the next n messages with the given SMTP code, after any refusals
// already asked for. With 421 it also hangs up, as real servers do.
func (s *Server) Refuse(n, code int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusals = append(s.refusals, slices.Repeat([]int{code}, n)...)
}

// RefuseRecipient answers a bare address with the given code from now on. Zero accepts it again.
func (s *Server) RefuseRecipient(address string, code int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusedRecipients[address] = code
}

func (s *Server) recipientRefusal(address string) (code int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.refusedRecipients[address]
}

// take keeps m and returns zero, or returns the code to refuse it with.
func (s *Server) take(m Message) (code int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.refusals) > 0 {
		code = s.refusals[0]
		s.refusals = s.refusals[1:]
		return code
	}
	s.messages = append(s.messages, m)
	close(s.arrival)
	s.arrival = make(chan struct{})
	return 0
}
