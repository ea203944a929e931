package api

import (
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/clock"
)

// An exchange wraps a request's body and its response, and limits how long the client may keep either
// waiting. A stalled import would hold the write lock, and a stalled export a snapshot. Either can
// rightly take an hour, so the limit is on stalling and not on the whole request.
type exchange struct {
	http.ResponseWriter
	io.Closer
	body    io.Reader
	control *http.ResponseController
	timeout time.Duration
	// credit is how much of the timeout is left. Waiting spends it, and bytes earn it back.
	credit time.Duration
	// ended is nil until the body ends, and then io.EOF or the failure.
	ended    error
	answered bool
	status   int
}

// perByte is the credit that a byte earns: a client slower than 10 kB a second runs out.
const perByte = 100 * time.Microsecond

func newExchange(w http.ResponseWriter, r *http.Request, timeout time.Duration) *exchange {
	x := &exchange{
		ResponseWriter: w,
		Closer:         r.Body,
		body:           r.Body,
		control:        http.NewResponseController(w),
		timeout:        timeout,
		credit:         timeout,
	}
	if r.Body == nil || r.Body == http.NoBody {
		x.Closer = http.NoBody
		x.ended = io.EOF
	}
	return x
}

// Read fails with a Problem, so that no parser can take a broken upload for a short file.
func (x *exchange) Read(b []byte) (n int, err error) {
	if x.ended != nil {
		return 0, x.ended
	}
	n, err = x.timedTransfer(x.control.SetReadDeadline, x.body.Read, b)
	switch {
	case err == nil, errors.Is(err, io.EOF):
		x.ended = err
	case errors.Is(err, os.ErrDeadlineExceeded):
		x.ended = newProblem(http.StatusRequestTimeout, "the upload stalled for %v, and nothing was changed", x.timeout)
	default:
		x.ended = newProblem(http.StatusBadRequest, "the upload broke off, and nothing was changed: %v", err)
	}
	return n, x.ended
}

func (x *exchange) WriteHeader(status int) {
	x.answered = true
	x.status = status
	x.credit = x.timeout
	if x.ended == nil {
		// Otherwise net/http waits for the rest of the body before it answers.
		_ = x.control.EnableFullDuplex()
		x.Header().Set("Connection", "close")
	}
	x.ResponseWriter.WriteHeader(status)
}

func (x *exchange) Write(b []byte) (int, error) {
	if !x.answered {
		x.WriteHeader(http.StatusOK)
	}
	// Write in pieces, so that a large answer earns credit as it goes.
	const piece = 64 << 10
	for done := 0; ; {
		n, err := x.timedTransfer(x.control.SetWriteDeadline, x.ResponseWriter.Write, b[done:min(done+piece, len(b))])
		done += n
		if err != nil || done == len(b) {
			return done, err
		}
	}
}

// Unwrap is for http.ResponseController.
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

// timedTransfer does one read or write with the remaining credit as its deadline. Setting a deadline
// fails only for an in-process call, which is free to wait, as for a pager.
func (x *exchange) timedTransfer(setDeadline func(time.Time) error, transfer func([]byte) (int, error), b []byte) (int, error) {
	waited := clock.Stopwatch()
	_ = setDeadline(clock.System{}.Now().Add(x.credit))
	n, err := transfer(b)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		_ = setDeadline(time.Time{})
	}
	x.credit = min(x.credit-waited()+time.Duration(n)*perByte, x.timeout)
	return n, err
}

// finish bounds what net/http still sends and reads once the handler has returned.
func (x *exchange) finish() {
	now := clock.System{}.Now()
	_ = x.control.SetWriteDeadline(now.Add(x.timeout))
	if x.ended == nil {
		_ = x.control.SetReadDeadline(now.Add(time.Second))
	}
}
