package api

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

const (
	// maxBytes bounds a request's body, unless its route says otherwise.
	maxBytes = 8 << 20
	// maxValues bounds the JSON values of a body that is validated against a schema, which takes far more memory than its text.
	maxValues = 100_000
	// streamed is the limit of a route that reads its body as it comes.
	streamed = -1
)

// A route is an operation in an environment.
type route struct {
	id string
	// pattern is a method, and a path under the environment's.
	pattern string
	// needs is the permission that the caller must have in the environment. Every route has one.
	needs access.Permission
	// audit is the action that morrow.audit records. By default a write is recorded under its id, and a read is not.
	audit            string
	tag              string
	summary, details string
	// status is that of success, if it is not the usual one.
	status   int
	maxBytes int64
	// usesContentType is set if the handler reads the request's Content-Type. Other routes assume JSON.
	usesContentType bool
	// hasSchema is set by handle if the body has a schema.
	hasSchema bool
}

// An EnvPath begins the input of every route.
type EnvPath struct {
	Env string `path:"env" example:"production" doc:"The environment."`
}

// A body is the output of a route that sets no headers.
type body[T any] struct{ Body T }

func respond[T any](content T, err error) (*body[T], error) { return &body[T]{content}, err }

// handle adds a route. Every route goes through it, so none can miss the permission check, the limit
// on the body or the format of errors. It returns the route's operation in the OpenAPI document.
func handle[I, O any](s *Server, r route, handler func(context.Context, *I) (*O, error)) *huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	handler = retryOnDrift(s, method, handler)
	_, r.hasSchema = reflect.TypeFor[I]().FieldByName("Body")
	huma.Register(s.huma, huma.Operation{
		OperationID: r.id, Method: method, Path: Prefix + "/{env}" + path, DefaultStatus: r.status,
		Tags: []string{r.tag}, Summary: r.summary, Description: r.details,
		Security: []map[string][]string{{securityScheme: {}}}, Responses: s.problemResponses(),
		Extensions: map[string]any{PermissionKey: r.needs.String()},
		// The exchange and readBody enforce these limits instead, with the same messages for every route.
		MaxBodyBytes: -1, BodyReadTimeout: -1, Middlewares: huma.Middlewares{s.authorize(r), s.readBody(r)},
	}, func(ctx context.Context, in *I) (*O, error) {
		out, err := handler(ctx, in)
		// A handler that opened no transaction relied on cached permissions, so confirm them now.
		err = cmp.Or(access.SessionOf(ctx).Confirm(ctx), err)
		if method != http.MethodGet {
			s.options.Wake()
		}
		if err != nil {
			problem := s.problemFor(ctx, err)
			return nil, huma.ErrorWithHeaders(problem, problem.headers())
		}
		return out, nil
	})
	item := s.huma.OpenAPI().Paths[Prefix+"/{env}"+path]
	return map[string]*huma.Operation{
		http.MethodGet: item.Get, http.MethodPost: item.Post, http.MethodPut: item.Put, http.MethodPatch: item.Patch, http.MethodDelete: item.Delete,
	}[method]
}

// readBody returns the middleware that reads the whole body before the handler can open a transaction.
func (s *Server) readBody(route route) func(huma.Context, func(huma.Context)) {
	limit := cmp.Or(route.maxBytes, maxBytes)
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		if limit != streamed {
			content, err := readAtMost(r.Body, r.ContentLength, limit)
			if err == nil && route.hasSchema && value.CountJSON(content) > maxValues {
				err = newProblem(http.StatusRequestEntityTooLarge, "the body has more than %d JSON values", maxValues)
			}
			if err != nil {
				s.problemFor(r.Context(), err).write(w)
				return
			}
			if !route.usesContentType {
				// All of the API speaks JSON, whatever curl calls it by default.
				r.Header = r.Header.Clone()
				r.Header.Set("Content-Type", jsonType)
			}
			r.Body = io.NopCloser(bytes.NewReader(content))
		}
		next(ctx)
	}
}

// readAtMost reads a body of the declared length, which is -1 if it is not known.
func readAtMost(body io.Reader, declared, limit int64) (content []byte, err error) {
	if declared <= limit {
		content, err = io.ReadAll(io.LimitReader(body, limit+1))
	}
	if max(declared, int64(len(content))) > limit {
		return nil, newProblem(http.StatusRequestEntityTooLarge, "the body is over this route's limit of %d MB; only an import has none", limit>>20)
	}
	return content, err
}

func (s *Server) problemResponses() map[string]*huma.Response {
	schema := s.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Problem](), true, "")
	return map[string]*huma.Response{"default": {Description: "A problem.", Content: map[string]*huma.MediaType{ProblemType: {Schema: schema}}}}
}
