package formula

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Completion is a word that an expression could go on with.
type Completion struct {
	Name string `json:"name"`
	Kind string `json:"kind" enum:"name,field,function"`
	Type string `json:"type,omitempty" example:"ref(account)"`
}

// Complete lists what may follow the expression of and a dot, or if of is empty, what may begin an operand.
func (s Scope) Complete(of string) []Completion {
	all := []Completion{}
	if of == "" {
		for _, name := range sortedKeys(s.Names) {
			all = append(all, Completion{name, "name", s.Names[name].Type.String()})
		}
		for _, name := range slices.Sorted(slices.Values(functionNames)) {
			all = append(all, Completion{Name: name, Kind: "function"})
		}
		return all
	}
	x, err := Compile(of, s)
	if err != nil {
		return all
	}
	t := x.Type()
	if t.Kind == value.Ref {
		for _, f := range slices.Concat(t.Object.Fields, t.Object.Formulas) {
			all = append(all, Completion{f.Name, "field", f.Type.String()})
		}
	}
	for _, name := range sortedKeys(t.Fields) {
		all = append(all, Completion{name, "field", t.Fields[name].String()})
	}
	return all
}
