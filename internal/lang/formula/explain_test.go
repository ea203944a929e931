package formula_test

import (
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestUnmetNamesTheFalsePartsWithTheirValues(t *testing.T) {
	o := value.NewObject("deal")
	for name, kind := range map[string]value.Kind{
		"status": value.Text, "amount": value.Integer, "cap": value.Decimal, "won": value.Boolean, "ends": value.Date, "note": value.Text, "tags": value.List,
	} {
		t := value.TypeOf(kind)
		if kind == value.List {
			t = value.ListType(value.TypeOf(value.Text))
		}
		o.Add(&value.Field{Name: name, Type: t})
	}
	row := o.ReadImage(`{"id": "d", "status": "draft", "amount": 5, "cap": 2.5, "won": false, "ends": "2027-01-01", "tags": ["a"]}`)
	scope := formula.Scope{Names: map[string]formula.Binding{"record": {Slot: formula.Record, Type: value.RefType(o)}}}
	for source, want := range map[string]string{
		`record.status == "draft"`:                   ``,
		`record.status == "active"`:                  `status is "draft", not "active"`,
		`record.status != "draft"`:                   `status is "draft"`,
		`record.note != null`:                        `note is empty`,
		`record.status == null`:                      `status is "draft", not empty`,
		`10 < record.amount`:                         `amount is 5, not more than 10`,
		`record.amount <= record.cap`:                `amount is 5, not at most cap (2.5)`,
		`record.amount * 2 > 11`:                     `record.amount * 2 is 10 (amount is 5), not more than 11`,
		`record.ends > today()`:                      `ends is 2027-01-01, not after today() (2027-02-01)`,
		`record.status in ["a", "b"]`:                `status is "draft", not one of ["a","b"]`,
		`record.status not in ["draft"]`:             `status is "draft", which is one of ["draft"]`,
		`"b" in record.tags`:                         `tags is ["a"], not a list with "b"`,
		`record.amount == 5 and record.won`:          `won is false`,
		`record.won or record.amount > 9`:            `won is false; amount is 5, not more than 9`,
		`not (record.won or record.amount > 1)`:      `amount is 5, which is more than 1`,
		`record.won and 1 / (record.amount - 5) > 0`: `won is false`,
		`any(record.tags, # == record.status)`:       `any(record.tags, # == record.status) is false (tags is ["a"], status is "draft")`,
		`let twice = record.amount * 2; twice > 100`: `let twice = record.amount * 2; twice > 100 is false (amount is 5)`,
		`false`: `false is never true`,
	} {
		e, err := formula.CompileCondition(source, scope)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		env := formula.Env{Vars: make([]value.Value, formula.FirstFree), Now: time.Date(2027, 2, 1, 0, 0, 0, 0, time.UTC), Zone: time.UTC, Budget: formula.DefaultBudget}
		env.Vars[formula.Record] = value.NewRecord(row)
		if parts, err := e.Unmet(&env); err != nil || strings.Join(parts, "; ") != want {
			t.Errorf("%s:\n got %q, %v\nwant %s", source, parts, err, want)
		}
	}
}
