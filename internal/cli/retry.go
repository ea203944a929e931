package cli

import "github.com/spf13/cobra"

func (a *app) retry() *cobra.Command {
	return a.onRuns(&cobra.Command{
		Use:     "retry [RUN]",
		Short:   "Have failed or retrying runs tried again now",
		Example: examplesOf(`morrow list morrow.runs --where 'row.status == "failed"' --fields id,flow,error`, `morrow retry --where 'row.flow == "renewal"'`),
	}, "queued to run again")
}
