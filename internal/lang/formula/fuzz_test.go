package formula_test

import (
	"errors"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var seeds = []string{
	`record.status == "open" and not (row.amount > 10.5 / record.n) or "red" in row.tags`,
	`let a = record.data.list; a[1:] | map(# * 2 % 3 ** -1) | sum()`,
	`if changed(record.group.title) { [record.due + months(1), now()] } else { [] }`,
	`reduce(sortBy(deals, .n, "desc") | map(.name ?? ""), #acc + #, "") matches "^a"`,
	`format(datetime(date(2027, 1, 31), "09:00", "UTC"), "D MMM [at] HH")`,
	`values({a: round(mean(1..3), 2), b: null, c: groupBy(record.tags, len(#))})`,
	`(row.n ?? 0) in [1, row.zero] ? row.late : row.at <= today()`,
	`uniq(flatten(concat([[days(1)]], [fromJSON("[1]")])))[-1]`,
}

func FuzzCompile(f *testing.F) {
	for _, src := range seeds {
		f.Add(src)
	}
	fuzz(f, formula.Compile)
}

func FuzzCompileTemplate(f *testing.F) {
	for _, src := range seeds {
		f.Add("é $${ ${" + src + "} }")
	}
	fuzz(f, formula.CompileTemplate)
}

func fuzz(f *testing.F, compile func(string, formula.Scope) (*formula.Expr, error)) {
	f.Fuzz(func(t *testing.T, src string) {
		world := newFixture(t)
		e, err := compile(src, world.scope)
		if err != nil {
			if e, ok := errors.AsType[*formula.Error](err); !ok || e.Offset < 0 || e.Offset > len(src) {
				t.Fatalf("the error has no place in the source: %#v", err)
			}
			return
		}
		env := world.env()
		env.Budget = 100_000
		if v, err := e.Eval(env); err == nil && !conforms(v, e.Type()) {
			t.Fatalf("%s is no %s", value.Describe(v), e.Type())
		}
		if filter, err := e.Filter(env); err == nil {
			if problem := malformed(formula.Cond{Args: filter.All}); problem != "" {
				t.Fatalf("the filter has %s", problem)
			}
		}
	})
}
