package api

import (
	"maps"
	"net/http"
	"slices"
	"strings"
)

// A router is a ServeMux that refuses unknown paths and methods with problems.
type router struct {
	*http.ServeMux
	paths map[string]methods
}

// methods are the handlers of one path. The ServeMux does not choose among them,
// since it would find GET runs/{run} in conflict with the refusals of runs/retry.
type methods map[string]http.HandlerFunc

func newRouter() *router {
	r := &router{http.NewServeMux(), map[string]methods{}}
	r.ServeMux.HandleFunc("/", func(w http.ResponseWriter, request *http.Request) {
		newProblem(http.StatusNotFound, "there is nothing at %s; %s lists the routes", request.URL.EscapedPath(), openAPIPath).write(w)
	})
	return r
}

// HandleFunc takes a pattern that has a method.
func (r *router) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request)) {
	method, path, _ := strings.Cut(pattern, " ")
	// A plain wildcard does not match the id "/", however that is escaped.
	if start, ok := strings.CutSuffix(path, "{id}"); ok {
		path = start + "{id...}"
	}
	if r.paths[path] == nil {
		r.paths[path] = methods{}
		r.Handle(path, r.paths[path])
	}
	r.paths[path][method] = handler
}

func (m methods) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	handler := m[r.Method]
	if r.Method == http.MethodHead {
		handler = m[http.MethodGet]
	}
	if handler != nil {
		handler(w, r)
		return
	}
	allowed := strings.Join(slices.Sorted(maps.Keys(m)), ", ")
	w.Header().Set("Allow", allowed)
	newProblem(http.StatusMethodNotAllowed, "this route takes %s, not %s", allowed, r.Method).write(w)
}
