package cli

import "github.com/spf13/cobra"

func (a *app) cancel() *cobra.Command {
	return a.onRuns(&cobra.Command{
		Use:     "cancel [RUN]",
		Short:   "Give up failed or retrying runs",
		Example: examplesOf(`morrow cancel --where 'row.record == "c1"'`),
	}, "cancelled")
}
