package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

// MetricsPath is where Prometheus scrapes.
const MetricsPath = "/metrics"

const healthPath = "/healthz"

// observe starts a request's span, and returns the request with the span in its context. end records
// the span, metric and log line. They name only the route, since a path or a query can identify a
// record.
func (s *Server) observe(r *http.Request, x *exchange) (_ *http.Request, end func()) {
	if !strings.HasPrefix(r.URL.Path, Prefix) && !strings.HasPrefix(r.URL.Path, "/hooks/") {
		return r, func() {}
	}
	handler, route := s.router.Handler(r)
	method := r.Method
	// Name only known routes and methods, so that a caller cannot create new metric series.
	if taken, ok := handler.(methods); !ok || taken[method] == nil {
		method = "_OTHER"
		route = ""
	}
	route = strings.ReplaceAll(route, "...", "")
	name := strings.TrimSpace(method + " " + route)
	took := clock.Stopwatch()
	ctx := otel.GetTextMapPropagator().Extract(r.Context(), propagation.HeaderCarrier(r.Header))
	ctx, span := otel.Tracer("github.com/morrow-engine/morrow").Start(ctx, name, trace.WithSpanKind(trace.SpanKindServer))
	return r.WithContext(ctx), func() {
		status := cmp.Or(x.status, http.StatusOK)
		span.SetAttributes(attribute.String("http.request.method", method), attribute.String("http.route", route), attribute.Int("http.response.status_code", status))
		if status >= http.StatusInternalServerError {
			span.SetStatus(codes.Error, "")
		}
		span.End()
		if !callerOf(ctx).trusted {
			s.options.Metrics.Request(name, status, took())
		}
		s.options.Log.LogAttrs(ctx, slog.LevelDebug, "a request ended", slog.String("route", name), slog.Int("status", status), slog.Float64("seconds", took().Seconds()))
	}
}

// Monitoring returns the handler of a listener that is only for monitoring. It has the
// health check and the metrics, whose totals it gives without a token.
func (s *Server) Monitoring() http.Handler {
	routes := http.NewServeMux()
	routes.Handle(healthPath, s)
	routes.HandleFunc("GET "+MetricsPath, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "" {
			s.options.Metrics.Totals(r.Context()).ServeHTTP(w, r)
			return
		}
		s.ServeHTTP(w, r)
	})
	return routes
}

// scrape serves the metrics of the environments in which the caller may view runs.
func (s *Server) scrape(w http.ResponseWriter, r *http.Request) {
	ctx, err := s.identify(r)
	var envs []string
	if err == nil {
		envs, err = s.metricsEnvs(ctx)
	}
	if err != nil {
		s.problemFor(ctx, err).write(w)
		return
	}
	s.options.Metrics.Of(r.Context(), envs).ServeHTTP(w, r)
}

// metricsEnvs returns the environments in which the caller may view runs, or an error if there is
// none.
func (s *Server) metricsEnvs(ctx context.Context) (envs []string, err error) {
	if err := access.SessionOf(ctx).Require(ctx, "", access.LoggedIn); err != nil {
		return nil, err
	}
	err = s.catalog.Store.Transact(ctx, store.Read, "", func(tx *store.Tx) (err error) {
		envs, err = tx.Environments()
		return err
	})
	caller := access.Caller(ctx)
	envs = slices.DeleteFunc(envs, func(env string) bool { return !caller.May(env, access.RunsView) })
	if err == nil && len(envs) == 0 {
		err = caller.Check(store.Production, access.RunsView)
	}
	return envs, err
}
