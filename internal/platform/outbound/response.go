package outbound

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// A Response is the answer to a call, whatever its status.
type Response struct {
	Status int         `json:"status"`
	Header http.Header `json:"header,omitempty"`
	Body   []byte      `json:"body,omitempty"`
}

// RetryAfter returns how long the server asked to be left alone, or 0 if it did not.
// It is a day at most, so that one odd answer cannot shelve a run for years.
func (r Response) RetryAfter(now time.Time) time.Duration {
	const longest = 24 * time.Hour
	text := strings.TrimSpace(r.Header.Get("Retry-After"))
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return min(time.Duration(seconds)*time.Second, longest)
	}
	if date, err := http.ParseTime(text); err == nil {
		return min(max(date.Sub(now), 0), longest)
	}
	return 0
}
