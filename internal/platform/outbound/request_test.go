package outbound

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

var now = time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// wantError also checks for "hush", which the tests put wherever a secret could be.
func wantError(t *testing.T, err error, part string, permanent bool) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "hush") || Permanent(err) != permanent {
		t.Errorf("got %v, permanent %t; want %q, permanent %t", err, Permanent(err), part, permanent)
	}
}

func TestHost(t *testing.T) {
	for url, want := range map[string]string{
		"https://API.Example.com/a?b":  "api.example.com:443",
		"HTTP://u:p@example.com\r\n":   "example.com:80",
		"http://[2001:DB8::1]:0080/#x": "[2001:db8::1]:80",
	} {
		if got, err := (&Request{Method: "post", URL: url}).Host(); err != nil || got != want {
			t.Errorf("%q: got %q, %v", url, got, err)
		}
	}
}

func TestInvalidRequests(t *testing.T) {
	const url = "https://example.com"
	for want, r := range map[string]Request{
		"not an HTTP method":  {Method: "CONNECT", URL: url},
		"cannot be read":      {URL: "https://user:hush/hush@example.com/%hush"},
		"must start with":     {URL: "example.com/hush"},
		"http:// or https://": {URL: "file:///hush"},
		"no host":             {URL: "https:///hush?hush"},
		"port":                {URL: "https://example.com:65536/hush"},
		"no name":             {URL: url, Header: http.Header{"": {"hush"}}},
		`':'`:                 {URL: url, Header: http.Header{"Authorization: hush": nil}},
		"header Token":        {URL: url, Header: http.Header{"Token": {"hush\r\nX: y"}}},
		"idempotency key":     {URL: url, Key: "hush\n"},
	} {
		_, err := r.Host()
		wantError(t, err, want, true)
	}
}

func TestRetryAfter(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"": 0, "soon": 0, "-5": 0, " 120 ": 2 * time.Minute, "86401": 24 * time.Hour, "99999999999999999999999": 24 * time.Hour,
		"Mon, 04 Jan 2027 09:00:30 GMT": 30 * time.Second,
		"Mon, 04 Jan 2027 08:00:00 GMT": 0,
		"Fri, 31 Dec 9999 00:00:00 GMT": 24 * time.Hour,
	} {
		if got := (Response{Header: http.Header{"Retry-After": {text}}}).RetryAfter(now); got != want {
			t.Errorf("%q: got %s; want %s", text, got, want)
		}
	}
}
