package api

import (
	"context"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/access"
)

// A Secret is all that can be read of one.
type Secret struct {
	Name      string    `json:"name"`
	UpdatedAt time.Time `json:"updated_at"`
	Hosts     []string  `json:"hosts" doc:"Where it may be sent."`
}

// A HostsChange allows and disallows hosts for a secret.
type HostsChange struct {
	Allow    []string `json:"allow,omitempty" maxItems:"1000" example:"api.example.com"`
	Disallow []string `json:"disallow,omitempty" maxItems:"1000"`
}

// SecretHosts are all the places to which a secret may be sent.
type SecretHosts struct {
	Hosts []string `json:"hosts"`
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
	changeHostsInput struct {
		SecretPath
		Body HostsChange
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
		summary: "List the names and hosts of the secrets",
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
	handle(s, route{
		id:      "changeSecretHosts",
		pattern: "PATCH /secrets/{name}/hosts",
		needs:   access.Admin,
		audit:   "changed hosts",
		tag:     tag,
		summary: "Allow or disallow hosts for a secret",
		details: "A secret is sent only to its hosts. It need not be set yet.",
	}, s.changeHosts)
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
		all = append(all, Secret{Name: secret.Name, UpdatedAt: secret.UpdatedAt, Hosts: deployed.HostsOf(secret.Name)})
	}
	return respond(all, nil)
}

func (s *Server) setSecret(ctx context.Context, in *setSecretInput) (*struct{}, error) {
	return nil, s.catalog.SetSecret(ctx, in.Env, in.Name, in.Body.Value)
}

func (s *Server) deleteSecret(ctx context.Context, in *SecretPath) (*struct{}, error) {
	return nil, s.catalog.SetSecret(ctx, in.Env, in.Name, "")
}

func (s *Server) changeHosts(ctx context.Context, in *changeHostsInput) (*body[SecretHosts], error) {
	var details []string
	for _, host := range in.Body.Disallow {
		details = append(details, "disallowed "+host)
	}
	for _, host := range in.Body.Allow {
		details = append(details, "allowed "+host)
	}
	access.SessionOf(ctx).SetAuditDetail(strings.Join(details, ", "))
	hosts, err := s.catalog.ChangeHosts(ctx, in.Env, in.Name, in.Body.Allow, in.Body.Disallow)
	return respond(SecretHosts{hosts}, err)
}

func (s *Server) signing(ctx context.Context, in *EnvPath) (*signingOutput, error) {
	deployed, err := s.catalog.DeployedIn(ctx, in.Env)
	if err != nil {
		return nil, err
	}
	secret, err := deployed.Signing()
	return &signingOutput{"no-store", SecretValue{secret}}, err
}
