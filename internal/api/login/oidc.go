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
	// The trip cookie holds what the browser must bring back from the provider.
	tripCookie  = "morrow_oidc"
	tripLife    = 10 * time.Minute
	longestNext = 3500
)

// A Provider is an OpenID Connect provider, and Morrow's registration with it.
type Provider struct {
	Issuer, ClientID string
	// ClientSecret is "" for a public client.
	ClientSecret string
}

// Check refuses a provider that is half given, or that could be impersonated.
func (p Provider) Check() error {
	u, err := url.Parse(p.Issuer)
	switch {
	case p == Provider{}:
		return nil
	case p.Issuer == "" || p.ClientID == "":
		return errors.New("OpenID Connect needs both an issuer and a client id")
	case err != nil || u.Host == "" || u.Scheme != "https" && (u.Scheme != "http" || !isLoopback(u.Host)):
		return errors.New("the OpenID Connect issuer must be an https:// URL")
	default:
		return nil
	}
}

type relyingParty struct {
	Provider
	// discovered is nil until someone logs in, so a provider that is down keeps no server from starting.
	discovered atomic.Pointer[oidc.Provider]
}

var providerClient = &http.Client{Timeout: 10 * time.Second}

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
	if secure(r) {
		back.Scheme = "https"
	}
	return provider, &oauth2.Config{
		ClientID: rp.ClientID, ClientSecret: rp.ClientSecret, Endpoint: provider.Endpoint(),
		RedirectURL: back.String(), Scopes: []string{oidc.ScopeOpenID, "email"},
	}, nil
}

// leave sends the browser to the provider.
func (s *Site) leave(w http.ResponseWriter, r *http.Request, p *page) error {
	_, config, err := s.oidc.discover(oidc.ClientContext(r.Context(), providerClient), r)
	if err != nil {
		return err
	}
	// A browser would drop a longer cookie, and the login could never succeed.
	if len(url.QueryEscape(p.Next)) > longestNext {
		p.Next = homePath
	}
	state, nonce, verifier := rand.Text(), rand.Text(), oauth2.GenerateVerifier()
	setCookie(w, r, tripCookie, url.Values{"state": {state}, "nonce": {nonce}, "verifier": {verifier}, "next": {p.Next}}.Encode(), tripLife)
	p.goTo = config.AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier))
	return nil
}

// comeBack logs in whoever the provider says has come back.
func (s *Site) comeBack(w http.ResponseWriter, r *http.Request, p *page) error {
	trip, _ := url.ParseQuery(readCookie(r, tripCookie)) // What cannot be read has no state, and is refused.
	if !same(trip.Get("state"), r.Form.Get("state")) {
		return refused("this login was not begun in this browser, or took too long; try again")
	}
	setCookie(w, r, tripCookie, "", 0)
	if p.Next = local(trip.Get("next")); r.Form.Get("code") == "" {
		return refused("the provider did not log you in")
	}
	email, err := s.oidc.identify(r, trip)
	if err != nil {
		return err
	}
	secret, err := s.gate.LogInVerified(r.Context(), email, s.oidc.Issuer)
	return enter(w, r, p, secret, err)
}

func (rp *relyingParty) identify(r *http.Request, trip url.Values) (email string, err error) {
	ctx := oidc.ClientContext(r.Context(), providerClient)
	provider, config, err := rp.discover(ctx, r)
	if err != nil {
		return "", err
	}
	tokens, err := config.Exchange(ctx, r.Form.Get("code"), oauth2.VerifierOption(trip.Get("verifier")))
	if err != nil {
		return "", err
	}
	signed, _ := tokens.Extra("id_token").(string)
	identity, err := provider.Verifier(&oidc.Config{ClientID: rp.ClientID}).Verify(ctx, signed)
	if err != nil {
		return "", err
	}
	if !same(trip.Get("nonce"), identity.Nonce) {
		return "", refused("the provider answered for another login; try again")
	}
	var claims struct {
		Email string `json:"email"`
		// Party is the client that it was issued to, where it names several.
		Party string `json:"azp"`
		// Some providers quote these. Microsoft Entra ID has only the second.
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

// fetchEmail is for a provider that keeps its ID tokens bare, as the standard lets it.
// Okta, for one, gives the address there but not whether it is verified.
func fetchEmail(ctx context.Context, provider *oidc.Provider, tokens *oauth2.Token, subject string) (string, error) {
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return "", err
	}
	return verified(info.Email, info.EmailVerified && info.Subject == subject)
}

func verified(email string, is bool) (string, error) {
	if !is || email == "" {
		return "", refused("the provider has not verified your email address")
	}
	return email, nil
}

func same(kept, given string) bool {
	return kept != "" && subtle.ConstantTimeCompare([]byte(kept), []byte(given)) == 1
}

func refused(why string) error { return store.Mark(errors.New(why), access.ErrUnknown) }
