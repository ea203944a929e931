package formula_test

import (
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/formula"
)

// simple has the sorts of condition that run for every change to every record.
var simple = map[string]string{
	"field":   `record.won`,
	"text":    `record.status == "open"`,
	"several": `record.status == "open" and record.amount > 10 and record.n + 1 in [7, 8]`,
	"changed": `changed(record.status) and len(record.name) > 3`,
	"time":    `record.due + days(30) < today() and record.at > record.due`,
}

func TestSimpleConditionsDoNotAllocate(t *testing.T) {
	f := newFixture(t)
	for _, src := range simple {
		e, env := f.compile(src), f.env()
		if n := testing.AllocsPerRun(10, func() { must(e.Holds(env)) }); n > 0 {
			t.Errorf("%s allocates %v times", src, n)
		}
	}
}

func BenchmarkHolds(b *testing.B) {
	for name, src := range simple {
		b.Run(name, func(b *testing.B) { benchmarkEval(b, newFixture(b).compile(src)) })
	}
}

func BenchmarkDecimals(b *testing.B) {
	benchmarkEval(b, newFixture(b).compile(`round(record.amount * 1.19 + 2, 2)`))
}

func BenchmarkTemplate(b *testing.B) {
	benchmarkEval(b, must(formula.CompileTemplate(`${record.name} ends on ${record.due}`, newFixture(b).scope)))
}

func benchmarkEval(b *testing.B, e *formula.Expr) {
	env := newFixture(b).env()
	b.ReportAllocs()
	for b.Loop() {
		env.Budget = formula.DefaultBudget
		must(e.Eval(env))
	}
}

func BenchmarkFilter(b *testing.B) {
	f := newFixture(b)
	e, env := f.compile(`row.account == record.account and row.status == "open"`), f.env()
	b.ReportAllocs()
	for b.Loop() {
		env.Budget = formula.DefaultBudget
		must(e.Filter(env))
	}
}
