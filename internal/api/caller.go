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
	// trusted is set for an in-process caller, who has direct access to the database.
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

// identify returns a context that says who is calling, and carries their session.
func (s *Server) identify(r *http.Request) (context.Context, error) {
	ctx := r.Context()
	session, err := s.sessionFor(r)
	if errors.Is(err, access.ErrUnauthenticated) && r.Header.Get("Authorization") != "" {
		s.site.NoteRefusal(r, "", err)
	}
	if err != nil {
		return ctx, err
	}
	session.SetRequest(r.Method + " " + r.URL.Path)
	ctx = session.Into(ctx)
	return withCaller(ctx, caller{access.Caller(ctx).User, callerOf(ctx).trusted}), nil
}

// sessionFor authenticates a request: as a trusted caller, by its bearer token, or by its login
// cookie.
func (s *Server) sessionFor(r *http.Request) (*access.Session, error) {
	ctx := r.Context()
	if c := callerOf(ctx); c.trusted {
		return s.gate.Trust(ctx, c.user)
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	if token != "" && strings.EqualFold(scheme, "Bearer") {
		return s.gate.Authenticate(ctx, store.APIToken, token)
	}
	secret := login.Secret(r)
	if secret == "" {
		return nil, store.Mark(errors.New(`this needs a token: make one with "morrow token create", and send it as "Authorization: Bearer TOKEN"`), access.ErrUnauthenticated)
	}
	if err := login.CheckOrigin(r); err != nil {
		return nil, newProblem(http.StatusForbidden, "%v", err)
	}
	return s.gate.Authenticate(ctx, store.LoginToken, secret)
}

// reject answers a request that failed authentication or authorisation. A person who followed a link,
// such as to an export, is sent to log in and then returns.
func (s *Server) reject(ctx context.Context, w http.ResponseWriter, r *http.Request, err error) {
	if errors.Is(err, access.ErrUnauthenticated) && isBrowserVisit(r) {
		http.Redirect(w, r, login.RedirectPath(r), http.StatusSeeOther)
		return
	}
	s.problemFor(ctx, err).write(w)
}

// isBrowserVisit reports whether a request is a browser navigating to a page, rather than an API call.
func isBrowserVisit(r *http.Request) bool {
	return r.Method == http.MethodGet && r.Header.Get("Authorization") == "" && strings.HasPrefix(r.Header.Get("Accept"), "text/html")
}
