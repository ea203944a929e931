package api

import (
	"net/http"
	"slices"
	"strings"
)

// A router is a ServeMux that refuses unknown paths and methods with problems.
type router struct {
	*http.ServeMux
	methods map[string][]string
}

func newRouter() *router {
	r := &router{http.NewServeMux(), map[string][]string{}}
	r.ServeMux.HandleFunc("/", func(w http.ResponseWriter, request *http.Request) {
		refusal(http.StatusNotFound, "there is nothing at %s; %s lists the routes", request.URL.EscapedPath(), openAPIPath).write(w)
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
	if r.methods[path] == nil {
		r.ServeMux.HandleFunc(path, func(w http.ResponseWriter, request *http.Request) {
			allowed := strings.Join(slices.Sorted(slices.Values(r.methods[path])), ", ")
			w.Header().Set("Allow", allowed)
			refusal(http.StatusMethodNotAllowed, "this route takes %s, not %s", allowed, request.Method).write(w)
		})
	}
	r.methods[path] = append(r.methods[path], method)
	r.ServeMux.HandleFunc(method+" "+path, handler)
}
