package login

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// stateCookie holds the state, nonce and verifier while the browser is at the provider.
	stateCookie   = "morrow_oidc"
	stateLife     = 10 * time.Minute
	maxNextLength = 3500
)

// A Provider is an OpenID Connect provider, and Morrow's registration with it.
type Provider struct {
	Issuer, ClientID string
	// ClientSecret is "" for a public client.
	ClientSecret string
}

// Check refuses a provider that is only partly configured, or that could be impersonated.
func (p Provider) Check() error {
	u, err := url.Parse(p.Issuer)
	switch {
	case p == Provider{}:
		return nil
	case p.Issuer == "" || p.ClientID == "":
		return errors.New("OpenID Connect needs both an issuer and a client id")
	case err != nil || !isSecureURL(u):
		return errors.New("the OpenID Connect issuer must be an https:// URL")
	default:
		return nil
	}
}

// isSecureURL reports whether u is HTTPS, or plain HTTP on this machine.
func isSecureURL(u *url.URL) bool {
	if u.Scheme == "http" {
		return isLoopback(u.Host)
	}
	return u.Scheme == "https" && u.Host != ""
}

// A relyingParty is Morrow's side of OpenID Connect.
type relyingParty struct {
	Provider
	// discovered is nil until someone logs in, so that a server can start while the provider is down.
	discovered atomic.Pointer[oidc.Provider]
}

var providerClient = &http.Client{Timeout: 10 * time.Second}

// discover returns the provider's metadata, which it fetches once, and the OAuth configuration for a
// request.
func (rp *relyingParty) discover(ctx context.Context, r *http.Request) (*oidc.Provider, *oauth2.Config, error) {
	provider := rp.discovered.Load()
	if provider == nil {
		var err error
		if provider, err = oidc.NewProvider(ctx, rp.Issuer); err != nil {
			return nil, nil, fmt.Errorf("the OpenID Connect provider: %w", err)
		}
		rp.discovered.Store(provider)
	}
	// A forged Host gains nothing: the provider sends codes only to the addresses registered with it.
	back := url.URL{Scheme: "http", Host: r.Host, Path: callbackPath}
	if needsHTTPS(r) {
		back.Scheme = "https"
	}
	return provider, &oauth2.Config{
		ClientID: rp.ClientID, ClientSecret: rp.ClientSecret, Endpoint: provider.Endpoint(),
		RedirectURL: back.String(), Scopes: []string{oidc.ScopeOpenID, "email"},
	}, nil
}

// startOIDC sends the browser to the provider.
func (s *Site) startOIDC(w http.ResponseWriter, r *http.Request, p *page) error {
	_, config, err := s.oidc.discover(oidc.ClientContext(r.Context(), providerClient), r)
	if err != nil {
		return err
	}
	// A browser would drop a longer cookie, and the login could never succeed.
	if len(url.QueryEscape(p.Next)) > maxNextLength {
		p.Next = homePath
	}
	state := rand.Text()
	nonce := rand.Text()
	verifier := oauth2.GenerateVerifier()
	saved := url.Values{"state": {state}, "nonce": {nonce}, "verifier": {verifier}, "next": {p.Next}}
	setCookie(w, r, stateCookie, saved.Encode(), stateLife)
	p.redirectTo = config.AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier))
	return nil
}

// finishOIDC handles the provider's callback, and logs in the user whom the provider identifies.
func (s *Site) finishOIDC(w http.ResponseWriter, r *http.Request, p *page) error {
	saved, _ := url.ParseQuery(readCookie(r, stateCookie)) // An unreadable cookie has no state, so it is refused below.
	if !sameSecret(saved.Get("state"), r.Form.Get("state")) {
		return refused("this login was not begun in this browser, or took too long; try again")
	}
	setCookie(w, r, stateCookie, "", 0)
	p.Next = localPath(saved.Get("next"))
	if r.Form.Get("code") == "" {
		return refused("the provider did not log you in")
	}
	email, err := s.oidc.identify(r, saved)
	if err != nil {
		return err
	}
	secret, err := s.gate.LogInVerified(r.Context(), email, s.oidc.Issuer)
	return finishLogin(w, r, p, secret, err)
}

// identify exchanges the callback's code for an ID token, and returns the user's verified email
// address.
func (rp *relyingParty) identify(r *http.Request, saved url.Values) (email string, err error) {
	ctx := oidc.ClientContext(r.Context(), providerClient)
	provider, config, err := rp.discover(ctx, r)
	if err != nil {
		return "", err
	}
	tokens, err := config.Exchange(ctx, r.Form.Get("code"), oauth2.VerifierOption(saved.Get("verifier")))
	if err != nil {
		return "", err
	}
	signed, _ := tokens.Extra("id_token").(string)
	identity, err := provider.Verifier(&oidc.Config{ClientID: rp.ClientID}).Verify(ctx, signed)
	if err != nil {
		return "", err
	}
	if !sameSecret(saved.Get("nonce"), identity.Nonce) {
		return "", refused("the provider answered for another login; try again")
	}
	var claims struct {
		Email string `json:"email"`
		// Party is the client that the token was issued to, if the token has several audiences.
		Party string `json:"azp"`
		// Some providers send these booleans as strings. Microsoft Entra ID has only the second.
		Verified       json.RawMessage `json:"email_verified"`
		DomainVerified json.RawMessage `json:"xms_edov"`
	}
	if err := identity.Claims(&claims); err != nil {
		return "", err
	}
	if (claims.Party != "" || len(identity.Audience) > 1) && claims.Party != rp.ClientID {
		return "", refused("the provider answered for another application")
	}
	vouched := strings.Trim(cmp.Or(string(claims.Verified), string(claims.DomainVerified)), `"`)
	if (claims.Email == "" || vouched == "") && provider.UserInfoEndpoint() != "" {
		return fetchEmail(ctx, provider, tokens, identity.Subject)
	}
	return verified(claims.Email, vouched == "true" || vouched == "1")
}

// fetchEmail asks the UserInfo endpoint, for a provider that leaves claims out of its ID tokens, as
// the standard allows. Okta's tokens, for example, have the address but not whether it is verified.
func fetchEmail(ctx context.Context, provider *oidc.Provider, tokens *oauth2.Token, subject string) (string, error) {
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return "", err
	}
	return verified(info.Email, info.EmailVerified && info.Subject == subject)
}

func verified(email string, isVerified bool) (string, error) {
	if !isVerified || email == "" {
		return "", refused("the provider has not verified your email address")
	}
	return email, nil
}

// sameSecret compares in constant time. An empty secret matches nothing.
func sameSecret(kept, given string) bool {
	return kept != "" && subtle.ConstantTimeCompare([]byte(kept), []byte(given)) == 1
}

func refused(why string) error { return store.Mark(errors.New(why), access.ErrUnauthenticated) }
