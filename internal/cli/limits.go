package cli

import (
	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
)

func (a *app) limits() *cobra.Command {
	return &cobra.Command{
		Use:     "limits",
		Short:   "List the limits and quotas in force",
		Example: examplesOf("morrow limits --env sandbox"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(listOf[api.Limit](a, "limits", "name", "limit", "of")),
	}
}
