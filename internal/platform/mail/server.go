package mail

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"
	"sync"
	"time"
)

// A Server is where mail is handed in. It is safe for concurrent use.
type Server struct {
	host, port     string
	user, password string
	// tokens is nil unless it logs in with OAuth.
	tokens *tokenSource
	// sender is for messages without one. It may be "".
	sender  string
	warning string
	// implicitTLS is TLS from the first byte, as against STARTTLS.
	implicitTLS bool
	requireTLS  bool
	loopback    bool
	tls         *tls.Config
	// timeout bounds connecting, and then each message's envelope.
	timeout time.Duration

	mu   sync.Mutex
	idle []*session
}

// String returns the host and port, which are safe to log.
func (s *Server) String() string { return net.JoinHostPort(s.host, s.port) }

// Warning says what its URL lacks, or is "".
func (s *Server) Warning() string { return s.warning }

// Send hands a message in, over an idle connection or a new one. It returns nil if the server took
// it for all its recipients. If it took it for only some, they get it, and the error is a *PartialError.
func (s *Server) Send(ctx context.Context, m Message) error {
	if strings.TrimSpace(m.From) == "" && s.sender == "" {
		return &ServerError{Scope: SameSender, Lasting: true, err: errors.New("there is no sender: add ?from=ADDRESS to the mail server's URL")}
	}
	encoded, err := m.compose(s.sender)
	if err != nil {
		return permanentError{err}
	}
	if idle := s.takeIdle(); idle != nil {
		// Servers end a connection that has been idle, or has carried enough, or whose login has expired.
		err := s.sendOver(ctx, idle, encoded)
		if refused, ok := errors.AsType[*ServerError](err); !ok || refused.Scope != AllMessages {
			return err
		}
	}
	open, err := s.connect(ctx)
	if err != nil {
		return err
	}
	return s.sendOver(ctx, open, encoded)
}

// sendOver keeps the connection for the next message, if it can go on.
func (s *Server) sendOver(ctx context.Context, open *session, m *encodedMessage) error {
	err := open.send(ctx, m)
	if refused, ok := errors.AsType[*ServerError](err); ok && refused.Scope == AllMessages {
		open.quit(ctx)
	} else if err == nil || open.reset(ctx) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.idle = append(s.idle, open)
	}
	return err
}

func (s *Server) takeIdle() *session {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		return nil
	}
	open := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return open
}

// CloseIdle ends the connections that are not in use.
func (s *Server) CloseIdle(ctx context.Context) {
	var closing sync.WaitGroup
	for open := s.takeIdle(); open != nil; open = s.takeIdle() {
		closing.Go(func() { open.quit(ctx) })
	}
	closing.Wait()
}
