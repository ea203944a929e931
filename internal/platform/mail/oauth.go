package mail

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// A tokenSource gets the access tokens for XOAUTH2: with a refresh token if it has
// one, and else with the client's own credentials.
type tokenSource struct {
	client clientcredentials.Config

	mu sync.Mutex
	// refreshToken is the latest that the provider has given.
	refreshToken string
	current      *oauth2.Token
}

// newTokenSource reads the oauth_ options of the mail server's URL. It returns nil if there are none.
func newTokenSource(options map[string]string) (*tokenSource, error) {
	t := &tokenSource{refreshToken: options["oauth_refresh_token"], client: clientcredentials.Config{
		TokenURL:     options["oauth_token_url"],
		ClientID:     options["oauth_client_id"],
		ClientSecret: options["oauth_client_secret"],
		Scopes:       strings.Fields(options["oauth_scope"]),
	}}
	secret := t.client.ClientSecret + t.refreshToken
	if t.client.TokenURL+t.client.ClientID+secret+options["oauth_scope"] == "" {
		return nil, nil
	}
	if t.client.TokenURL == "" || t.client.ClientID == "" || secret == "" {
		return nil, errors.New("OAuth needs oauth_token_url, oauth_client_id, and oauth_client_secret or oauth_refresh_token, in the mail server's URL")
	}
	u, err := url.Parse(t.client.TokenURL)
	if err != nil || u.Host == "" || u.Scheme != "https" && (u.Scheme != "http" || !isLoopback(u.Hostname())) {
		return nil, errors.New("oauth_token_url in the mail server's URL must start with https://")
	}
	return t, nil
}

// token returns an access token, and gets a new one if the last is about to expire.
func (t *tokenSource) token(ctx context.Context) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.current.Valid() {
		return t.current.AccessToken, nil
	}
	// A redirect could carry the secrets to a URL without TLS.
	noRedirects := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	ctx = context.WithValue(ctx, oauth2.HTTPClient, noRedirects)
	source := t.client.TokenSource(ctx)
	if t.refreshToken != "" {
		config := oauth2.Config{ClientID: t.client.ClientID, ClientSecret: t.client.ClientSecret, Endpoint: oauth2.Endpoint{TokenURL: t.client.TokenURL}}
		source = config.TokenSource(ctx, &oauth2.Token{RefreshToken: t.refreshToken})
	}
	token, err := source.Token()
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The library's own message can quote the whole answer, which may repeat the request.
		err = fmt.Errorf("getting an OAuth token: %s", strings.TrimSpace(refused.Response.Status+" "+refused.ErrorCode))
		return "", &ServerError{Lasting: refused.Response.StatusCode < 500, err: err}
	}
	if err != nil {
		return "", fmt.Errorf("getting an OAuth token: %w", err)
	}
	t.current = token
	if t.refreshToken != "" {
		t.refreshToken = token.RefreshToken
	}
	return token.AccessToken, nil
}

// discard has the next login use a new token, since one can be revoked before it expires.
func (t *tokenSource) discard() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.current = nil
}
