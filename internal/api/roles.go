package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/access"
)

// A RolePath names a role.
type RolePath struct {
	EnvPath
	Name string `path:"name" example:"support"`
}

// Permissions are what a role may do.
type Permissions struct {
	Permissions []string `json:"permissions" maxItems:"100" nullable:"false" example:"[\"records.edit\",\"runs.view\"]" doc:"Each brings the view of its kind with it."`
}

type setRoleInput struct {
	RolePath
	Body Permissions
}

func (s *Server) addRoles() {
	handle(s, accessRoute("listRoles", "GET /roles", "List the roles"), s.roles)
	handle(s, accessRoute("setRole", "PUT /roles/{name}", "Make a custom role, or replace its permissions"), s.setRole)
	handle(s, accessRoute("deleteRole", "DELETE /roles/{name}", "Delete a custom role that nobody has"), s.deleteRole)
}

func (s *Server) roles(ctx context.Context, _ *EnvPath) (*body[[]access.Role], error) {
	return respond(s.gate.Roles(ctx))
}

func (s *Server) setRole(ctx context.Context, in *setRoleInput) (*body[access.Role], error) {
	return respond(s.gate.SetRole(ctx, in.Name, in.Body.Permissions))
}

func (s *Server) deleteRole(ctx context.Context, in *RolePath) (*struct{}, error) {
	return nil, s.gate.DeleteRole(ctx, in.Name)
}
