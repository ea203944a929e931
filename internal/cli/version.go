package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

func (a *app) version() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print Morrow's version",
		Example: examplesOf("morrow version"),
		Args:    argsFromUse,
		RunE: func(*cobra.Command, []string) error {
			return report(a, "morrow version "+version()+"\n", []map[string]string{{"version": version()}}, "version")
		},
	}
}

// release is stamped in by the linker, when a package is built.
var release string

// version is the release's, or else the module's, as Go took it from the tag or the commit.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
