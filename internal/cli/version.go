package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

func (a *app) version() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of Morrow, its time zones and its holidays",
		Example: examplesOf("morrow version"),
		Args:    argsFromUse,
		RunE: func(*cobra.Command, []string) error {
			text := "morrow version " + version() + "\n" + calendar.DataVersions() + "\n"
			row := map[string]string{"version": version(), "tzdata": calendar.ZoneData.Version(), "holidays": calendar.HolidayData.Version()}
			return report(a, text, []map[string]string{row}, "version", "tzdata", "holidays")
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
