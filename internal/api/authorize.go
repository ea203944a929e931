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
	// unaudited is for everyday writes, and for requests that change nothing.
	unaudited = "-"
	// selfAudited is for routes whose handlers write their own, more detailed, audit entries.
	selfAudited = unaudited
)

// authorize returns the middleware that checks a route's permission. It runs before the request is
// read, so a refusal reveals nothing about what exists.
func (s *Server) authorize(route route) func(huma.Context, func(huma.Context)) {
	if route.needs == 0 {
		panic("the route " + route.id + " must say in needs which permission it takes")
	}
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		if err := route.checkAndAudit(r); err != nil {
			s.reject(r.Context(), w, r, err)
			return
		}
		next(ctx)
	}
}

// checkAndAudit requires the route's permission of the request's session, and sets the request's audit
// entry.
func (route route) checkAndAudit(r *http.Request) error {
	ctx := r.Context()
	session := access.SessionOf(ctx)
	env := r.PathValue("env")
	need := route.needs
	action := route.audit
	reads := strings.HasPrefix(route.pattern, http.MethodGet)
	if object := r.PathValue("object"); need == access.RecordsView && access.ToRead(object) != need {
		// A view has a permission of its own, and looking at one exports no records.
		need = access.ToRead(object)
		action = unaudited
	}
	if !reads {
		action = cmp.Or(action, route.id)
	}
	if err := session.Require(ctx, env, need); err != nil {
		return err
	}
	if isBrowserVisit(r) {
		// Detect an ended login now, while the browser can still be redirected.
		if err := session.Confirm(ctx); err != nil {
			return err
		}
	}
	if action == "" || action == unaudited {
		return nil
	}
	session.AuditAs(action, strings.TrimPrefix(r.URL.Path, Prefix+"/"+env+"/"))
	session.SetAuditDetail(r.URL.Query().Get("where"))
	if reads {
		return session.AuditNow(ctx)
	}
	return nil
}
