package api

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

const (
	openAPIPath    = "/api/openapi.json"
	securityScheme = "token"
	jsonType       = "application/json"

	// healthTimeout is short enough to answer a probe before it gives up.
	healthTimeout = 3 * time.Second
)

// newHuma leaves out huma's own pages, whose scripts come from other sites.
func newHuma(r *router) huma.API {
	return humago.New(r, huma.Config{
		OpenAPI: &huma.OpenAPI{
			Info: &huma.Info{Title: "Morrow", Version: "1", Description: "Records, the flows that follow them, and what those have done."},
			Components: &huma.Components{SecuritySchemes: map[string]*huma.SecurityScheme{
				securityScheme: {Type: "http", Scheme: "bearer", Description: "A token from `morrow token create`."},
			}},
		},
		Formats:                      huma.DefaultFormats,
		Transformers:                 []huma.Transformer{convertHumaError},
		RejectUnknownQueryParameters: true,
	})
}

// addMeta adds the routes that are about the server itself, and need no token.
func (s *Server) addMeta() {
	// The OpenAPI document is built on first use, since few processes are ever asked for it.
	document := sync.OnceValues(func() ([]byte, error) {
		// Huma declares its own errors, which convertHumaError keeps from ever being sent.
		schemas := s.huma.OpenAPI().Components.Schemas.Map()
		delete(schemas, "ErrorModel")
		delete(schemas, "ErrorDetail")
		return json.Marshal(s.huma.OpenAPI())
	})
	s.router.HandleFunc("GET "+openAPIPath, func(w http.ResponseWriter, r *http.Request) {
		content, err := document()
		if err != nil {
			s.problemFor(r.Context(), err).write(w)
			return
		}
		send(w, http.StatusOK, jsonType, content)
	})
	s.router.HandleFunc("GET "+healthPath, s.health)
	s.router.HandleFunc("GET "+MetricsPath, s.scrape)
}

func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), healthTimeout)
	defer cancel()
	if err := s.catalog.Store.Check(ctx); err != nil {
		s.options.Log.Error("the health check failed", "error", err)
		newProblem(http.StatusServiceUnavailable, "the database cannot be used; the log says why").write(w)
		return
	}
	send(w, http.StatusOK, jsonType, []byte(`{"status":"ok"}`))
}

func send(w http.ResponseWriter, status int, contentType string, content []byte) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = w.Write(content) // A failed write means that the client has gone.
	_, _ = w.Write([]byte("\n"))
}
