package formula_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestTo(t *testing.T) {
	f := newFixture(t)
	f.table(`
		record.n        as record.amount   → decimal 7
		record.amount * 2 as record.n      → integer 21
		record.amount   as record.n        → fails: 10.50 is not an integer, in record.amount
		1.5             as record.n        → refused: 1.5 is not an integer
		null            as record.due      → date null
		record.due      as record.at       → datetime "2027-01-30T23:00:00Z"
		record.at       as record.due      → refused: convert it with date(…)
		record.at       as record.name     → text "2027-03-28T00:30:00+01:00"
		record.won      as record.name     → text "true"
		record.account  as record.name     → text "a1"
		record.status   as record.account  → ref(account) "open"
		12              as record.account  → ref(account) "12"
		record          as record.account  → refused: this is ref(deal), but ref(account) is needed
		"2027-01-01"    as record.due      → date "2027-01-01"
		"2027-07-01 09:00" as record.at    → datetime "2027-07-01T07:00:00Z"
		"12.50"         as record.amount   → decimal 12.50
		"12"            as record.data     → json "12"
		"2027-13-01"    as record.due      → refused: is not a date
		record.name     as record.n        → refused: convert it with int(…)
		record.name     as record.amount   → refused: convert it with decimal(…)
		record.name     as record.won      → refused: compare it
		record.name     as record.tags     → refused: split(…)
		record.tags     as record.name     → refused: join(…)
		run             as record.name     → refused: toJSON(…)
		record.n        as record.won      → refused: this is integer, but boolean is needed
		record.data.day as record.due      → date "2027-02-01"
		record.data.n   as record.name     → text "2"
		record.data.s   as record.n        → fails: "x" is not an integer
		record.data.list as [1]            → fails: item 2: 2.5 is not an integer
		record.data.deep as {k: 1}         → map {"k":null}
		record.data.deep as {j: 1}         → fails: there is no key "k"
		{a: record.due} as record.data     → json {"a":"2027-01-31"}
		{a: 1}          as {a: 1.5, b: 1}  → map {"a":1}
		deals           as record.tags     → list ["d1","d2"]
		[1, record.at]  as record.tags     → list ["1","2027-03-28T00:30:00+01:00"]
		[]              as record.tags     → list []
		["2027-01-01", today()] as [today()] → list of date ["2027-01-01","2027-03-28"]
		[1, [2]]        as record.tags     → refused: item 2: this is list of integer
	`, func(line string) string {
		src, example, _ := strings.Cut(line, " as ")
		return f.outcome(f.compile(strings.TrimSpace(src)).To(f.compile(example).Type()))
	})
}

func TestToLetsARecordKeepItsRow(t *testing.T) {
	f := newFixture(t)
	e := f.compile("{deal: record, n: 1}")
	v := must(must(e.To(f.compile("{deal: record, n: 1.5}").Type())).Eval(f.env()))
	if v.Map()["deal"].Row() == nil {
		t.Error("the row was dropped")
	}
}

func TestAsText(t *testing.T) {
	f := newFixture(t)
	f.table(`
		record.name  → text "Zoë <&>"
		record.tags  → text "red, green"
		record.none  → text null
		days(2)      → text "2 days"
	`, func(src string) string { return f.outcome(f.compile(src).AsText(), nil) })
}

func TestUnify(t *testing.T) {
	f := newFixture(t)
	f.table(`
		null and 1                 → integer
		1 and 1.5                  → decimal
		today() and now()          → datetime
		record and "a"             → text
		record and prior           → ref(deal)
		record.data and today()    → json
		[] and [1]                 → list of integer
		[1] and [1.5]              → list of decimal
		run and groupBy(deals, .n) → json
		1 and "a"                  → none
		record and buyer           → none
		[1] and ["a"]              → none
		{a: 1} and {a: "a"}        → none
	`, func(line string) string {
		x, y, _ := strings.Cut(line, " and ")
		a, b := f.compile(x).Type(), f.compile(y).Type()
		one, ok := formula.Unify(a, b)
		switch other, same := formula.Unify(b, a); {
		case !ok && !same:
			return "none"
		case one.String() != other.String():
			return "not symmetric"
		}
		must(f.compile(x).To(one))
		must(f.compile(y).To(one))
		return one.String()
	})
}

func TestConstants(t *testing.T) {
	f := newFixture(t)
	f.table(`
		-1.5 * 2                           → -3.0
		{a: [1, upper("b")]}               → {"a":[1,"B"]}
		days(1)                            → "1 day"
		date("2027-01-31") + months(1)     → "2027-02-28"
		datetime("2027-01-01T00:00:00Z")   → "2027-01-01T00:00:00Z"
		datetime("2027-01-01 00:00")       → varies
		date("2027-01-01T00:00:00Z")       → varies
		today()                            → varies
		record.n                           → varies
		1 / 0                              → varies
	`, func(src string) string {
		if v, ok := f.compile(src).Constant(); ok {
			return value.Describe(v)
		}
		return "varies"
	})
}

func TestBuiltExpressions(t *testing.T) {
	f := newFixture(t)
	text, number := formula.Constant(value.NewText("2027-01-01")), f.compile("record.n")
	list := func(items ...*formula.Expr) *formula.Expr { return formula.ListOf(items) }
	for want, e := range map[string]*formula.Expr{
		`list of decimal [7,10.50]`:                 list(number, f.compile("record.amount")),
		`list of json ["2027-01-01",7]`:             list(text, number),
		`list of date ["2027-01-01"]`:               must(list(text).To(value.ListType(value.TypeOf(value.Date)))),
		`map {"a":[7],"b":"2027-01-01"}`:            formula.MapOf(map[string]*formula.Expr{"a": list(number), "b": text}),
		`fails: by zero, in record.n % record.zero`: list(number, f.compile("record.n % record.zero")),
		`list of list of decimal [[1],[2.5]]`:       formula.Constant(must(value.ParseJSON("[[1], [2.5]]"))),
		`ref(account) "a1"`:                         formula.Constant(value.NewRef(f.account, "a1")),
		`span "3 hours"`:                            formula.Constant(value.NewSpan(calendar.Span{N: 3, Unit: calendar.Hour})),
	} {
		f.expect(e.Source(), f.outcome(e, nil), want)
	}
	if e := formula.MapOf(map[string]*formula.Expr{"a": list(number)}); !e.Uses(formula.Record) || len(e.Reads(formula.Record)) != 1 {
		t.Error("a map of lists has lost what its parts read")
	}
}

func TestFieldOf(t *testing.T) {
	f := newFixture(t)
	f.table(`
		account.parent.name → text "Apex"
		group.title         → text "Apex"
		data.n              → json 2
		account.nmae        → refused: did you mean "name"?
		n.x                 → refused: integer has no field
		                    → refused: deal has no field ""
	`, func(src string) string { return f.outcome(formula.FieldOf(f.deal, src, formula.Record, f.scope)) })
}

func TestPathOf(t *testing.T) {
	f := newFixture(t)
	f.table(`
		id                  → id
		account.parent.name → account.parent.name
		account.id          → account
		yearly              → refused: formula field
		data.n              → refused: data is json, which has no fields
		account.nmae        → refused: did you mean "name"?
	`, func(src string) string {
		path, err := formula.PathOf(f.deal, src)
		if err != nil {
			return "refused: " + err.Error()
		}
		return dotted(path)
	})
}
