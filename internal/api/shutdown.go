package api

import (
	"context"
	"net/http"
	"sync"
)

// shutdowns tells requests that their HTTP server is shutting down, which their own
// contexts do not. It asks the server itself, so it works in any program's.
type shutdowns struct{ byServer sync.Map }

// of returns a context that ends when the server of a request begins to shut down.
func (s *shutdowns) of(request context.Context) context.Context {
	server, ok := request.Value(http.ServerContextKey).(*http.Server)
	if !ok {
		return context.Background()
	}
	known, ok := s.byServer.Load(server)
	if !ok {
		ctx, cancel := context.WithCancel(context.Background())
		server.RegisterOnShutdown(cancel)
		known, _ = s.byServer.LoadOrStore(server, ctx)
	}
	ctx, _ := known.(context.Context)
	return ctx
}
