package spec

import (
	"slices"
	"strings"
)

// WithoutVars returns the source of the settings, less the vars of the environments that are hidden. If
// there are any it is written anew, since a comment or an anchor could give their values away.
func (d *Document) WithoutVars(hidden func(env string) bool) string {
	tree := d.Tree()
	vars := tree.Get("vars")
	if vars == nil {
		return d.Source
	}
	var left []string
	vars.Children = slices.DeleteFunc(vars.Children, func(env *Tree) bool {
		if hidden(env.Key) {
			left = append(left, quoteIfNeeded(env.Key, false))
		}
		return hidden(env.Key)
	})
	if left == nil {
		return d.Source
	}
	return "# This leaves out the vars of " + strings.Join(left, ", ") + ", which you may not view.\n" + tree.YAML()
}
