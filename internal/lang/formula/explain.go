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
	return e.root.explain(env, true), nil
}

// explain lists the reasons why the condition n has the opposite value to want.
func (n *node) explain(env *Env, want bool) (parts []string) {
	switch n.form {
	case notForm:
		return n.args[0].explain(env, !want)
	case andForm, orForm:
		for _, arg := range n.args {
			// A side that fails here is one that evaluation never reached.
			if holds, err := arg.holds(env); err == nil && holds != want {
				parts = union(parts, arg.explain(env, want)...)
			}
		}
		return parts
	case comparisonForm:
		return []string{n.explainComparison(env, want)}
	default:
		return []string{n.describe(env)}
	}
}

// A wording is the English for a comparison, as written and with its sides swapped.
type wording struct{ direct, swapped string }

// relations has the wording of each comparison. Equal needs none.
var relations = map[Op]wording{
	Less:           {"less than", "more than"},
	LessOrEqual:    {"at most", "at least"},
	Greater:        {"more than", "less than"},
	GreaterOrEqual: {"at least", "at most"},
	In:             {"one of", "a list with"},
	Contains:       {"text with", "part of"},
	StartsWith:     {"text that starts with", "the start of"},
	EndsWith:       {"text that ends with", "the end of"},
}

// timeRelations overrides relations for dates and datetimes.
var timeRelations = map[Op]wording{
	Less:           {"before", "after"},
	LessOrEqual:    {"on or before", "on or after"},
	Greater:        {"after", "before"},
	GreaterOrEqual: {"on or after", "on or before"},
}

// explainComparison words a comparison with the record's side as its subject, as in: status is
// "draft", not "active".
func (n *node) explainComparison(env *Env, want bool) string {
	subject, other := n.args[0], n.args[1]
	swapped := len(subject.fields()) == 0 && len(other.fields()) > 0
	if swapped {
		subject, other = other, subject
	}
	words := relations[n.comparator.op]
	if forTimes, ok := timeRelations[n.comparator.op]; ok && times.has(subject.kind()) {
		words = forTimes
	}
	relation := words.direct
	if swapped {
		relation = words.swapped
	}
	wanted := other.displayValue(env)
	if !other.constant {
		wanted = other.displayName() + " (" + wanted + ")"
	}
	wanted = strings.TrimSpace(relation + " " + wanted)
	switch {
	case want:
		return subject.describe(env) + ", not " + wanted
	case n.comparator.op == Equal && other.constant:
		return subject.describe(env)
	default:
		return subject.describe(env) + ", which is " + wanted
	}
}

// describe gives a node's name and value, and the values of the fields that it is computed
// from.
func (n *node) describe(env *Env) string {
	text := n.displayName() + " is " + n.displayValue(env)
	var from []string
	for _, f := range n.fields() {
		if f != n.unconverted() {
			from = union(from, f.displayName()+" is "+f.displayValue(env))
		}
	}
	if len(from) > 0 {
		text += " (" + strings.Join(from, ", ") + ")"
	}
	return text
}

// displayValue evaluates n and formats its value for a person.
func (n *node) displayValue(env *Env) string {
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

// unconverted returns the node as the user wrote it, without the conversions that the compiler
// added.
func (n *node) unconverted() *node {
	for n.tree == nil && len(n.args) > 0 {
		n = n.args[0]
	}
	return n
}

// displayName returns the source of n, leaving "record." or "row." off a field.
func (n *node) displayName() string {
	n = n.unconverted()
	if n.tree == nil {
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
	readsField := slices.Contains([]form{fieldForm, idForm, formulaForm}, n.form)
	return readsField && (n.args[0].form == slotForm || n.args[0].isField())
}

// fields returns the nodes at or below n that read a field.
func (n *node) fields() (fields []*node) {
	if n.isField() {
		return []*node{n}
	}
	for _, arg := range n.args {
		fields = append(fields, arg.fields()...)
	}
	return fields
}
