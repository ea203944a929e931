package formula

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Completion is a word that could come next in an expression.
type Completion struct {
	Name string `json:"name"`
	Kind string `json:"kind" enum:"name,field,function"`
	Type string `json:"type,omitempty" example:"ref(account)"`
}

// Complete lists what may follow the expression prefix and a dot. If prefix is empty, it lists
// what may begin an operand.
func (s Scope) Complete(prefix string) []Completion {
	all := []Completion{}
	if prefix == "" {
		for _, name := range sortedKeys(s.Names) {
			all = append(all, Completion{Name: name, Kind: "name", Type: s.Names[name].Type.String()})
		}
		for _, name := range slices.Sorted(slices.Values(functionNames)) {
			all = append(all, Completion{Name: name, Kind: "function"})
		}
		return all
	}
	x, err := Compile(prefix, s)
	if err != nil {
		return all
	}
	t := x.Type()
	if t.Kind == value.Ref {
		for _, f := range slices.Concat(t.Object.Fields, t.Object.Formulas) {
			all = append(all, Completion{Name: f.Name, Kind: "field", Type: f.Type.String()})
		}
	}
	for _, name := range sortedKeys(t.Fields) {
		all = append(all, Completion{Name: name, Kind: "field", Type: t.Fields[name].String()})
	}
	return all
}
