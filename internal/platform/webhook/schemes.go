package webhook

import (
	"crypto/hmac"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"net/http"
	"slices"
	"strings"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/tidwall/gjson"
)

// stripe reads "t=TIME,v1=HEX,v1=HEX". Other versions are passed over, so that a
// forger cannot pick a weaker one. The id is the event's, in the body.
func (c call) stripe() (string, error) {
	const header = "Stripe-Signature"
	items := c.items(header)
	times, signatures := withPrefix(items, "t="), withPrefix(items, "v1=")
	if len(times) == 0 || len(signatures) == 0 {
		return "", missingError(header + " header with t= and v1=")
	}
	if !matches(c.mac(times[0]+"."), signatures, hex.DecodeString) {
		return "", wrongError(header)
	}
	if err := c.checkFresh(times[0]); err != nil {
		return "", err
	}
	return gjson.GetBytes(c.body, "id").Str, nil
}

// standard is Standard Webhooks, which Svix sends under its own name.
func (c call) standard() (string, error) {
	verifier, err := standardwebhooks.NewWebhook(c.secret)
	if err != nil {
		return "", errors.New("the webhook's secret must be whsec_ and then base64")
	}
	prefix := "webhook-"
	if c.header.Get("webhook-signature") == "" && c.header.Get("svix-signature") != "" {
		prefix = "svix-"
	}
	signed := http.Header{}
	for _, name := range []string{"signature", "id", "timestamp"} {
		value := strings.Join(c.header.Values(prefix+name), " ")
		if value == "" {
			return "", missingError(prefix + name + " header")
		}
		signed.Set("webhook-"+name, value)
	}
	// The library would check the time by the machine's clock.
	if verifier.VerifyIgnoringTimestamp(c.body, signed) != nil {
		return "", wrongError(prefix + "signature")
	}
	if err := c.checkFresh(signed.Get("webhook-timestamp")); err != nil {
		return "", err
	}
	return signed.Get("webhook-id"), nil
}

// github reads "sha256=HEX". The older header, which uses SHA-1, does not count.
func (c call) github() (string, error) {
	const header = "X-Hub-Signature-256"
	signatures := withPrefix(c.items(header), "sha256=")
	if len(signatures) == 0 {
		return "", missingError(header + " header with sha256=")
	}
	if !matches(c.mac(""), signatures, hex.DecodeString) {
		return "", wrongError(header)
	}
	return c.header.Get("X-GitHub-Delivery"), nil
}

// plain reads the body's HMAC in any of the ways that senders spell it.
func (c call) plain(header string) error {
	signatures := c.items(header)
	if len(signatures) == 0 {
		return missingError(header + " header")
	}
	for i, signature := range signatures {
		signatures[i] = strings.TrimRight(strings.TrimPrefix(signature, "sha256="), "=")
	}
	if !matches(c.mac(""), signatures, hex.DecodeString, base64.RawStdEncoding.DecodeString, base64.RawURLEncoding.DecodeString) {
		return wrongError(header)
	}
	return nil
}

// withPrefix returns the rest of each item that starts with prefix.
func withPrefix(items []string, prefix string) []string {
	var found []string
	for _, item := range items {
		if rest, ok := strings.CutPrefix(item, prefix); ok {
			found = append(found, rest)
		}
	}
	return found
}

type decoder func(string) ([]byte, error)

// matches reports whether any signature equals want, in any of the encodings.
func matches(want []byte, signatures []string, decoders ...decoder) bool {
	return slices.ContainsFunc(signatures, func(signature string) bool {
		return slices.ContainsFunc(decoders, func(decode decoder) bool {
			got, err := decode(signature)
			return err == nil && hmac.Equal(got, want)
		})
	})
}
