package outbound

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const secret = "whsec_c2lnbmluZyBzZWNyZXQgZm9yIHRoZSB0ZXN0cw=="

// mock serves on loopback, and returns a URL there that is full of secrets.
func mock(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return strings.Replace(server.URL, "//", "//user:hush@", 1) + "/hush?q=hush now"
}

func newClient(t *testing.T, allow ...string) *Client {
	c := NewClient(must(ParseAllowed(allow)))
	t.Cleanup(c.Close)
	return c
}

func call(t *testing.T, r Request) (Response, error) {
	return newClient(t, "loopback").Do(t.Context(), r, secret, now)
}

func TestWhatIsSent(t *testing.T) {
	url := mock(t, func(w http.ResponseWriter, r *http.Request) {
		if err := must(standardwebhooks.NewWebhook(secret)).VerifyIgnoringTimestamp(must(io.ReadAll(r.Body)), r.Header); err != nil {
			t.Error(err)
		}
		user, password, _ := r.BasicAuth()
		fmt.Fprint(w, []string{
			r.Method, r.FormValue("q"), user, password, r.UserAgent(),
			r.Header.Get("Idempotency-Key"), r.Header.Get("Webhook-Id"), r.Header.Get("Webhook-Timestamp"),
		})
	})
	for want, header := range map[string]http.Header{
		"[POST hush now user hush Morrow k1 k1 1799053200]": nil,
		"[POST hush now   mine own k1 1799053200]": {
			"idempotency-key": {"own"}, "user-agent": {"mine"}, "authorization": {"Bearer x"}, "webhook-id": {"other"},
		},
	} {
		got, err := call(t, Request{Method: "post", URL: url, Header: header, Body: []byte(`{"a":1}`), Key: "k1"})
		if err != nil || got.Status != http.StatusOK || string(got.Body) != want {
			t.Errorf("got %d %s, %v; want %s", got.Status, got.Body, err, want)
		}
	}
}

func TestGuard(t *testing.T) {
	url := mock(t, func(http.ResponseWriter, *http.Request) { t.Error("the call got through") })
	for _, allow := range []string{"", "private", "example.com"} {
		_, err := newClient(t, allow).Do(t.Context(), Request{URL: url}, secret, now)
		wantError(t, err, "--allow-http 127.0.0.1", true)
	}
	_, err := newClient(t).Do(t.Context(), Request{URL: strings.Replace(url, "127.0.0.1", "localhost", 1)}, secret, now)
	wantError(t, err, "is a loopback address", true)
}

func TestRedirectIsTheAnswer(t *testing.T) {
	elsewhere := mock(t, func(http.ResponseWriter, *http.Request) { t.Error("the call went elsewhere") })
	url := mock(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere, http.StatusFound) })
	if got, err := call(t, Request{URL: url}); err != nil || got.Status != http.StatusFound || got.Header.Get("Location") == "" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSizeCountsAfterDecompression(t *testing.T) {
	packed := func(size int) Request {
		return Request{Header: http.Header{"Accept-Encoding": {"gzip"}}, URL: mock(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(w)
			defer packer.Close()
			fmt.Fprint(packer, strings.Repeat("x", size))
		})}
	}
	if got, err := call(t, packed(MaxBody)); err != nil || len(got.Body) != MaxBody {
		t.Errorf("got %d bytes, %v", len(got.Body), err)
	}
	_, err := call(t, packed(MaxBody+1))
	wantError(t, err, "larger than 1 MB", true)

	if got, err := call(t, Batch([]Request{packed(2 * MaxBody)})); err != nil || len(got.Body) != 2*MaxBody {
		t.Errorf("a batch got %d bytes, %v", len(got.Body), err)
	}
	_, err = call(t, Batch([]Request{packed(maxBatchBody + 1)}))
	wantError(t, err, "larger than 16 MB", false)
}

func TestAnswerThatNeverEnds(t *testing.T) {
	url := mock(t, func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	_, err := call(t, Request{URL: url, Timeout: 20 * time.Millisecond})
	wantError(t, err, "timed out after 20ms", false)
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	url := mock(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := newClient(t, "127.0.0.1").Do(ctx, Request{URL: url}, secret, now); !errors.Is(err, context.Canceled) || Permanent(err) {
		t.Errorf("got %v", err)
	}
}

func TestBrokenServers(t *testing.T) {
	for want, answer := range map[string]string{
		"hung up":        "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf",
		"not valid HTTP": "GET /hush?q=hush HTTP/1.1\r\n\r\n",
	} {
		_, err := call(t, Request{URL: mock(t, func(w http.ResponseWriter, _ *http.Request) {
			conn, _, _ := w.(http.Hijacker).Hijack()
			defer conn.Close()
			fmt.Fprint(conn, answer)
		})})
		wantError(t, err, want, false)
	}

	_, err := call(t, Request{URL: strings.Replace(mock(t, nil), "http:", "https:", 1)})
	wantError(t, err, "does not speak TLS", false)

	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	_, err = call(t, Request{URL: untrusted.URL + "/hush"})
	wantError(t, err, "certificate", false)
}

func TestConnectionsAreKept(t *testing.T) {
	r := Request{URL: mock(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.RemoteAddr) })}
	c := newClient(t, "loopback")
	if first, second := must(c.Do(t.Context(), r, "", now)), must(c.Do(t.Context(), r, "", now)); string(first.Body) != string(second.Body) {
		t.Errorf("the calls came from %s and %s", first.Body, second.Body)
	}
}
