package formula_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/formula/formulatest"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestFilterAgreesWithEvaluation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := formulatest.DrawWorld(t)
		for range 30 {
			checkAgreement(t, world, formulatest.DrawCondition(t))
		}
	})
}

func checkAgreement(t *rapid.T, world *formulatest.World, src string) {
	e, err := formula.CompileCondition(src, formulatest.Scope())
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	filter, err := e.Filter(world.Env(nil))
	if err != nil {
		if e.KeyField() == nil {
			t.Fatalf("%s: %v", src, err)
		}
		return
	}
	all := formula.Cond{Op: formula.And, Args: filter.All}
	if problem := malformed(all); problem != "" {
		t.Fatalf("%s gives %s: %s", src, show(filter), problem)
	}
	if key := e.KeyField(); key != nil && show(filter) != "false" && !slices.ContainsFunc(filter.All, func(c formula.Cond) bool {
		return c.Op == formula.Equal && c.Other == nil && slices.Equal(c.Field, formula.Path{key})
	}) {
		t.Fatalf("%s gives %s, which lacks the key %s", src, show(filter), key.Name)
	}
	for _, row := range world.Items {
		holds, err := e.Holds(world.Env(row))
		if got := passes(world, all, row); err == nil && got != holds && (holds || !filter.Partial) {
			t.Fatalf("%s is %t, but %s is %t, for %s", src, holds, show(filter), got, row.AppendJSON(nil))
		}
	}
}

// passes is the meaning of a Cond, written from its documentation.
func passes(rows formula.Rows, c formula.Cond, row *value.Row) bool {
	switch c.Op {
	case formula.And:
		return !slices.ContainsFunc(c.Args, func(arg formula.Cond) bool { return !passes(rows, arg, row) })
	case formula.Or:
		return slices.ContainsFunc(c.Args, func(arg formula.Cond) bool { return passes(rows, arg, row) })
	case formula.Not:
		return !passes(rows, c.Args[0], row)
	default:
	}
	a, b := read(rows, row, c.Field), c.Value
	if c.Other != nil {
		b = read(rows, row, c.Other)
	}
	if c.Op == formula.Equal || a.IsNull() || b.IsNull() {
		return c.Op == formula.Equal && value.Equal(a, b)
	}
	has := func(list, v value.Value) bool {
		return slices.ContainsFunc(list.List(), func(item value.Value) bool { return value.Equal(item, v) })
	}
	order := value.Compare(a, b)
	return map[formula.Op]bool{
		formula.Less: order < 0, formula.LessOrEqual: order <= 0, formula.Greater: order > 0, formula.GreaterOrEqual: order >= 0,
		formula.In: has(b, a), formula.Has: has(a, b),
		formula.Contains:   strings.Contains(a.Text(), b.Text()),
		formula.StartsWith: strings.HasPrefix(a.Text(), b.Text()),
		formula.EndsWith:   strings.HasSuffix(a.Text(), b.Text()),
	}[c.Op]
}

func read(rows formula.Rows, row *value.Row, path formula.Path) value.Value {
	v := row.Get(path[0])
	if len(path) == 1 || v.IsNull() {
		return v
	}
	return read(rows, rows.Row(v.Object(), v.Text()), path[1:])
}

// malformed says how c breaks what a database is promised of a Cond.
func malformed(c formula.Cond) string {
	for _, arg := range c.Args {
		if problem := malformed(arg); problem != "" {
			return problem
		}
	}
	if c.Op <= formula.Not {
		return ""
	}
	plain := func(k value.Kind) value.Kind {
		if k == value.Ref {
			return value.Text
		}
		return k
	}
	kind, values := plain(c.Field.Last().Type.Kind), []value.Value{c.Value}
	switch {
	case slices.ContainsFunc(slices.Concat(c.Field, c.Other), func(f *value.Field) bool { return f.Formula }):
		return "a formula field"
	case c.Other != nil:
		if plain(c.Other.Last().Type.Kind) != kind || !kind.Ordered() || c.Op == formula.In || c.Op == formula.Has {
			return "fields that do not compare"
		}
		return ""
	case c.Op == formula.Equal && c.Value.IsNull():
		return ""
	case c.Op == formula.Has && kind == value.List:
		kind = value.Text
	case c.Op == formula.In:
		values = c.Value.List()
	}
	for _, v := range values {
		_, err := calendar.InRange(v.Datetime())
		if plain(v.Kind()) != kind || !kind.Ordered() || kind == value.Datetime && err != nil ||
			!utf8.ValidString(v.Text()) || strings.Contains(v.Text(), "\x00") {
			return fmt.Sprintf("the %s %q", v.Kind(), v)
		}
	}
	return ""
}
