package value

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns the end of a message about an unknown name: the nearest of
// the valid names, else the first few of them, else nothing.
func Suggest(name string, valid []string) string {
	const longestName, mostListed = 64, 12
	name = strings.ToLower(name[:min(len(name), longestName)])
	nearest, distance := "", max(2, len(name)/2)+1
	for _, candidate := range valid {
		if d := levenshtein.ComputeDistance(name, strings.ToLower(candidate)); d < distance {
			nearest, distance = candidate, d
		}
	}
	switch {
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

// Lookup returns the field of that name, or an error that suggests one.
func (o *Object) Lookup(name string) (*Field, error) {
	if f := o.Field(name); f != nil {
		return f, nil
	}
	return nil, fmt.Errorf("%s has no field %q%s", o.Name, name, Suggest(name, o.FieldNames()))
}
