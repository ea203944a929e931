package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Tally adds to the totals of the firing that started the run.
type Tally struct{ Totals []Total }

// A Total is a name, and a decimal to add to it.
type Total struct {
	Name   string
	Amount *formula.Expr
}

func (t *Tally) describe() Description {
	var d Description
	for _, total := range t.Totals {
		d.Expressions = append(d.Expressions, total.Amount)
	}
	return d
}

var tallyStep = stepKind{
	form: stepForm([]string{"tally"}),
	read: (*bodyChecker).tally,
	help: keyHelp{
		"step.tally": {mappingSchema, "Adds to the totals of the firing that started the run."},
	},
}

func (b *bodyChecker) tally(m mapping) Action {
	n := m["tally"]
	tally := &Tally{}
	seen := map[string]Pos{}
	for _, e := range b.entries(n, "a mapping from the names of totals to what is added to them") {
		name := b.uniqueName(e.key, "total", seen)
		amount := b.typed(e.value, value.TypeOf(value.Decimal))
		tally.Totals = append(tally.Totals, Total{Name: name, Amount: amount})
	}
	if n.is(mapNode) && len(n.entries) == 0 {
		b.problem(n.pos, "a tally needs at least one total")
	}
	return tally
}
