// Package client calls Morrow's API, over the network or inside the process.
// Both ways stream and both go through the same routes, so a command cannot
// behave differently on one. A refusal comes back as an *api.Problem, and an
// answer that is cut short is always an error.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/morrow-engine/morrow/internal/api"
)

// A Client works in one environment.
type Client struct {
	http        *http.Client
	base, token string
}

// Remote returns a client of the server at a URL.
func Remote(server, token, env string) (*Client, error) {
	u, err := url.Parse(server)
	if err != nil || !isServerURL(u) {
		return nil, errors.New("the server must be a URL such as http://127.0.0.1:7070")
	}
	return newClient(http.DefaultTransport, strings.TrimRight(server, "/"), token, env), nil
}

// isServerURL reports whether u is an HTTP or HTTPS URL without a user or a query.
func isServerURL(u *url.URL) bool {
	isHTTP := u.Scheme == "http" || u.Scheme == "https"
	return isHTTP && u.Host != "" && u.User == nil && u.RawQuery == ""
}

// InProcess returns a client that calls a handler directly.
func InProcess(handler http.Handler, env string) *Client {
	return newClient(inProcessTransport{handler}, "http://morrow", "", env)
}

func newClient(transport http.RoundTripper, server, token, env string) *Client {
	// Following a redirect would turn a write into a read that seems to succeed.
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		http:  &http.Client{Transport: transport, CheckRedirect: noRedirects},
		base:  server + api.Prefix + "/" + api.Segment(env),
		token: token,
	}
}

// A Request is a call to a route of the environment.
type Request struct {
	Method string
	// Path has the segments as they are, not escaped.
	Path []string
	// Query has the parameters. Empty values are not sent.
	Query map[string]string
	// Repeated has the parameters that are sent once for each of their values.
	Repeated map[string][]string
	// Header has the headers. Empty values are not sent.
	Header map[string]string
	Body   io.Reader
}

// JSON returns a body for a Request.
func JSON[T any](content T) io.Reader {
	text, err := json.Marshal(content)
	if err != nil {
		panic(err) // The API's own types always marshal.
	}
	return bytes.NewReader(text)
}

// Call makes a request and decodes its answer, if it has one.
func Call[T any](ctx context.Context, c *Client, r Request) (answer T, err error) {
	response, err := c.send(ctx, r)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusNoContent {
		err = json.Unmarshal(content, &answer)
	}
	if err != nil {
		return answer, fmt.Errorf("the server's answer cannot be read: %w", err)
	}
	return answer, nil
}

// send makes a request. It turns an error status into an *api.Problem.
func (c *Client) send(ctx context.Context, r Request) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, r.Method, c.url(r), r.Body)
	if err != nil {
		return nil, err
	}
	for name, v := range r.Header {
		if v != "" {
			request.Header.Set(name, v)
		}
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := c.http.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("no answer from %s: %w", request.URL.Host, failed.Err)
	}
	if err != nil || response.StatusCode < http.StatusMultipleChoices {
		return response, err
	}
	defer response.Body.Close()
	var problem api.Problem
	if response.Header.Get("Content-Type") != api.ProblemType || json.NewDecoder(response.Body).Decode(&problem) != nil {
		return nil, fmt.Errorf("%s answered %s, and not as Morrow would", request.URL.Host, response.Status)
	}
	return nil, &problem
}

func (c *Client) url(r Request) string {
	segments := []string{c.base}
	for _, segment := range r.Path {
		segments = append(segments, api.Segment(segment))
	}
	query := url.Values{}
	maps.Copy(query, r.Repeated)
	for name, v := range r.Query {
		if v != "" {
			query.Set(name, v)
		}
	}
	return strings.TrimSuffix(strings.Join(segments, "/")+"?"+query.Encode(), "?")
}
