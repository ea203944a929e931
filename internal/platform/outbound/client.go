package outbound

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	// MaxBody is the size of the largest answer, after decompression.
	MaxBody = 1 << 20
	// maxBatchBody is that of the largest answer to a batch.
	maxBatchBody = 16 << 20
)

// A Client makes calls. It is safe for concurrent use.
type Client struct {
	// A bare transport follows no redirect, and keeps the URL out of its errors.
	transport *http.Transport
	// protocolErrors counts the HTTP/2 streams that servers have reset with PROTOCOL_ERROR.
	protocolErrors atomic.Int64
}

const (
	// idleTimeout is shorter than the time for which servers commonly keep an idle connection, so that
	// a request is hardly ever sent on one that the server is closing. That would cost it an attempt.
	idleTimeout = time.Second
	// MaxConcurrency is the most calls to one host that can each keep a connection.
	MaxConcurrency = 1000
)

// NewClient returns a client that reaches public addresses and those allowed.
func NewClient(allowed Allowed) *Client {
	c := &Client{transport: &http.Transport{
		DialContext:            allowed.dial,
		TLSHandshakeTimeout:    connectTimeout,
		MaxIdleConns:           2 * MaxConcurrency,
		MaxIdleConnsPerHost:    MaxConcurrency,
		IdleConnTimeout:        idleTimeout,
		MaxResponseHeaderBytes: 64 << 10,
	}}
	c.useHTTP2()
	return c
}

// Close drops the idle connections.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// Do makes the call and returns its answer: no status is an error. A request with a
// Key is signed as of now, in the Standard Webhooks way, unless signingSecret is "".
func (c *Client) Do(ctx context.Context, r Request, signingSecret string, now time.Time) (_ Response, err error) {
	ctx, finish := c.sendOnce(ctx)
	defer func() { err = finish(err) }()
	target, host, err := r.check()
	if err != nil {
		return Response{}, err
	}
	if r.Timeout <= 0 {
		r.Timeout = DefaultTimeout
	}
	ctx, cancel := context.WithTimeoutCause(ctx, r.Timeout, timeoutError(r.Timeout))
	defer cancel()
	req, err := r.prepare(ctx, target)
	if err == nil && r.Key != "" && signingSecret != "" {
		err = r.sign(req.Header, signingSecret, now)
	}
	if err != nil {
		return Response{}, permanentError{err}
	}
	answer, err := c.exchange(req, len(r.Batched) > 0)
	if err != nil {
		return Response{}, fmt.Errorf("calling %s: %w", host, safeError(ctx, err))
	}
	return answer, nil
}

// exchange sends the request and reads the answer, as far as its limit.
func (c *Client) exchange(req *http.Request, isBatch bool) (Response, error) {
	resp, err := c.transport.RoundTrip(req)
	if err != nil {
		return Response{}, err
	}
	defer resp.Body.Close()
	answer := Response{Status: resp.StatusCode, Header: resp.Header}
	// What follows a change of protocol is no body, and no time-out would end the wait for it.
	if resp.StatusCode == http.StatusSwitchingProtocols || resp.Body == http.NoBody {
		return answer, nil
	}
	limit, tooLarge := MaxBody, errTooLarge
	if isBatch {
		limit, tooLarge = maxBatchBody, errBatchTooLarge
	}
	answer.Body, err = io.ReadAll(io.LimitReader(resp.Body, int64(limit)+1))
	if len(answer.Body) > limit {
		return Response{}, tooLarge
	}
	return answer, err
}

// prepare builds the http.Request, with Morrow's default headers.
func (r *Request) prepare(ctx context.Context, target *url.URL) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, r.method(), "", bytes.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	req.URL = target
	for name, values := range r.Header {
		for _, value := range values {
			req.Header.Add(name, value)
		}
	}
	setDefault := func(name, value string) {
		if value != "" && req.Header.Get(name) == "" {
			req.Header.Set(name, value)
		}
	}
	setDefault("User-Agent", "Morrow")
	setDefault("Idempotency-Key", r.Key)
	if user := req.URL.User; user != nil && req.Header.Get("Authorization") == "" {
		password, _ := user.Password()
		req.SetBasicAuth(user.Username(), password)
	}
	req.Host = req.Header.Get("Host")
	// The transport unpacks an answer only if it was the one to ask for compression.
	req.Header.Del("Accept-Encoding")
	return req, nil
}

func (r *Request) sign(header http.Header, secret string, now time.Time) error {
	signer, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return errors.New("the signing secret must be whsec_ and then base64")
	}
	signature, err := signer.Sign(r.Key, now, r.Body)
	header.Set(standardwebhooks.HeaderWebhookID, r.Key)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return err
}
