package webhook

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"
)

type vector struct{ scheme, secret, body, id string }

var (
	// GitHub publishes this one in "Validating webhook deliveries".
	github = vector{"github", "It's a Secret to Everybody", "Hello, World!", "d1"}
	plain  = vector{"hmac", github.secret, github.body, ""}
	// Svix publishes this one in "Verifying Webhooks Manually".
	standard = vector{"standard", "whsec_plJ3nmyCDGBKInavdOK15jsl", `{"event_type":"ping","data":{"success":true}}`, "msg_loFOjxBNrRLzqYUf"}
	// Stripe's example comes without its secret, so this one was signed with OpenSSL.
	stripe = vector{"stripe", "whsec_test", `{"data":{"id":"in_1"},"id":"evt_1"}`, "evt_1"}

	signedAt = time.Unix(1731705121, 0)
)

const (
	githubHex    = "757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
	githubBase64 = "dXEH6g6yUJ/CESIczphLijdXC211hsIsRvQ3nIsEPhc="
	stripeHex    = "8b86774c1683243a78d88238bce8a0ff91d554eb0e1476110b2a5f89aa9a0459"
	standardSig  = "v1,rAvfW3dJ/X/qxhsaXPOyyCGmRKsaKWcsNccKXlIktD0="

	stripeHeader    = "Stripe-Signature: t=1731705121,v1=" + stripeHex
	standardHeaders = "webhook-id: msg_loFOjxBNrRLzqYUf\nwebhook-timestamp: 1731705121\nwebhook-signature: " + standardSig
)

func headers(lines string) http.Header {
	h := http.Header{}
	for line := range strings.SplitSeq(lines, "\n") {
		name, value, _ := strings.Cut(line, ": ")
		h.Add(name, value)
	}
	return h
}

func (v vector) verify(lines string, now time.Time) (string, error) {
	return Verify(v.scheme, v.secret, "", headers(lines), []byte(v.body), now)
}

var genuine = []struct {
	vector
	headers string
}{
	{stripe, stripeHeader},
	{stripe, "Stripe-Signature: v1=" + githubHex + ", v0=00, v1=" + stripeHex + ", t=1731705121"},
	{standard, standardHeaders},
	{standard, strings.ReplaceAll(standardHeaders, "webhook-", "svix-")},
	{standard, strings.Replace(standardHeaders, "v1,", "v1a,AAAA v1,"+githubBase64+" v1,", 1)},
	{github, "X-GitHub-Delivery: d1\nX-Hub-Signature-256: sha256=" + githubHex},
	{plain, "X-Signature: " + strings.ToUpper(githubHex)},
	{plain, "X-Signature: sha256=" + githubHex},
	{plain, "X-Signature: " + githubBase64},
	{plain, "X-Signature: " + stripeHex + "\nX-Signature: 00,sha256=" + githubBase64},
}

func TestGenuineCalls(t *testing.T) {
	for _, c := range genuine {
		if id, err := c.verify(c.headers, signedAt); err != nil || id != c.id {
			t.Errorf("%s: got %q, %v; want %q", c.headers, id, err, c.id)
		}
		otherBody, otherSecret := c.vector, c.vector
		otherBody.body += " "
		otherSecret.secret += "more"
		for _, changed := range []vector{otherBody, otherSecret} {
			if id, err := changed.verify(c.headers, signedAt); !errors.Is(err, ErrWrong) || id != "" {
				t.Errorf("%s with %v: got %q, %v", c.headers, changed, id, err)
			}
		}
		if _, err := c.verify("", signedAt); !errors.Is(err, ErrMissing) {
			t.Errorf("%s with no headers: got %v", c.scheme, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		vector
		headers string
		want    error
	}{
		{stripe, strings.Replace(stripeHeader, "v1=", "v0=", 1), ErrMissing},
		{stripe, "Stripe-Signature: v1=" + stripeHex, ErrMissing},
		{stripe, strings.Replace(stripeHeader, "t=", "t=1731705122,t=", 1), ErrWrong},
		{standard, strings.Replace(standardHeaders, "msg_", "other_", 1), ErrWrong},
		{standard, strings.Replace(standardHeaders, "121", "122", 1), ErrWrong},
		{standard, strings.Replace(standardHeaders, "v1,", "v2,", 1), ErrWrong},
		{standard, "webhook-signature: " + standardSig, ErrMissing},
		{github, "X-Hub-Signature: sha256=" + githubHex, ErrMissing},
		{github, "X-Hub-Signature-256: sha256=" + githubHex[:62], ErrWrong},
		{plain, "X-Signature: sha256=", ErrWrong},
	} {
		if _, err := c.verify(c.headers, signedAt); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v; want %v", c.headers, err, c.want)
		}
	}
}

func TestTolerance(t *testing.T) {
	for seconds, want := range map[int64]error{-301: ErrStale, -300: nil, 300: nil, 301: ErrStale} {
		for v, lines := range map[vector]string{stripe: stripeHeader, standard: standardHeaders} {
			if _, err := v.verify(lines, time.Unix(signedAt.Unix()+seconds, 0)); !errors.Is(err, want) {
				t.Errorf("%s after %d seconds: got %v; want %v", v.scheme, seconds, err, want)
			}
		}
	}
}

func TestOwnHeader(t *testing.T) {
	if _, err := Verify("hmac", plain.secret, "x-shop-hmac", headers("X-Shop-Hmac: "+githubBase64), []byte(plain.body), signedAt); err != nil {
		t.Error(err)
	}
}

func TestBadSettings(t *testing.T) {
	cases := map[vector]string{
		{scheme: "standard", secret: "whsec_"}:     "base64",
		{scheme: "standard", secret: "not base64"}: "base64",
		{scheme: "paypal", secret: "x"}:            "stripe, standard, github, hmac",
	}
	for _, scheme := range Schemes() {
		cases[vector{scheme: scheme}] = "empty"
	}
	for v, want := range cases {
		if _, err := v.verify(standardHeaders, signedAt); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v; want %q", v, err, want)
		}
	}
}

func FuzzVerify(f *testing.F) {
	for _, c := range genuine {
		f.Add(c.headers, c.body)
	}
	f.Fuzz(func(t *testing.T, lines, body string) {
		for _, scheme := range Schemes() {
			v := vector{scheme: scheme, secret: "whsec_bm90aGluZyBpcyBzaWduZWQgd2l0aCB0aGlz", body: body}
			if _, err := v.verify(lines, signedAt); !errors.Is(err, ErrMissing) && !errors.Is(err, ErrWrong) {
				t.Errorf("%s: got %v", scheme, err)
			}
		}
	})
}
