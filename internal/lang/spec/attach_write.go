package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// ObjectFor returns an object that is attached to a table, as YAML. Its fields are
// written out, so that tests can do without the table. A foreign key is a ref if
// its target is this table, or among those that are attached.
func ObjectFor(t *value.Table, attached Tables) string {
	name := Identifier(t.Name)
	objects := map[value.TableName]string{}
	for _, object := range slices.Sorted(maps.Keys(attached)) {
		objects[attached[object].TableName()] = object
	}
	if objects[t.TableName()] != "" {
		name = objects[t.TableName()]
	}
	objects[t.TableName()] = name
	var b strings.Builder
	fmt.Fprintf(&b, "kind: object\nname: %s\ntable: %s\nfields:\n", renderText(name), renderText(t.TableName().String()))
	names := FieldNames(t)
	for _, c := range t.Columns {
		fmt.Fprintf(&b, "  %s: %s\n", renderText(names[c]), declaration(c, names[c], objects))
	}
	return b.String()
}

func declaration(c *value.Column, name string, objects map[value.TableName]string) string {
	if name == value.IDField {
		return "text"
	}
	kind := c.Form.Kind().String()
	comment := ""
	switch {
	case c.Generated:
		comment = "  # generated"
	case c.Labels != nil:
		comment = fmt.Sprintf("  # one of %q", c.Labels)
	case c.References == nil || !c.Fits(value.Ref):
	case objects[*c.References] != "":
		kind = "ref(" + objects[*c.References] + ")"
	default:
		comment = fmt.Sprintf("  # can be a ref once %q is attached", c.References.String())
	}
	if name != c.Name {
		return fmt.Sprintf("{type: %s, column: %s}%s", kind, renderText(c.Name), comment)
	}
	return kind + comment
}
