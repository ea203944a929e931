package cost

import (
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/flow"
)

// withActions adds to a note that the statements of Go code cannot be predicted.
func withActions(note string, access *flow.Access) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(access.Actions)), func(name string) bool { return access.Actions[name].External })
	if len(names) == 0 {
		return note
	}
	return strings.TrimPrefix(note+"; any SQL of the action "+strings.Join(names, " and ")+" comes on top", "; ")
}
