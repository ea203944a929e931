package cli

import (
	"context"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/data/access"
)

func (a *app) token() *cobra.Command {
	return parent(&cobra.Command{
		Use:     "token",
		Short:   "Make, list and revoke API tokens",
		Example: examplesOf("morrow token create", "morrow token list"),
	}, a.createToken(), &cobra.Command{
		Use:     "list",
		Short:   "List your API tokens, or as an admin everyone's",
		Example: examplesOf("morrow token list"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(listOf[access.Token](a, "tokens", "id", "user", "name", "created_at", "expires_at")),
	}, &cobra.Command{
		Use:     "revoke ID",
		Short:   "Revoke an API token, at once and everywhere",
		Example: examplesOf("morrow token revoke 3f9c0a71b2d4"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.revokeToken),
	})
}

func (a *app) createToken() *cobra.Command {
	var request access.TokenRequest
	cmd := &cobra.Command{
		Use:   "create",
		Short: "Print a new API token",
		Long: `Print a new API token, to be sent as "Authorization: Bearer TOKEN". What is done
with it is done as --user, who is added as an admin if there is no such user yet.
Only its hash is kept, so it cannot be shown again.

It goes through a server only if --server is given, whatever MORROW_SERVER says.`,
		Example: examplesOf(
			"export MORROW_TOKEN=$(morrow token create --user ops@example.com)",
			`morrow token create --server https://morrow.example.com --name laptop --expires "30 days"`),
		Args:        argsFromUse,
		Annotations: annotate(directByDefault),
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, _ []string) error {
			if request.Expires == "" && a.server == "" {
				request.Expires = access.Never
			}
			made, err := client.Call[access.Token](ctx, c, client.Request{
				Method: http.MethodPost,
				Path:   []string{"tokens"},
				Body:   client.JSON(request),
			})
			if err != nil {
				return err
			}
			if made.AddedAdmin {
				a.say("%s was not a user, and is now an admin.", made.User)
			}
			return report(a, fmt.Sprintln(made.Secret), []access.Token{made}, "token")
		}),
	}
	cmd.Flags().StringVar(&request.Name, "name", "", "what the token is for")
	cmd.Flags().StringVar(&request.Expires, "expires", "", `a span such as "30 days", or never (default: never with --db, 90 days with --server)`)
	cmd.Flags().StringVar(&request.User, "for", "", "as an admin, the user whose token it is to be")
	return cmd
}

func (a *app) revokeToken(ctx context.Context, c *client.Client, args []string) error {
	_, err := client.Call[struct{}](ctx, c, client.Request{Method: http.MethodDelete, Path: []string{"tokens", args[0]}})
	if err == nil {
		a.say("Revoked the token %s.", args[0])
	}
	return err
}
