package outbound

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// DefaultTimeout bounds a request that has no Timeout of its own.
const DefaultTimeout = 30 * time.Second

// A Request is one call.
type Request struct {
	// Method may be in either case, and defaults to GET.
	Method string      `json:"method,omitempty"`
	URL    string      `json:"url"`
	Header http.Header `json:"header,omitempty"`
	Body   []byte      `json:"body,omitempty"`
	// Timeout bounds all of it, from looking up the name to the answer's last byte.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Key lets the receiver drop a second copy, so it must be the same on every attempt.
	Key string `json:"key,omitempty"`
	// Batched has the requests that Batch made this one of.
	Batched []Request `json:"-"`
}

// Methods are those that a request may have.
var Methods = []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}

// maxHostLength is DNS's limit, with the dot that may end a name.
const maxHostLength = 254

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// Host checks the request, and returns where it goes as a lower-case host:port.
func (r *Request) Host() (string, error) {
	_, host, err := r.check()
	return host, err
}

// Origin returns a URL's scheme and host in lower case, with its port unless that is the default. It
// returns "" for a URL that cannot be called.
func Origin(address string) string {
	r := Request{URL: address}
	u, host, err := r.check()
	if err != nil {
		return ""
	}
	port := host[strings.LastIndexByte(host, ':')+1:]
	host = net.JoinHostPort(strings.Map(lowerASCII, u.Hostname()), port)
	return u.Scheme + "://" + strings.TrimSuffix(host, ":"+defaultPorts[u.Scheme])
}

// lowerASCII leaves other letters alone: İ has the lower case i, but makes a name of its own.
func lowerASCII(c rune) rune {
	if c > unicode.MaxASCII {
		return c
	}
	return unicode.ToLower(c)
}

// Destinations returns the URL, and another with the Host header's host if that differs. A proxy or
// a server of many sites hands the request to that one.
func (r *Request) Destinations() []string {
	origin := Origin(r.URL)
	scheme, _, _ := strings.Cut(origin, "://")
	header := strings.TrimSpace(r.Header.Get("Host"))
	if named := scheme + "://" + header; header != "" && Origin(named) != origin {
		return []string{r.URL, named}
	}
	return []string{r.URL}
}

// check is Host, and also returns the URL.
func (r *Request) check() (_ *url.URL, host string, err error) {
	u, err := r.parseURL()
	if err := cmp.Or(r.checkMethod(), err, r.checkHeader()); err != nil {
		return nil, "", permanentError{err}
	}
	port, err := strconv.ParseUint(cmp.Or(u.Port(), defaultPorts[u.Scheme]), 10, 16)
	if err != nil || port == 0 {
		return nil, "", permanentError{errors.New("the URL's port must be from 1 to 65535")}
	}
	return u, net.JoinHostPort(strings.ToLower(u.Hostname()), strconv.FormatUint(port, 10)), nil
}

func (r *Request) method() string { return cmp.Or(strings.ToUpper(r.Method), http.MethodGet) }

func (r *Request) checkMethod() error {
	if !slices.Contains(Methods, r.method()) {
		return fmt.Errorf("%q is not an HTTP method; use one of %s", r.Method, strings.Join(Methods, ", "))
	}
	return nil
}

func (r *Request) parseURL() (*url.URL, error) {
	// The library's errors quote the URL, and so are not passed on.
	u, err := url.Parse(strings.TrimSpace(r.URL))
	switch {
	case err != nil:
		return nil, errors.New("the URL cannot be read; it must look like https://host/path, with any % or control character, and any / ? or # in a password, percent-encoded")
	case defaultPorts[u.Scheme] == "":
		return nil, errors.New("the URL must start with http:// or https://")
	case u.Hostname() == "":
		return nil, errors.New("the URL has no host")
	case utf8.RuneCountInString(u.Hostname()) > maxHostLength:
		return nil, fmt.Errorf("the URL's host is longer than a name can be, which is %d characters", maxHostLength)
	}
	// The library sends a query as it is, and a space would end the request's first line.
	u.RawQuery = strings.ReplaceAll(u.RawQuery, " ", "%20")
	return u, nil
}

func (r *Request) checkHeader() error {
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		if name == "" {
			return errors.New("a header has no name")
		}
		// What follows the fault is left out, as it may be a value in the wrong place.
		if i := strings.IndexFunc(name, notInName); i >= 0 {
			return fmt.Errorf("the name of a header cannot hold %q, as one does after %q", []rune(name[i:])[0], name[:i])
		}
		if strings.ContainsFunc(strings.Join(r.Header[name], ""), notInValue) {
			return fmt.Errorf("the value of the header %s holds a line break or another control character", name)
		}
	}
	if strings.ContainsFunc(r.Key, notInValue) {
		return errors.New("the idempotency key holds a line break or another control character")
	}
	return nil
}

func notInName(c rune) bool {
	return c <= ' ' || c > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, c)
}

func notInValue(c rune) bool { return c < ' ' && c != '\t' || c == 0x7f }
