package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/morrow-engine/morrow/internal/api/login"
	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
)

// A caller is who made a request.
type caller struct {
	// user is "" for the project's default user.
	user string
	// trusted is set for one who has the database itself.
	trusted bool
}

type callerKey struct{}

func withCaller(ctx context.Context, c caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

func callerOf(ctx context.Context) caller {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c
}

// identify returns a context that says who is calling, and carries their pass.
func (s *Server) identify(r *http.Request) (context.Context, error) {
	ctx := r.Context()
	pass, err := s.passFor(r)
	if err != nil {
		return ctx, err
	}
	ctx = pass.Into(ctx)
	return withCaller(ctx, caller{access.Caller(ctx).User, callerOf(ctx).trusted}), nil
}

func (s *Server) passFor(r *http.Request) (*access.Pass, error) {
	ctx := r.Context()
	if c := callerOf(ctx); c.trusted {
		return s.gate.Vouch(ctx, c.user)
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if token = strings.TrimSpace(token); token != "" && strings.EqualFold(scheme, "Bearer") {
		return s.gate.Admit(ctx, store.APIToken, token)
	}
	secret := login.Secret(r)
	if secret == "" {
		return nil, store.Mark(errors.New(`this needs a token: make one with "morrow token create", and send it as "Authorization: Bearer TOKEN"`), access.ErrUnknown)
	}
	if err := login.CheckOrigin(r); err != nil {
		return nil, refusal(http.StatusForbidden, "%v", err)
	}
	return s.gate.Admit(ctx, store.LoginToken, secret)
}

// turnAway answers a request that was not let in. A person who has followed a
// link, as to an export, is sent to log in and comes back.
func (s *Server) turnAway(ctx context.Context, w http.ResponseWriter, r *http.Request, err error) {
	if errors.Is(err, access.ErrUnknown) && isVisit(r) {
		http.Redirect(w, r, login.Detour(r), http.StatusSeeOther)
		return
	}
	s.problemFor(ctx, err).write(w)
}

func isVisit(r *http.Request) bool {
	return r.Method == http.MethodGet && r.Header.Get("Authorization") == "" && strings.HasPrefix(r.Header.Get("Accept"), "text/html")
}
