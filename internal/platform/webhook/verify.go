package webhook

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Every refusal of a call wraps one of these. Any other error from Verify is the
// fault of the scheme's name or the secret, and not of the caller.
var (
	ErrMissing = errors.New("the signature is missing")
	ErrWrong   = errors.New("the signature is wrong")
	ErrStale   = errors.New("the signature is stale")
)

// Schemes returns the names that Verify knows.
func Schemes() []string { return []string{"stripe", "standard", "github", "hmac"} }

// Verify checks a call's signature. One match among several is enough, since a sender
// that is changing its secret signs with both. Only the scheme "hmac" uses header,
// which names where the signature is, by default X-Signature.
//
// The deliveryID stays the same when the sender tries again, and is "" if the scheme
// has none. GitHub does not sign its id, so there it tells retries apart but not replays.
func Verify(scheme, secret, header string, h http.Header, body []byte, now time.Time) (deliveryID string, err error) {
	if strings.TrimSpace(secret) == "" {
		return "", errors.New("the webhook's secret is empty, so no call can be verified")
	}
	c := call{secret: secret, header: h, body: body, now: now}
	switch scheme {
	case "stripe":
		return c.stripe()
	case "standard":
		return c.standard()
	case "github":
		return c.github()
	case "hmac":
		return "", c.plain(cmp.Or(header, "X-Signature"))
	default:
		return "", fmt.Errorf("%q is not a way to verify a webhook; use one of %s", scheme, strings.Join(Schemes(), ", "))
	}
}

// A call is an incoming request, with the secret and the time to verify it by.
type call struct {
	secret string
	header http.Header
	body   []byte
	now    time.Time
}

// items returns what the header lists, between commas or spaces and over all its lines.
func (c call) items(name string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(c.header.Values(name), " "), ",", " "))
}

// mac is the HMAC-SHA256 of prefix and then the body.
func (c call) mac(prefix string) []byte {
	mac := hmac.New(sha256.New, []byte(c.secret))
	mac.Write([]byte(prefix))
	mac.Write(c.body)
	return mac.Sum(nil)
}

// checkFresh refuses a signed time that is too far from now. It is called only once the
// signature matches, so that "stale" always points to a clock or a replay, and never hides a
// wrong secret.
func (c call) checkFresh(timestamp string) error {
	const tolerance = 5 * time.Minute
	signed, err := strconv.ParseInt(timestamp, 10, 64)
	if err != nil || signed < c.now.Add(-tolerance).Unix() || signed > c.now.Add(tolerance).Unix() {
		return fmt.Errorf("%w: its time is more than five minutes from this server's", ErrStale)
	}
	return nil
}

func missingError(what string) error { return fmt.Errorf("%w: the call has no %s", ErrMissing, what) }

func wrongError(header string) error {
	return fmt.Errorf("%w: %s does not match the body and the secret", ErrWrong, header)
}
