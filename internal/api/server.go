package api

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/morrow-engine/morrow/internal/catalog"
)

// Prefix begins the path of everything that needs a token.
const Prefix = "/api/v1"

// Options are a server's settings. The zero Options serve.
type Options struct {
	// Wake is called after each write, which may have made work.
	Wake func()
	Log  *slog.Logger
	// Patience is how long a client may keep a request waiting, by default 30 seconds.
	Patience time.Duration
	// Clock is nil except in the demo, where it adds the route that moves time.
	Clock Clock
}

// A Server is the API of one catalog.
type Server struct {
	catalog *catalog.Catalog
	options Options
	tokens  *tokenCache
	router  *router
	huma    huma.API
	// exports has an item for each export under way.
	exports   chan struct{}
	shutdowns shutdowns
}

// New returns the API with all its routes.
func New(c *catalog.Catalog, options Options) *Server {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	options.Patience = cmp.Or(options.Patience, 30*time.Second)
	if options.Wake == nil {
		options.Wake = func() {}
	}
	s := &Server{catalog: c, options: options, tokens: newTokenCache(c.Store), router: newRouter(), exports: make(chan struct{}, mostExports)}
	s.huma = newHuma(s.router)
	s.addMeta()
	s.addReading()
	s.addWriting()
	s.addExport()
	s.addImport()
	s.addDefinitions()
	s.addDeploying()
	s.addEvents()
	s.addHooks()
	s.addStarting()
	s.addRuns()
	s.addSecrets()
	s.addClock()
	return s
}

// As returns the API for a caller that has the database itself. It needs no
// token, acts as user, and is told the cause of every error.
func (s *Server) As(user string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.ServeHTTP(w, r.WithContext(withCaller(r.Context(), caller{user: user, trusted: true})))
	})
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.shutdowns.of(r.Context()) // Watch for one before the body is read, which may take a while.
	x := newExchange(w, r, s.options.Patience)
	defer x.finish()
	defer s.survive(r.Context(), x)
	x.Header().Set("X-Content-Type-Options", "nosniff")
	ctx, err := s.admit(r)
	if err != nil {
		s.problemFor(ctx, err).write(x)
		return
	}
	r = r.WithContext(ctx)
	r.Body = x
	s.router.ServeHTTP(x, r)
}

// admit is the gate that every request passes, whatever its route.
func (s *Server) admit(r *http.Request) (context.Context, error) {
	ctx := r.Context()
	if strings.HasPrefix(r.URL.Path, Prefix) && !callerOf(ctx).trusted {
		user, err := s.tokens.user(ctx, r.Header.Get("Authorization"))
		if err != nil {
			return ctx, err
		}
		ctx = withCaller(ctx, caller{user: user})
	}
	// A parameter that cannot be read would be dropped, and a filter with it.
	if _, err := url.ParseQuery(r.URL.RawQuery); err != nil {
		return ctx, refusal(http.StatusBadRequest, "the query string is not URL-encoded: %v", err)
	}
	return ctx, nil
}

// survive turns a panic into a failed request.
func (s *Server) survive(ctx context.Context, x *exchange) {
	p := recover()
	if p == nil {
		return
	}
	if p != http.ErrAbortHandler { //nolint:errorlint // net/http compares it in the same way.
		problem := s.problemFor(ctx, fmt.Errorf("panic: %v\n%s", p, debug.Stack()))
		if !x.answered {
			problem.write(x)
			return
		}
	}
	panic(http.ErrAbortHandler)
}
