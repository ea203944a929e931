package outbound

import (
	"context"
	"crypto/tls"
	"net"
	"net/http/httptrace"
	"sync"
	"sync/atomic"

	"golang.org/x/net/http2"
)

// The transport sends a request again by itself when a connection fails, and takes an
// Idempotency-Key for leave to do so even if the server has read it. What follows allows that
// only where the server is known not to have acted on the request:
//
//   - over HTTP/1, if the connection was closed before the request was written to it;
//   - over HTTP/2, if the server has said so, with GOAWAY or REFUSED_STREAM.

// A watchedConn notes that nothing more can be sent on it.
type watchedConn struct {
	net.Conn
	closed atomic.Bool
}

func (c *watchedConn) Close() error {
	c.closed.Store(true)
	return c.Conn.Close()
}

// useHTTP2 switches HTTP/2 on, and counts the one error after which it would repeat a request that the
// server may have acted on. net/http's own HTTP/2 tells no one of that.
//
//nolint:staticcheck // HTTP2Config.CountError, which replaces these, is not told of a reset stream.
func (c *Client) useHTTP2() {
	transport, err := http2.ConfigureTransports(c.transport)
	if err != nil {
		panic(err) // Only a transport that has HTTP/2 already gives one.
	}
	transport.CountError = func(kind string) {
		if kind == "recv_rststream_PROTOCOL_ERROR" {
			c.protocolErrors.Add(1)
		}
	}
}

// A sending follows one request through the transport.
type sending struct {
	client *Client
	cancel context.CancelCauseFunc

	mu sync.Mutex
	// conn is nil until the request has had a connection.
	conn  *watchedConn
	http2 bool
	// sent is set once the request may have reached the server on conn.
	sent bool
	// protocolErrors is the client's count from before it was sent.
	protocolErrors int64
	// stopped is set once the transport has tried to repeat it, and must not.
	stopped bool
}

// sendOnce returns a context for one request, which ends if the transport is about to repeat it.
// finish releases the context, and marks the request's error if it never had a connection.
func (c *Client) sendOnce(ctx context.Context) (_ context.Context, finish func(error) error) {
	s := &sending{client: c}
	ctx, s.cancel = context.WithCancelCause(ctx)
	trace := &httptrace.ClientTrace{GetConn: s.getConn, GotConn: s.gotConn, WroteHeaders: s.wroteHeaders}
	return httptrace.WithClientTrace(ctx, trace), s.finish
}

func (s *sending) finish(err error) error {
	s.cancel(nil)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil && s.conn == nil {
		return notSentError{err}
	}
	return err
}

func (s *sending) getConn(string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopIfSent()
}

func (s *sending) stopIfSent() {
	switch {
	case !s.sent:
	case !s.http2:
		s.stopped = true
		s.cancel(errHungUp)
	// The count does not say whose stream it was, so any such error is taken for this request's.
	case s.client.protocolErrors.Load() != s.protocolErrors:
		s.stopped = true
		s.cancel(errBrokeOff)
	}
}

func (s *sending) gotConn(info httptrace.GotConnInfo) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopIfSent()
	conn := info.Conn
	s.http2 = false
	if secure, ok := conn.(*tls.Conn); ok {
		s.http2 = secure.ConnectionState().NegotiatedProtocol == http2.NextProtoTLS
		conn = secure.NetConn()
	}
	s.conn = conn.(*watchedConn) // The client dials no other kind.
	s.sent = false
	s.protocolErrors = s.client.protocolErrors.Load()
	// HTTP/1 writes a request before it looks at the context.
	if s.stopped && !s.http2 {
		_ = conn.Close()
	}
}

// wroteHeaders is called when the headers are in the connection's buffer, and may be flushed.
func (s *sending) wroteHeaders() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sent = s.sent || s.http2 || !s.conn.closed.Load()
}
