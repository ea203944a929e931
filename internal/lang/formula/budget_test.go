package formula_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// doubling binds v0 to first, and each next name to step with x as the one before.
func doubling(first, step string, times int) string {
	lets := []string{"let v0 = " + first}
	for i := range times {
		lets = append(lets, fmt.Sprintf("let v%d = %s", i+1, strings.ReplaceAll(step, "x", fmt.Sprint("v", i))))
	}
	return strings.Join(lets, "; ") + fmt.Sprint("; v", times)
}

func TestTheBudgetStopsWorkBeforeItIsDone(t *testing.T) {
	f := newFixture(t)
	const budget, mostBytes = 100_000, 64 << 20
	for _, src := range []string{
		`1..9223372036854775807`,
		`(-9223372036854775807)..9223372036854775807`,
		`repeat("ab", 9223372036854775807)`,
		`let s = repeat("a", 100000); replace(s, "", s)`,
		`join(1..10000, repeat("a", 100000))`,
		`split(repeat("a", 1000000), "")`,
		`let l = 1..10000; map(l, l)`,
		`let l = 1..10000; count(l, count(l, true) > 0)`,
		`let l = 1..10000; count(l, 0 in l)`,
		`let l = 1..10000; count(l, l == l)`,
		`let s = repeat("a", 100000); count(1..10000, s contains "b")`,
		`repeat("a", 100000) matches "(a?){500}b"`,
		`reduce(1..100, #acc + #acc, "a")`,
		`reduce(1..100, concat(#acc, #acc), [1])`,
		`reduce(1..100, toJSON(#acc), "a")`,
		doubling("record.n", "[x, x]", 60),
		doubling("record.n", "{a: x, b: x}", 60),
	} {
		e, env := f.compile(src), f.env()
		env.Budget = budget
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := e.Eval(env)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, formula.ErrBudget) || env.Budget < 0 || used > mostBytes {
			t.Errorf("%.80s: %v, with %d left, after allocating %d bytes", src, err, env.Budget, used)
		}
	}
}

func TestWhatIsBuiltIsBounded(t *testing.T) {
	f := newFixture(t)
	long, err := value.ParseJSON("[" + strings.Repeat("1,", value.MaxItems) + "2]")
	if err != nil {
		t.Fatal(err)
	}
	const text, list = "a text has at most 32 MB", "at most 1000000 items"
	for src, want := range map[string]string{
		`1..1000001`:                                              list,
		`split(repeat("a", 1000001), "")`:                         list,
		`concat(record.data, [1])`:                                list,
		`count(record.data, true)`:                                list,
		`max(record.data)`:                                        list,
		`repeat("a", 40000000)`:                                   text,
		`let s = repeat("a", 6000); replace(s, "a", s)`:           text,
		`let s = repeat("a", 17000000); s + s`:                    text,
		`len(1..999999) + len(1..999998) + len(1..999997)`:        "at most 128 MB",
		`[len(record.data), record.data[-1], first(record.data)]`: "1000001, 2, 1",
	} {
		env := f.env()
		env.Vars[formula.Record].Row().Values[f.deal.Field("data").Index] = long
		v, err := f.compile(src).Eval(env)
		refused := errors.Is(err, formula.ErrTooLarge) && strings.Contains(err.Error(), want)
		if !refused && v.String() != want {
			t.Errorf("%s: %s, %v", src, value.Describe(v), err)
		}
	}
}

func TestEveryEvaluationIsCharged(t *testing.T) {
	f := newFixture(t)
	e, env := f.compile("record.yearly > 1"), f.env()
	env.Budget = 100
	for range 100 {
		if _, err := e.Holds(env); errors.Is(err, formula.ErrBudget) {
			return
		}
	}
	t.Error("the budget never ran out")
}

func TestSourcesAreBounded(t *testing.T) {
	f := newFixture(t)
	chained := "1"
	for range 40 {
		chained = "(0 < " + chained + " < 2 ? record.n : 0)"
	}
	for src, want := range map[string]string{
		strings.Repeat("1", 10_001):                                 "refused: longer than 10000 bytes",
		strings.Repeat("[", 300) + strings.Repeat("]", 300):         "refused: nests more than 200 deep",
		strings.Repeat("(", 4000) + "1" + strings.Repeat(")", 4000): "integer 1",
		chained: "refused: too many parts",
		doubling("record", "x.account == null ? x : record", 50): `ref(deal) "d1"`,
		"\"\xff\"": "refused: not valid UTF-8",
		`"a" matches "` + strings.Repeat("a{1000}", 20) + `"`:            "refused: the pattern is too large",
		`reduce(1..100, record.won ? [#acc] : record.data, record.data)`: "fails: nest more than 64 deep",
	} {
		f.expect(src, f.outcome(formula.Compile(src, f.scope)), want)
	}
	for src, want := range map[string]string{
		strings.Repeat("a", 1<<20+1):              "refused: longer than",
		"${" + strings.Repeat(" ", 10_001) + "1}": "refused: no } within 10000 bytes",
	} {
		f.expect(src, f.outcome(formula.CompileTemplate(src, f.scope)), want)
	}
}

func TestReadsAreBounded(t *testing.T) {
	f := newFixture(t)
	f.account.Add(&value.Field{Name: "other", Type: value.RefType(f.account)})
	src := doubling("record.account", "x.parent ?? x.other", 60)
	f.expect(src, f.outcome(formula.Compile(src, f.scope)), "refused: reads too many fields")
}
