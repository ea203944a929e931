package formula

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Unmet says in plain English which parts of a condition keep it from holding, with
// the values that they have in env. It returns nothing if the condition holds.
func (e *Expr) Unmet(env *Env) ([]string, error) {
	if holds, err := e.Holds(env); holds || err != nil {
		return nil, err
	}
	if e.root.constant {
		return []string{e.src + " is never true"}, nil
	}
	return e.root.against(env, true), nil
}

// against says why a node, which has been found to be the opposite of want, is so.
func (n *node) against(env *Env, want bool) (parts []string) {
	switch n.form {
	case notForm:
		return n.args[0].against(env, !want)
	case andForm, orForm:
		for _, arg := range n.args {
			// A side that fails here is one that evaluation never reached.
			if holds, err := arg.holds(env); err == nil && holds != want {
				parts = union(parts, arg.against(env, want)...)
			}
		}
		return parts
	case testForm:
		return []string{n.comparison(env, want)}
	default:
		return []string{n.state(env)}
	}
}

// relations has the words for each test, and for the same with its sides exchanged.
var relations = map[Op][2]string{
	Less: {"less than", "more than"}, LessOrEqual: {"at most", "at least"},
	Greater: {"more than", "less than"}, GreaterOrEqual: {"at least", "at most"},
	In: {"one of", "a list with"}, Contains: {"text with", "part of"},
	StartsWith: {"text that starts with", "the start of"}, EndsWith: {"text that ends with", "the end of"},
}

var timeRelations = map[Op][2]string{
	Less: {"before", "after"}, LessOrEqual: {"on or before", "on or after"},
	Greater: {"after", "before"}, GreaterOrEqual: {"on or after", "on or before"},
}

// comparison speaks of the side that is the record's, as in: status is "draft", not "active".
func (n *node) comparison(env *Env, want bool) string {
	subject, other, side := n.args[0], n.args[1], 0
	if len(subject.fields()) == 0 && len(other.fields()) > 0 {
		subject, other, side = other, subject, 1
	}
	words := relations
	if times.has(subject.kind()) && timeRelations[n.test.op] != [2]string{} {
		words = timeRelations
	}
	wanted := other.shown(env)
	if !other.constant {
		wanted = other.name() + " (" + wanted + ")"
	}
	wanted = strings.TrimSpace(words[n.test.op][side] + " " + wanted)
	switch {
	case want:
		return subject.state(env) + ", not " + wanted
	case n.test.op == Equal && other.constant:
		return subject.state(env)
	default:
		return subject.state(env) + ", which is " + wanted
	}
}

// state gives a node's value, and those of the fields that it is computed from.
func (n *node) state(env *Env) string {
	text := n.name() + " is " + n.shown(env)
	var from []string
	for _, f := range n.fields() {
		if f != n.written() {
			from = union(from, f.name()+" is "+f.shown(env))
		}
	}
	if len(from) > 0 {
		text += " (" + strings.Join(from, ", ") + ")"
	}
	return text
}

func (n *node) shown(env *Env) string {
	switch v, err := n.eval(env); {
	case err != nil:
		return "unknown"
	case v.IsNull():
		return "empty"
	case v.Kind() == value.Ref:
		return value.Describe(value.NewText(v.Text()))
	case v.Kind() == value.Date || v.Kind() == value.Datetime:
		return v.String()
	default:
		return value.Describe(v)
	}
}

// written looks through the conversions that the compiler has added.
func (n *node) written() *node {
	for n.tree == nil && len(n.args) > 0 {
		n = n.args[0]
	}
	return n
}

func (n *node) name() string {
	if n = n.written(); n.tree == nil {
		return value.Describe(n.value)
	}
	text := n.tree.String()
	if n.isField() {
		if owner, field, _ := strings.Cut(text, "."); owner == "record" || owner == "row" {
			return field
		}
	}
	return text
}

// isField reports whether the node is a field that is reached from a name in scope.
func (n *node) isField() bool {
	return slices.Contains([]form{fieldForm, idForm, formulaForm}, n.form) && (n.args[0].form == slotForm || n.args[0].isField())
}

func (n *node) fields() (fields []*node) {
	if n.isField() {
		return []*node{n}
	}
	for _, arg := range n.args {
		fields = append(fields, arg.fields()...)
	}
	return fields
}
