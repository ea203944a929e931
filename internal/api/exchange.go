package api

import (
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/clock"
)

// An exchange is a request's body and its response, with a limit on how long the
// client may keep either waiting. An import holds the write lock meanwhile and an
// export a snapshot, but either can rightly take an hour, so one deadline for the
// whole request would not do.
type exchange struct {
	http.ResponseWriter
	io.Closer
	body     io.Reader
	control  *http.ResponseController
	patience time.Duration
	// credit is the patience that is left. Waiting spends it, and bytes earn it back.
	credit time.Duration
	// ended is why there is no more body, once there is none.
	ended    error
	answered bool
	status   int
}

// perByte is the credit that a byte earns: a client slower than 10 kB a second runs out.
const perByte = 100 * time.Microsecond

func newExchange(w http.ResponseWriter, r *http.Request, patience time.Duration) *exchange {
	x := &exchange{ResponseWriter: w, Closer: r.Body, body: r.Body, control: http.NewResponseController(w), patience: patience, credit: patience}
	if r.Body == nil || r.Body == http.NoBody {
		x.Closer, x.ended = http.NoBody, io.EOF
	}
	return x
}

// Read fails with a Problem, so that no parser can take a broken upload for a short file.
func (x *exchange) Read(b []byte) (n int, err error) {
	if x.ended != nil {
		return 0, x.ended
	}
	switch n, err = x.pace(x.control.SetReadDeadline, x.body.Read, b); {
	case err == nil, errors.Is(err, io.EOF):
		x.ended = err
	case errors.Is(err, os.ErrDeadlineExceeded):
		x.ended = refusal(http.StatusRequestTimeout, "the upload stalled for %v, and nothing was changed", x.patience)
	default:
		x.ended = refusal(http.StatusBadRequest, "the upload broke off, and nothing was changed: %v", err)
	}
	return n, x.ended
}

func (x *exchange) WriteHeader(status int) {
	x.answered, x.status, x.credit = true, status, x.patience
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
	// In pieces, so that a large answer earns credit as it goes.
	const piece = 64 << 10
	for done := 0; ; {
		n, err := x.pace(x.control.SetWriteDeadline, x.ResponseWriter.Write, b[done:min(done+piece, len(b))])
		if done += n; err != nil || done == len(b) {
			return done, err
		}
	}
}

// Unwrap is for http.ResponseController.
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

// pace transfers within the credit. Only a call from inside the process has no
// deadlines to set, and it is free to wait for a pager.
func (x *exchange) pace(setDeadline func(time.Time) error, transfer func([]byte) (int, error), b []byte) (int, error) {
	waited := clock.Stopwatch()
	_ = setDeadline(clock.System{}.Now().Add(x.credit))
	n, err := transfer(b)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		_ = setDeadline(time.Time{})
	}
	x.credit = min(x.credit-waited()+time.Duration(n)*perByte, x.patience)
	return n, err
}

// finish bounds what net/http still sends and reads once the handler has returned.
func (x *exchange) finish() {
	now := clock.System{}.Now()
	_ = x.control.SetWriteDeadline(now.Add(x.patience))
	if x.ended == nil {
		_ = x.control.SetReadDeadline(now.Add(time.Second))
	}
}
