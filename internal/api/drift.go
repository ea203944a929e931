package api

import (
	"context"
	"net/http"

	"github.com/morrow-engine/morrow/internal/engine/drift"
	"github.com/morrow-engine/morrow/internal/store"
)

var errDrifted = store.Conflictf("an attached table has changed, which Morrow has now taken in; try again")

// repairedDrift handles a server error that may come from a change to an attached table that no worker
// has noticed yet, such as a dropped column. It reports whether it found and repaired any such drift.
func (s *Server) repairedDrift(ctx context.Context, env string, err error) bool {
	if err == nil || clientProblem(err) != nil || !s.catalog.Store.Attaches() {
		return false
	}
	// The repair is Morrow's own work, so it runs without the caller's session.
	_, repaired, _ := drift.Repair(store.WithGuard(ctx, nil), s.catalog, env)
	return len(repaired) > 0
}

// retryOnDrift wraps a handler. If a request fails over drift that is then repaired, a read is run
// again, and a write tells the caller to try again.
func retryOnDrift[I, O any](s *Server, method string, handler func(context.Context, *I) (*O, error)) func(context.Context, *I) (*O, error) {
	return func(ctx context.Context, in *I) (*O, error) {
		out, err := handler(ctx, in)
		path, ok := any(in).(interface{ env() string })
		switch {
		case !ok || !s.repairedDrift(ctx, path.env(), err):
			return out, err
		case method == http.MethodGet:
			return handler(ctx, in)
		default:
			return nil, errDrifted
		}
	}
}

func (p EnvPath) env() string { return p.Env }
