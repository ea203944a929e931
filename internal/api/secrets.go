package api

import (
	"context"
	"time"

	"github.com/morrow-engine/morrow/internal/data/access"
)

// A Secret is all that can be read of one.
type Secret struct {
	Name      string    `json:"name"`
	UpdatedAt time.Time `json:"updated_at"`
}

// A SecretValue is the text of a secret.
type SecretValue struct {
	Value string `json:"value" minLength:"1"`
}

// A SecretPath names a secret.
type SecretPath struct {
	EnvPath
	Name string `path:"name" example:"stripe_signing"`
}

type (
	setSecretInput struct {
		SecretPath
		Body SecretValue
	}
	signingOutput struct {
		CacheControl string `header:"Cache-Control"`
		Body         SecretValue
	}
)

func (s *Server) addSecrets() {
	const tag = "secrets"
	handle(s, route{
		id:      "listSecrets",
		pattern: "GET /secrets",
		needs:   access.Admin,
		tag:     tag,
		summary: "List the names of the secrets",
	}, s.secrets)
	handle(s, route{
		id:      "setSecret",
		pattern: "PUT /secrets/{name}",
		needs:   access.Admin,
		audit:   "set secret",
		tag:     tag,
		summary: "Set a secret",
	}, s.setSecret)
	handle(s, route{
		id:      "deleteSecret",
		pattern: "DELETE /secrets/{name}",
		needs:   access.Admin,
		audit:   "deleted secret",
		tag:     tag,
		summary: "Delete a secret",
	}, s.deleteSecret)
	// It is not under /secrets, where any name may be a secret's.
	handle(s, route{
		id:      "getSigningSecret",
		pattern: "GET /signing-secret",
		needs:   access.Admin,
		audit:   "read secret",
		tag:     tag,
		summary: "Read the secret that signs HTTP calls",
		details: "Their receivers need it to verify them. No other secret can be read.",
	}, s.signing)
}

func (s *Server) secrets(ctx context.Context, in *EnvPath) (*body[[]Secret], error) {
	deployed, err := s.catalog.DeployedIn(ctx, in.Env)
	if err != nil {
		return nil, err
	}
	all := []Secret{}
	for _, secret := range deployed.Secrets() {
		all = append(all, Secret{secret.Name, secret.UpdatedAt})
	}
	return respond(all, nil)
}

func (s *Server) setSecret(ctx context.Context, in *setSecretInput) (*struct{}, error) {
	return nil, s.catalog.SetSecret(ctx, in.Env, in.Name, in.Body.Value)
}

func (s *Server) deleteSecret(ctx context.Context, in *SecretPath) (*struct{}, error) {
	return nil, s.catalog.SetSecret(ctx, in.Env, in.Name, "")
}

func (s *Server) signing(ctx context.Context, in *EnvPath) (*signingOutput, error) {
	deployed, err := s.catalog.DeployedIn(ctx, in.Env)
	if err != nil {
		return nil, err
	}
	secret, err := deployed.Signing()
	return &signingOutput{"no-store", SecretValue{secret}}, err
}
