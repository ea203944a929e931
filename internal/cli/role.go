package cli

import (
	"context"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/data/access"
)

func (a *app) roles() *cobra.Command {
	const example = "morrow role set support records.edit runs.manage"
	return parent(&cobra.Command{
		Use:     "role",
		Short:   "List roles, and make your own",
		Example: examplesOf("morrow role list", example),
	}, &cobra.Command{
		Use:     "list",
		Short:   "List the roles and their permissions",
		Example: examplesOf("morrow role list"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.listRoles),
	}, &cobra.Command{
		Use:     "set NAME PERMISSION...",
		Short:   "Make a custom role, or replace its permissions",
		Long:    "Make a custom role, or replace its permissions. They are:\n\n  " + strings.Join(access.Names(), "\n  "),
		Example: examplesOf(example),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.setRole),
	}, &cobra.Command{
		Use:     "delete NAME",
		Short:   "Delete a custom role that nobody has",
		Example: examplesOf("morrow role delete support"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.deleteRole),
	})
}

func (a *app) listRoles(ctx context.Context, c *client.Client, _ []string) error {
	all, err := client.Call[[]access.Role](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"roles"}})
	if err != nil {
		return err
	}
	// A table would cut the permissions short.
	var lines strings.Builder
	for _, role := range all {
		lines.WriteString(role.Name + ": " + strings.Join(role.Permissions, ", ") + "\n")
	}
	return report(a, lines.String(), all, "name", "built_in", "permissions")
}

func (a *app) setRole(ctx context.Context, c *client.Client, args []string) error {
	request := client.Request{
		Method: http.MethodPut,
		Path:   []string{"roles", args[0]},
		Body:   client.JSON(api.Permissions{Permissions: args[1:]}),
	}
	role, err := client.Call[access.Role](ctx, c, request)
	if err == nil {
		a.say("The role %s has: %s.", role.Name, strings.Join(role.Permissions, ", "))
	}
	return err
}

func (a *app) deleteRole(ctx context.Context, c *client.Client, args []string) error {
	_, err := client.Call[struct{}](ctx, c, client.Request{Method: http.MethodDelete, Path: []string{"roles", args[0]}})
	if err == nil {
		a.say("Deleted the role %s.", args[0])
	}
	return err
}
