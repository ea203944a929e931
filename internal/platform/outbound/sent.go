package outbound

import (
	"context"
	"errors"
	"net/http/httptrace"
	"sync/atomic"
)

// NotSent reports whether a call failed before it had a connection, so that no server has seen it.
func NotSent(err error) bool {
	_, ok := errors.AsType[notSentError](err)
	return ok
}

type notSentError struct{ error }

func (e notSentError) Unwrap() error { return e.error }

// watchConnection returns a context for a request, and a function that marks its error if it never had a connection.
func watchConnection(ctx context.Context) (_ context.Context, mark func(error) error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	return httptrace.WithClientTrace(ctx, trace), func(err error) error {
		if err == nil || connected.Load() {
			return err
		}
		return notSentError{err}
	}
}
