package formula_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/formula/formulatest"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func names[T any](items []T, name func(T) string) string {
	var all []string
	for _, item := range items {
		all = append(all, name(item))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestReads(t *testing.T) {
	f := newFixture(t)
	f.table(`
		record.n + record.n + row.amount         → n |
		record.id + record.account.id            → account id |
		record.account.parent.name               → account account.parent account.parent.name |
		changed(record.status)                   → status | status
		prior.yearly                             → | amount
		record.group.title                       → account account.name account.parent account.parent.name |
		let r = record; r.account.name           → account account.name |
		(record.won ? record : prior).n          → n won | n
		map([record.partner], .name)             → partner partner.name |
		{a: record, b: record.account}.a.n       → account n |
	`, func(src string) string {
		e := f.compile(src)
		return strings.TrimSpace(names(e.Reads(formula.Record), dotted) + " | " + names(e.Reads(formula.Prior), dotted))
	})
}

func TestObjectsAndFields(t *testing.T) {
	f := newFixture(t)
	f.table(`
		record.n + prior.n + row.n     → | n
		record.account.id + buyer.id   → | account id
		record.account.name            → account | account name
		buyer.title                    → account | name title
		record.group                   → account | account group parent
		record.yearly                  → | amount yearly
		map(deals, .n)                 → deal | n
	`, func(src string) string {
		e := f.compile(src)
		objects := names(e.Objects(), func(o *value.Object) string { return o.Name })
		return strings.TrimSpace(objects + " | " + names(e.Fields(), func(f *value.Field) string { return f.Name }))
	})
}

func TestUses(t *testing.T) {
	f := newFixture(t)
	f.table(`
		1                     → record false, prior false, clock false
		changed(record.n)     → record true, prior true, clock false
		row.late              → record false, prior false, clock true
		map(deals, now())     → record false, prior false, clock true
	`, func(src string) string {
		e := f.compile(src)
		return fmt.Sprintf("record %t, prior %t, clock %t", e.Uses(formula.Record), e.Uses(formula.Prior), e.UsesClock())
	})
}

func TestAnIDCostsNoRead(t *testing.T) {
	f := newFixture(t)
	must(f.compile(`record.account.id + buyer.id + string(record.account == buyer)`).Eval(f.env()))
	if f.asked != nil {
		t.Errorf("asked for %v", f.asked)
	}
}

func TestANilExprIsNoCondition(t *testing.T) {
	var e *formula.Expr
	filter := must(e.Filter(nil))
	if !must(e.Holds(nil)) || e.Uses(formula.Record) || e.UsesClock() || e.Reads(formula.Record) != nil ||
		e.Fields() != nil || e.Objects() != nil || e.KeyField() != nil || filter.All != nil || filter.Partial {
		t.Error("a nil Expr should hold, and use nothing")
	}
}

func TestFieldsThatAreNotReadDoNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := formulatest.DrawWorld(t)
		e := must(formula.Compile(formulatest.DrawCondition(t), formulatest.Scope()))
		for _, row := range world.Items {
			bare := row.Object.NewRow()
			bare.Values[0] = row.Values[0]
			for _, path := range e.Reads(formula.Row) {
				bare.Values[path[0].Index] = row.Get(path[0])
			}
			env := world.Env(bare)
			if len(e.Objects()) == 0 {
				env.Rows = nil
			}
			if got, want := fmt.Sprint(e.Holds(env)), fmt.Sprint(e.Holds(world.Env(row))); got != want {
				t.Fatalf("%s gives %s on only what it reads, and %s on all", e.Source(), got, want)
			}
		}
	})
}
