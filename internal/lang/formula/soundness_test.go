package formula_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// operands has a value of every type, and json of every kind.
var operands = []string{
	"null", "record.none", "record.n", "(-9223372036854775807 - 1)", "0", "record.amount", `"D"`, "record.name", "record.won",
	"record.due", `date("0001-01-01")`, "record.at", "days(1)", "hours(1)", "record.account", "record.tags", "deals", "[]",
	"[1, 2.5, null]", "[record.due, record.at]", "[[1], record.data]", "run", "{a: record.due, b: 1}", "groupBy(deals, .n)",
	"record.data", "record.data.n", "record.data.s", "record.data.list", "record.data.ok", "record.data.none",
}

func TestWhatCompilesGivesItsTypeOrFails(t *testing.T) {
	f := newFixture(t)
	forms := []string{"X[Y]", "X[Y:]", "[X, Y]", "-X + Y", "record.won ? X : Y", "X in [Y]", "reduce(X, #acc + #, Y)", "reduce(X, #, Y)"}
	for op := range strings.FieldsSeq("+ - * / % ** .. ?? == < in contains matches and") {
		forms = append(forms, "X "+op+" Y")
	}
	for _, name := range formula.FunctionNames {
		forms = append(forms, name+"(X)", name+"(X, #)", name+"(X, Y)", name+"(X, Y, Y)")
	}
	for _, form := range forms {
		for _, x := range operands {
			for _, y := range operands {
				f.checkSound(strings.NewReplacer("X", x, "Y", y).Replace(form))
				if !strings.Contains(form, "Y") {
					break
				}
			}
		}
	}
}

// checkSound evaluates src, if it compiles, with a budget that is ample and with ones that are not.
func (f *fixture) checkSound(src string) {
	e, err := formula.Compile(src, f.scope)
	if err != nil {
		return
	}
	v, err := e.Eval(f.env())
	if !conforms(v, e.Type()) {
		f.Errorf("%s gives the %s %s, which is no %s", src, v.Kind(), value.Describe(v), e.Type())
	}
	want := fmt.Sprint(v, err)
	for budget := range int64(20) {
		env := f.env()
		env.Budget = budget
		if v, err := e.Eval(env); !errors.Is(err, formula.ErrBudget) && fmt.Sprint(v, err) != want {
			f.Errorf("%s gives %v, %v on a budget of %d, but %s on a full one", src, v, err, budget, want)
		}
	}
}
