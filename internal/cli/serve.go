package cli

import (
	"context"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/node"
)

const defaultAddress = "127.0.0.1:7070"

func (a *app) serve() *cobra.Command {
	var (
		address string
		flags   listenerFlags
	)
	cmd := &cobra.Command{
		Use:   "serve [PATH]",
		Short: "Run the API and the workers",
		Long: `Run the API and the workers, after applying PATH if it is given. On SIGINT or
SIGTERM it finishes the requests and the batches in hand and exits.`,
		Example: examplesOf(
			"morrow serve myproject --smtp smtp://mail.example.com",
			"MORROW_DB=postgres://morrow@db.example.com/app morrow serve --listen :8080"),
		Args:        argsFromUse,
		Annotations: map[string]string{direct: "yes", manyEnvs: "yes"},
		RunE: a.asService(func(ctx context.Context, options node.Options, args []string) error {
			if err := flags.resolve(); err != nil {
				return err
			}
			options.Login = flags.login
			// All that can be refused comes before anything is created or changed.
			project, err := a.projectToServe(ctx, args)
			if err != nil {
				return err
			}
			listener, err := listen(address)
			if err != nil {
				return err
			}
			defer listener.Close()
			return a.withNode(ctx, options, func(n *node.Node) error {
				if project.Files != nil {
					if err := a.applyAndPrint(ctx, a.clientOf(n), project); err != nil {
						return err
					}
				}
				return a.serveOn(ctx, n, listener, &flags)
			})
		}),
	}
	cmd.Flags().StringVar(&address, "listen", defaultAddress, "the address to listen on; port 0 takes a free one")
	a.addAllowHTTP(cmd)
	a.addLogFlags(cmd)
	flags.addFlags(cmd)
	return cmd
}

func (a *app) projectToServe(ctx context.Context, args []string) (project api.Project, err error) {
	if len(args) == 0 {
		return project, nil
	}
	if project.Files, err = spec.ReadPath(args[0]); err != nil {
		return project, err
	}
	unused, err := a.unused(ctx)
	if unused {
		err = a.dryRunOnScratch(ctx, project)
	}
	return project, err
}

func listen(address string) (net.Listener, error) {
	// An empty address would mean every interface.
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, usageErrorf("--listen is a host and a port, such as %s, not %q", defaultAddress, address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	return listener, nil
}

func (a *app) serveOn(ctx context.Context, n *node.Node, listener net.Listener, flags *listenerFlags) error {
	a.say(`The API needs a token: run "morrow token create" on the same database.`)
	listener, url, err := flags.open(ctx, a, n, listener)
	if err != nil {
		return err
	}
	a.sayIfNoMail()
	a.say("Listening on %s", url)
	return whileWorking(ctx, n, func() error { return node.Serve(ctx, listener, n.API(), a.log()) })
}
