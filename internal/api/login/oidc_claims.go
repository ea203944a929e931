package login

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

const googleIssuer = "https://accounts.google.com"

// tokenClaims are what Morrow reads of an ID token, beyond what verifying it does.
type tokenClaims struct {
	Email string `json:"email"`
	// Party is the client that the token was issued to, if the token has several audiences.
	Party string `json:"azp"`
	// Some providers send these booleans as strings. Microsoft Entra ID has only the second.
	Verified       json.RawMessage `json:"email_verified"`
	DomainVerified json.RawMessage `json:"xms_edov"`
	// HostedDomain is set by Google for an account of a Workspace.
	HostedDomain string `json:"hd"`
}

// emailOf returns the address that the provider vouches for.
func (rp *relyingParty) emailOf(ctx context.Context, provider *oidc.Provider, tokens *oauth2.Token, token *oidc.IDToken) (string, error) {
	var claims tokenClaims
	if err := token.Claims(&claims); err != nil {
		return "", err
	}
	if (claims.Party != "" || len(token.Audience) > 1) && claims.Party != rp.ClientID {
		return "", refused("the provider answered for another application")
	}
	email := claims.Email
	vouched := strings.Trim(cmp.Or(string(claims.Verified), string(claims.DomainVerified)), `"`)
	verified := vouched == "true" || vouched == "1"
	// The standard lets a provider leave claims to its UserInfo endpoint. Okta's
	// tokens, for example, have the address but not whether it is verified.
	if (email == "" || vouched == "") && provider.UserInfoEndpoint() != "" {
		info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
		if err != nil {
			return "", err
		}
		email = info.Email
		verified = info.EmailVerified && info.Subject == token.Subject
	}
	if !verified || email == "" {
		return email, refused("the provider has not verified your email address")
	}
	return email, checkAuthority(rp.Issuer, email, claims.HostedDomain)
}

// checkAuthority applies Google's own rule. It verifies another host's address only once, when
// the account is made, so the account outlives its owner's hold on that mailbox.
func checkAuthority(issuer, email, hostedDomain string) error {
	isGmail := strings.HasSuffix(strings.ToLower(email), "@gmail.com")
	if issuer != googleIssuer || isGmail || hostedDomain != "" {
		return nil
	}
	return refused("Google does not host " + email + ", so it cannot vouch for it; use a Google Workspace or Gmail account")
}
