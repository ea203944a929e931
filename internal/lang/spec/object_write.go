package spec

import (
	"fmt"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A DraftField is a field that is proposed to a person, with what they should know of it.
type DraftField struct {
	Name    string
	Kind    value.Kind
	Comment string
}

// DraftObject returns an object with those fields, as YAML.
func DraftObject(name string, fields []DraftField) string {
	var b strings.Builder
	fmt.Fprintf(&b, "kind: object\nname: %s\n", renderText(name))
	if len(fields) > 0 {
		b.WriteString("fields:\n")
	}
	for _, f := range fields {
		fmt.Fprintf(&b, "  %s: %s", renderText(f.Name), f.Kind)
		if f.Comment != "" {
			b.WriteString("  # " + f.Comment)
		}
		b.WriteByte('\n')
	}
	return b.String()
}
