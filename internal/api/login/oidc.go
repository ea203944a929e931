package login

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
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
	// secretInBody is set once the provider has refused the client's secret in a header.
	secretInBody atomic.Bool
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
		err := refused("this login was not begun in this browser, or took too long; try again")
		s.NoteRefusal(r, "", err)
		return err
	}
	setCookie(w, r, stateCookie, "", 0)
	p.Next = localPath(saved.Get("next"))

	identity, err := s.oidc.identify(r, saved)
	if errors.Is(err, errSecretInBody) {
		p.redirectTo = startPath + "?next=" + url.QueryEscape(p.Next)
		return nil
	}
	if err != nil {
		s.NoteRefusal(r, identity.Email, err)
		return err
	}
	secret, err := s.gate.LogInVerified(r.Context(), identity)
	if errors.Is(err, access.ErrUnauthenticated) {
		s.NoteRefusal(r, identity.Email, fmt.Errorf("the account %q: %w", identity.Subject, err))
	}
	return finishLogin(w, r, p, secret, err)
}

// identify exchanges the callback's code for an ID token, and returns whom that vouches for.
func (rp *relyingParty) identify(r *http.Request, saved url.Values) (access.Identity, error) {
	if r.Form.Get("code") == "" {
		reason := strings.TrimSpace(r.Form.Get("error") + " " + r.Form.Get("error_description"))
		return access.Identity{}, refused(fmt.Sprintf("the provider did not log you in: %.300s", cmp.Or(reason, "it gave no reason")))
	}
	ctx := oidc.ClientContext(r.Context(), providerClient)
	provider, config, err := rp.discover(ctx, r)
	if err != nil {
		return access.Identity{}, err
	}
	tokens, err := rp.exchange(ctx, provider, config, r.Form.Get("code"), saved.Get("verifier"))
	if err != nil {
		return access.Identity{}, err
	}
	signed, _ := tokens.Extra("id_token").(string)
	token, err := provider.Verifier(&oidc.Config{ClientID: rp.ClientID}).Verify(ctx, signed)
	if err != nil {
		return access.Identity{}, err
	}
	if !sameSecret(saved.Get("nonce"), token.Nonce) {
		return access.Identity{}, refused("the provider answered for another login; try again")
	}
	email, err := rp.emailOf(ctx, provider, tokens, token)
	return access.Identity{Account: store.Account{Issuer: rp.Issuer, Subject: token.Subject}, Email: email}, err
}

// errSecretInBody asks for a new code, which will be exchanged with the client's secret in the request's body.
var errSecretInBody = errors.New("the provider did not take the client's secret in a header")

// exchange trades a code for tokens. Left to itself, oauth2 sends a refused code again with the
// client's secret in another place, and reports only that the code has been used.
func (rp *relyingParty) exchange(ctx context.Context, provider *oidc.Provider, config *oauth2.Config, code, verifier string) (*oauth2.Token, error) {
	var metadata struct {
		Methods []string `json:"token_endpoint_auth_methods_supported"`
	}
	if err := provider.Claims(&metadata); err != nil {
		return nil, err
	}
	takesBody := slices.Contains(metadata.Methods, "client_secret_post")
	takesHeader := !takesBody || slices.Contains(metadata.Methods, "client_secret_basic")
	inBody := rp.ClientSecret == "" || !takesHeader || rp.secretInBody.Load()
	config.Endpoint.AuthStyle = oauth2.AuthStyleInHeader
	if inBody {
		config.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	tokens, err := config.Exchange(ctx, code, oauth2.VerifierOption(verifier))
	if takesBody && refusesClient(err) {
		// A provider that offers both may hold each client to one.
		rp.secretInBody.Store(!inBody)
		if !inBody {
			return nil, errSecretInBody
		}
	}
	return tokens, err
}

func refusesClient(err error) bool {
	answer, ok := errors.AsType[*oauth2.RetrieveError](err)
	return ok && (answer.ErrorCode == "invalid_client" || answer.Response.StatusCode == http.StatusUnauthorized)
}

// sameSecret compares in constant time. An empty secret matches nothing.
func sameSecret(kept, given string) bool {
	return kept != "" && subtle.ConstantTimeCompare([]byte(kept), []byte(given)) == 1
}

func refused(why string) error { return store.Mark(errors.New(why), access.ErrUnauthenticated) }
