package api

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/morrow-engine/morrow/internal/data/access"
)

// PermissionKey holds, in each operation of the OpenAPI document, what its caller needs.
const PermissionKey = "x-permission"

// These stand in for a route's action in morrow.audit.
const (
	// unaudited is for everyday writes, and for those that change nothing.
	unaudited = "-"
	// selfAudited is for what is recorded in more detail where it is done.
	selfAudited = unaudited
)

// permit is the one place where a route's permission is checked. It comes before
// the request is even read, so a refusal tells nothing of what is there.
func (s *Server) permit(route route) func(huma.Context, func(huma.Context)) {
	if route.needs == 0 {
		panic("the route " + route.id + " must say in needs which permission it takes")
	}
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		if err := route.clear(r); err != nil {
			s.turnAway(r.Context(), w, r, err)
			return
		}
		next(ctx)
	}
}

func (route route) clear(r *http.Request) error {
	ctx, pass, env := r.Context(), access.PassOf(r.Context()), r.PathValue("env")
	need, action, reads := route.needs, route.audit, strings.HasPrefix(route.pattern, http.MethodGet)
	if object := r.PathValue("object"); need == access.RecordsView && access.ToRead(object) != need {
		// A view has a permission of its own, and looking at one exports no records.
		need, action = access.ToRead(object), unaudited
	}
	if !reads {
		action = cmp.Or(action, route.id)
	}
	if err := pass.Require(ctx, env, need); err != nil {
		return err
	}
	if isVisit(r) {
		// A login that has ended must be found out while the browser can still be sent elsewhere.
		if err := pass.Confirm(ctx); err != nil {
			return err
		}
	}
	if action == "" || action == unaudited {
		return nil
	}
	pass.Intend(action, strings.TrimPrefix(r.URL.Path, Prefix+"/"+env+"/"))
	if pass.Describe(r.URL.Query().Get("where")); reads {
		return pass.Record(ctx)
	}
	return nil
}
