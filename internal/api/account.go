package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/morrow-engine/morrow/internal/api/login"
	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Identity is who is calling, and what they may do.
type Identity struct {
	User         string              `json:"user" doc:"Empty for an admin who has no name."`
	ManagesUsers bool                `json:"manages_users" doc:"Whether they have admin in every environment."`
	Permissions  map[string][]string `json:"permissions" doc:"For each environment in which they have any."`
}

// A PasswordChange replaces the caller's password.
type PasswordChange struct {
	Current string `json:"current"`
	New     string `json:"new"`
}

type (
	passwordInput struct {
		EnvPath
		Body PasswordChange

		request *http.Request
	}
	createTokenInput struct {
		EnvPath
		Body *access.TokenRequest
	}
	tokenPath struct {
		EnvPath
		ID string `path:"token" doc:"The token's id."`
	}
)

// Resolve implements huma.Resolver, since wrong passwords are counted by where they come from.
func (in *passwordInput) Resolve(ctx huma.Context) []error {
	in.request, _ = humago.Unwrap(ctx)
	return nil
}

// addAccount adds the routes that every user has, whatever their roles.
func (s *Server) addAccount() {
	own := func(id, pattern, summary string, status int) route {
		return route{
			id:      id,
			pattern: pattern,
			needs:   access.LoggedIn,
			audit:   selfAudited,
			tag:     "access",
			summary: summary,
			status:  status,
		}
	}
	handle(s, own("getIdentity", "GET /me", "Say who is calling, and what they may do", 0), s.identity)
	handle(s, own("changePassword", "PUT /me/password", "Change your password, and end your other logins", 0), s.changePassword)
	handle(s, own("listTokens", "GET /tokens", "List your API tokens, or as an admin everyone's", 0), s.tokens)
	handle(s, own("createToken", "POST /tokens", "Make an API token", http.StatusCreated), s.createToken)
	handle(s, own("revokeToken", "DELETE /tokens/{token}", "Revoke one of the tokens that you can list", 0), s.revokeToken)
}

func (s *Server) identity(ctx context.Context, _ *EnvPath) (*body[Identity], error) {
	var me Identity
	err := s.catalog.Store.Transact(ctx, store.Read, "", func(tx *store.Tx) error {
		p := access.Caller(ctx)
		me = Identity{User: p.User, ManagesUsers: p.May("", access.AdminEverywhere), Permissions: map[string][]string{}}
		envs, err := tx.Environments()
		for _, env := range envs {
			if names := p.In(env).Names(); len(names) > 0 {
				me.Permissions[env] = names
			}
		}
		return err
	})
	return respond(me, err)
}

func (s *Server) changePassword(ctx context.Context, in *passwordInput) (*struct{}, error) {
	attempt := access.Attempt{
		Email:    callerOf(ctx).user,
		Password: in.Body.Current,
		From:     login.ClientAddress(in.request, s.options.Login.Proxied),
	}
	return nil, s.gate.ChangePassword(ctx, attempt, in.Body.New)
}

func (s *Server) tokens(ctx context.Context, _ *EnvPath) (*body[[]access.Token], error) {
	return respond(s.gate.Tokens(ctx))
}

func (s *Server) createToken(ctx context.Context, in *createTokenInput) (*body[access.Token], error) {
	if in.Body == nil {
		in.Body = &access.TokenRequest{}
	}
	return respond(s.gate.CreateToken(ctx, *in.Body))
}

func (s *Server) revokeToken(ctx context.Context, in *tokenPath) (*struct{}, error) {
	return nil, s.gate.RevokeToken(ctx, in.ID)
}
