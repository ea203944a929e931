package outbound

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"time"
)

// Permanent reports whether making the call again is pointless: the request is
// invalid, its address is refused, or the answer is too large.
func Permanent(err error) bool {
	_, ok := errors.AsType[permanentError](err)
	return ok
}

type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

var (
	errTooLarge error = permanentError{errors.New("the answer is larger than 1 MB")}
	// errBatchTooLarge is not permanent, since the calls may come in less company next time.
	errBatchTooLarge = errors.New("the answer to the batch is larger than 16 MB; lower batch")
)

var (
	errHungUp   = errors.New("the server hung up before its answer was complete")
	errBrokeOff = errors.New("the server broke off, or its answer is not valid HTTP")
)

// NotSent reports whether a call failed before it had a connection, so that no server has seen it.
func NotSent(err error) bool {
	_, ok := errors.AsType[notSentError](err)
	return ok
}

type notSentError struct{ error }

func (e notSentError) Unwrap() error { return e.error }

// TimedOut reports whether a call failed because it took longer than its Timeout.
func TimedOut(err error) bool {
	_, ok := errors.AsType[timeoutError](err)
	return ok
}

type timeoutError time.Duration

func (e timeoutError) Error() string { return "timed out after " + time.Duration(e).String() }

// safeError passes on only the kinds of error that are known to be safe to show. The others
// may quote what the server sent, which can be an echo of the request.
func safeError(ctx context.Context, err error) error {
	if permanent, ok := errors.AsType[permanentError](err); ok {
		return permanent
	}
	if errors.Is(err, errBatchTooLarge) {
		return err
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return network.Err
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return certificate
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return errors.New("the server does not speak TLS; its URL may need http:// in place of https://")
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errHungUp
	}
	return errBrokeOff
}
