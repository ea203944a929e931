package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/store"
)

func (a *app) users() *cobra.Command {
	return parent(&cobra.Command{
		Use:     "user",
		Short:   "Add users, give them roles, and end their access",
		Example: examplesOf("morrow user add dev@example.com --role developer", "morrow user list"),
	},
		a.addUser(),
		&cobra.Command{
			Use:     "list",
			Short:   "List the users and their roles",
			Example: examplesOf("morrow user list"),
			Args:    argsFromUse,
			RunE:    a.viaAPI(a.listUsers),
		},
		&cobra.Command{
			Use:     "invite EMAIL",
			Short:   "Print a one-time link at which a user chooses a new password",
			Example: examplesOf("morrow user invite dev@example.com"),
			Args:    argsFromUse,
			RunE:    a.viaAPI(a.inviteUser),
		},
		a.changeRoles("grant", "Give a user a role, in each --env or else in all"),
		a.changeRoles("revoke", "Take a role from a user, with the --env that it was granted with"),
		a.switchUser("deactivate", "End a user's access, logins and tokens", "Deactivated %s."),
		a.switchUser("activate", "Let a deactivated user in again", "Activated %s."),
		a.switchUser("rebind", "Let a user's next single sign-on bind them to a new account", "%s is logged out, and their next single sign-on binds them anew."),
		&cobra.Command{
			Use:     "me",
			Short:   "Print who you are, and what you may do",
			Example: examplesOf("morrow user me"),
			Args:    argsFromUse,
			RunE:    a.viaAPI(a.printIdentity),
		})
}

// grants returns a role for each --env, or without that flag for all environments.
func (a *app) grants(cmd *cobra.Command, role string) (g api.Grants) {
	envs := []string{""}
	if cmd.Flags().Changed("env") {
		envs = a.envs
	}
	for _, env := range envs {
		g.Roles = append(g.Roles, store.Grant{Role: role, Env: env})
	}
	return g
}

func (a *app) addUser() *cobra.Command {
	var (
		role   string
		noLink bool
	)
	cmd := &cobra.Command{
		Use:   "add EMAIL",
		Short: "Add a user, and print the link at which they choose a password",
		Example: examplesOf(
			"morrow user add dev@example.com --role developer --env sandbox",
			"morrow user add sync@example.com --role developer --no-link"),
		Args:        argsFromUse,
		Annotations: annotate(manyEnvs),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			add := func(c *client.Client) error {
				body := client.JSON(api.NewUser{Email: args[0], Grants: a.grants(cmd, role)})
				u, err := client.Call[access.User](ctx, c, client.Request{Method: http.MethodPost, Path: []string{"users"}, Body: body})
				if err != nil {
					return err
				}
				a.say("Added %s as %s.", u.Email, access.DescribeGrants(u.Roles))
				if noLink {
					return nil
				}
				return a.inviteUser(ctx, c, args)
			}
			if a.server != "" {
				return a.withClient(ctx, add)
			}
			// A project whose exports have recipients cannot be applied before they are users.
			return a.withNode(ctx, node.Options{}, func(n *node.Node) error { return add(a.clientOf(n)) })
		},
	}
	cmd.Flags().StringVar(&role, "role", "", "admin, developer, operator, analyst, viewer or a custom role, for each --env or else for all")
	cmd.Flags().BoolVar(&noLink, "no-link", false, "make no link, for a user who has only single sign-on or tokens")
	_ = cmd.MarkFlagRequired("role")
	return cmd
}

func (a *app) inviteUser(ctx context.Context, c *client.Client, args []string) error {
	invitation, err := client.Call[api.Invitation](ctx, c, client.Request{
		Method: http.MethodPost,
		Path:   []string{"users", args[0], "invite"},
	})
	if err != nil {
		return err
	}
	if a.server != "" {
		invitation.Link = strings.TrimRight(a.server, "/") + invitation.Path
	}
	a.say("Give them this link to choose a password. It works once, until %s.", invitation.ExpiresAt.Format(time.RFC3339))
	return report(a, fmt.Sprintln(invitation.Link), []api.Invitation{invitation}, "link", "expires_at")
}

func (a *app) listUsers(ctx context.Context, c *client.Client, _ []string) error {
	all, err := client.Call[[]access.User](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"users"}})
	if err != nil {
		return err
	}
	if a.format == jsonFormat {
		return printAll(a, all)
	}
	type row struct {
		access.User
		Roles string `json:"roles"`
	}
	rows := make([]row, len(all))
	for i, u := range all {
		rows[i] = row{u, access.DescribeGrants(u.Roles)}
	}
	return printAll(a, rows, "email", "active", "has_password", "roles")
}

func (a *app) changeRoles(verb, short string) *cobra.Command {
	cmd := &cobra.Command{
		Use:         verb + " EMAIL ROLE",
		Short:       short,
		Example:     examplesOf("morrow user " + verb + " dev@example.com analyst --env production"),
		Args:        argsFromUse,
		Annotations: annotate(manyEnvs),
	}
	cmd.RunE = a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
		request := client.Request{Method: http.MethodPost, Path: []string{"users", args[0], verb}, Body: client.JSON(a.grants(cmd, args[1]))}
		u, err := client.Call[access.User](ctx, c, request)
		if err == nil {
			a.say("%s now has: %s.", u.Email, cmp.Or(access.DescribeGrants(u.Roles), "no role"))
		}
		return err
	})
	return cmd
}

func (a *app) switchUser(verb, short, done string) *cobra.Command {
	return &cobra.Command{
		Use:     verb + " EMAIL",
		Short:   short,
		Example: examplesOf("morrow user " + verb + " dev@example.com"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			u, err := client.Call[access.User](ctx, c, client.Request{Method: http.MethodPost, Path: []string{"users", args[0], verb}})
			if err == nil {
				a.say(done, u.Email)
			}
			return err
		}),
	}
}

func (a *app) printIdentity(ctx context.Context, c *client.Client, _ []string) error {
	me, err := client.Call[api.Identity](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"me"}})
	if err != nil {
		return err
	}
	lines := []string{cmp.Or(me.User, "an admin who has no name")}
	for _, env := range slices.Sorted(maps.Keys(me.Permissions)) {
		lines = append(lines, fmt.Sprintf("  %s: %s", env, strings.Join(me.Permissions[env], ", ")))
	}
	return report(a, strings.Join(lines, "\n")+"\n", []api.Identity{me}, "user", "permissions")
}
