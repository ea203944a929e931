package value

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns the end of a message about an unknown name: the nearest of
// the valid names, else the first few of them, else nothing.
func Suggest(name string, valid []string) string {
	const mostListed = 12
	switch nearest := Nearest(name, valid); {
	case nearest != "":
		return fmt.Sprintf("; did you mean %q?", nearest)
	case len(valid) > mostListed:
		return "; choose from " + strings.Join(valid[:mostListed], ", ") + ", …"
	case len(valid) > 0:
		return "; choose from " + strings.Join(valid, ", ")
	default:
		return ""
	}
}

// MostToSearch is the largest number of names that are searched for a suggestion. A project
// can have a wrong name for each name that it defines, so without a limit, checking it would
// take quadratic time.
const MostToSearch = 500

// SuggestKey is Suggest among a map's keys and the names in more. It returns "" if the map has
// more than MostToSearch keys.
func SuggestKey[T any](name string, valid map[string]T, more ...string) string {
	if len(valid) > MostToSearch {
		return ""
	}
	return Suggest(name, append(slices.Sorted(maps.Keys(valid)), more...))
}

// Nearest returns the valid name of which name is most likely a misspelling, or "" if none is
// close.
func Nearest(name string, valid []string) string {
	const longestName = 64
	name = strings.ToLower(name[:min(len(name), longestName)])
	nearest, distance := "", max(2, len(name)/2)+1
	for _, candidate := range valid {
		if d := levenshtein.ComputeDistance(name, strings.ToLower(candidate)); d < distance {
			nearest, distance = candidate, d
		}
	}
	return nearest
}
