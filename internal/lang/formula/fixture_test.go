package formula_test

import (
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A fixture is two objects with a few records, and a name of each sort.
type fixture struct {
	testing.TB
	account, deal *value.Object
	scope         formula.Scope
	formulas      formula.Fields
	accounts      map[string]*value.Row
	vars          []value.Value
	// asked lists the records that evaluation has asked for.
	asked []string
}

func newFixture(tb testing.TB) *fixture {
	f := &fixture{TB: tb, account: value.NewObject("account"), deal: value.NewObject("deal"), formulas: formula.Fields{}}
	add := func(o *value.Object, t value.Type, names ...string) {
		for _, name := range names {
			o.Add(&value.Field{Name: name, Type: t})
		}
	}
	add(f.account, value.TypeOf(value.Text), "name")
	add(f.account, value.RefType(f.account), "parent")
	add(f.deal, value.TypeOf(value.Text), "name", "status", "code", "note", "in")
	add(f.deal, value.TypeOf(value.Integer), "n", "zero", "none")
	add(f.deal, value.TypeOf(value.Decimal), "amount")
	add(f.deal, value.TypeOf(value.Boolean), "won", "unsure")
	add(f.deal, value.TypeOf(value.Date), "due", "never")
	add(f.deal, value.TypeOf(value.Datetime), "at")
	add(f.deal, value.TypeOf(value.List), "tags", "untagged")
	add(f.deal, value.TypeOf(value.JSON), "data")
	add(f.deal, value.RefType(f.account), "account", "partner")
	f.deal.Field("status").OneOf = value.NewTextList([]string{"open", "closed"}).List()
	f.deal.Field("code").Unique = true

	f.scope = formula.Scope{
		Names:   map[string]formula.Binding{},
		Hidden:  map[string]string{"error": "error is only known in a fault path"},
		Formula: func(field *value.Field) *formula.Expr { return f.formulas[field] },
	}
	f.define(f.account, "title", `record.name ?? "unnamed"`)
	f.define(f.deal, "yearly", `record.amount * 12`)
	f.define(f.deal, "late", `record.due < today()`)
	f.define(f.deal, "group", `record.account.parent ?? record.account`)
	f.define(f.deal, "ratio", `record.n / record.zero`)
	f.define(f.deal, "initials", `join(map(record.tags, #[0]))`)
	f.deal.Add(&value.Field{Name: "broken", Formula: true})

	f.accounts = map[string]*value.Row{
		"a1": f.account.ReadImage(`{"id": "a1", "name": "Acme", "parent": "a2"}`),
		"a2": f.account.ReadImage(`{"id": "a2", "name": "Apex"}`),
	}
	record := f.deal.ReadImage(`{"id": "d1", "name": "Zoë <&>", "status": "open", "n": 7, "zero": 0, "amount": 10.50, "won": true,
		"due": "2027-01-31", "at": "2027-03-27T23:30:00Z", "tags": ["red", "green"], "account": "a1",
		"data": {"n": 2, "s": "x", "ok": true, "day": "2027-02-01", "list": [1, 2.5], "deep": {"k": null}}}`)
	prior := f.deal.ReadImage(`{"id": "d1", "status": "closed", "n": 7, "amount": 10.5, "account": "a2"}`)
	deals := []value.Value{value.NewRecord(record), value.NewRecord(f.deal.ReadImage(`{"id": "d2", "n": 1, "status": "open"}`))}

	f.vars = make([]value.Value, formula.FirstFree+2)
	bind := func(name string, slot formula.Slot, t value.Type, v value.Value) {
		f.scope.Names[name], f.vars[slot] = formula.Binding{Slot: slot, Type: t}, v
	}
	run := value.NewMap(map[string]value.Value{"id": value.NewText("r1"), "attempt": value.NewInteger(2)})
	bind("record", formula.Record, value.RefType(f.deal), deals[0])
	bind("prior", formula.Prior, value.RefType(f.deal), value.NewRecord(prior))
	bind("row", formula.Row, value.RefType(f.deal), deals[1])
	bind("run", formula.Run, formula.Constant(run).Type(), run)
	bind("deals", formula.FirstFree, value.ListType(value.RefType(f.deal)), value.NewList(deals))
	bind("buyer", formula.FirstFree+1, value.RefType(f.account), value.NewRef(f.account, "a2"))
	return f
}

func (f *fixture) define(o *value.Object, name, src string) {
	names := map[string]formula.Binding{"record": {Slot: formula.Record, Type: value.RefType(o)}}
	e := must(formula.Compile(src, formula.Scope{Names: names, Formula: f.scope.Formula}))
	field := &value.Field{Name: name, Type: e.Type(), Formula: true}
	o.Add(field)
	f.formulas[field] = e
}

func (f *fixture) Row(_ *value.Object, id string) *value.Row {
	f.asked = append(f.asked, id)
	return f.accounts[id]
}

// env is in Berlin, half an hour into the day on which its clocks go forward.
func (f *fixture) env() *formula.Env {
	return &formula.Env{
		Vars: f.vars, Rows: f, Budget: formula.DefaultBudget,
		Now: time.Date(2027, time.March, 27, 23, 30, 0, 0, time.UTC), Zone: must(calendar.LoadZone("Europe/Berlin")),
	}
}

func (f *fixture) compile(src string) *formula.Expr {
	f.Helper()
	e, err := formula.Compile(src, f.scope)
	if err != nil {
		f.Fatalf("%s: %v", src, err)
	}
	return e
}

// outcome describes what became of a compilation: the type and the value as JSON,
// or "refused: " or "fails: " and the message.
func (f *fixture) outcome(e *formula.Expr, err error) string {
	if err != nil {
		return "refused: " + err.Error()
	}
	v, err := e.Eval(f.env())
	if err != nil {
		return "fails: " + err.Error()
	}
	if !conforms(v, e.Type()) {
		return "a " + v.Kind().String() + " that is no " + e.Type().String()
	}
	return e.Type().String() + " " + string(v.AppendJSON(nil))
}

// expect compares an outcome with want. Of a message, want need only hold a part.
func (f *fixture) expect(what, got, want string) {
	f.Helper()
	if verdict, part, _ := strings.Cut(want, ": "); verdict == "refused" || verdict == "fails" {
		if strings.HasPrefix(got, verdict) && strings.Contains(got, part) {
			return
		}
	}
	if got != want {
		f.Errorf("%.200s\n got: %.300s\nwant: %s", what, got, want)
	}
}

// table runs lines of the form "source → outcome".
func (f *fixture) table(lines string, outcome func(src string) string) {
	f.Helper()
	for line := range strings.Lines(lines) {
		if src, want, ok := strings.Cut(line, "→"); ok {
			src = strings.TrimSpace(src)
			f.expect(src, outcome(src), strings.TrimSpace(want))
		}
	}
}

func expectOutcomes(t *testing.T, lines string) {
	t.Helper()
	f := newFixture(t)
	f.table(lines, func(src string) string { return f.outcome(formula.Compile(src, f.scope)) })
}

// conforms reports whether v is a value of type t.
func conforms(v value.Value, t value.Type) bool {
	switch {
	case v.IsNull():
		return true
	case t.Kind == value.JSON:
		if k := v.Kind(); k == value.Date || k == value.Datetime || k == value.Span || k == value.Ref {
			return false
		}
		t.Elem = &value.Type{Kind: value.JSON}
	case v.Kind() != t.Kind:
		return false
	}
	for _, item := range v.List() {
		if !conforms(item, *t.Elem) {
			return false
		}
	}
	for key, item := range v.Map() {
		part := t.Fields[key]
		if t.Elem != nil {
			part = *t.Elem
		}
		if !conforms(item, part) {
			return false
		}
	}
	return true
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func dotted(path formula.Path) string {
	names := make([]string, len(path))
	for i, f := range path {
		names[i] = f.Name
	}
	return strings.Join(names, ".")
}
