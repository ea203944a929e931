package spec

import (
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

const testHeader = objects + "kind: test\nname: it works\nsteps:\n"

func TestTestRefusals(t *testing.T) {
	testRefusals(t, testHeader, map[string]refusal{
		"unknown action":     {"- ‸advnce: 1 day", `did you mean "advance"`},
		"unknown key":        {"- {create: account, ‸cont: 2}", `did you mean "count"`},
		"bad times":          {"- advance: ‸soon\n- outage: ‸2027-13-01\nstart: ‸now", "not a span | not a date | not a date"},
		"during":             {"- {outage: 1 day, during: [‸advance: 1 day, create: ‸ordr]}", "unknown test action | unknown object"},
		"no id":              {"- ‸delete: order", `needs the key "id"`},
		"nothing expected":   {"- expect: ‸order", "count or rows"},
		"unknown field":      {"- {expect: morrow.runs, where: ‸nope, rows: [‸stauts: x]}", `nope | did you mean "status"`},
		"bad value":          {"- {update: order, id: o, fields: {due: ‸soon}}", "not a date"},
		"unknown name":       {"- undeploy: ‸ofice", `did you mean "office"`},
		"nameless":           {"- deploy: ‸{kind: flow}", "needs a name"},
		"repeated name":      {"- advance: 1 day\n---\nkind: test\nname: ‸it works", "already defined"},
		"meant to fail":      {"- {create: order, fails: required}\n- {deploy: {kind: flow, name: g}, fails: steps}", ""},
		"deploys its object": {"- deploy: {kind: object, name: note}\n- create: note\n- undeploy: note", ""},
	})
}

func readTest(t *testing.T, steps string) (*Test, *Project) {
	t.Helper()
	docs, p := mustLoad(t, testHeader+steps)
	test, err := docs[len(docs)-1].Test()
	if err != nil {
		t.Fatal(err)
	}
	return test, p
}

func TestValuesAreResolvedLate(t *testing.T) {
	test, p := readTest(t, `
- {create: order, count: 3, fields: {id: "o${n}", code: 007, amount: 0.10, due: "${today() + days(n)}"}}
- {create: note, fails: unknown}
- {expect: order, where: row.notice > 1, rows: [{account: a}, {}]}`)
	now, _ := test.Start.From(time.Time{}, time.UTC)
	values, err := test.Steps[0].Action.(*CreateRecords).Resolve(p)
	if err != nil {
		t.Fatal(err)
	}
	fields, err := values.Eval(2, now)
	if got := value.NewMap(fields).String(); err != nil || got != `{"amount":0.10,"code":"007","due":"2027-01-06","id":"o2"}` {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := test.Steps[1].Action.(*CreateRecords).Resolve(p); err == nil || !strings.HasPrefix(err.Error(), "p.yaml:26:12: unknown object") {
		t.Errorf("got %v", err)
	}
	expect := test.Steps[2].Action.(*Expect)
	if e, err := expect.Resolve(p); err != nil || expect.Count != 2 || len(e.Rows) != 2 || e.Where == nil {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestADeployedDefinitionStandsAlone(t *testing.T) {
	test, _ := readTest(t, `
- deploy: {kind: flow, name: a, steps: &steps [fail: "${nope}"]}
- deploy:
    kind: flow
    name: b
    steps: *steps`)
	d := test.Steps[1].Action.(*Deploy).Definition
	wantRoundTrip(t, d)
	if _, err := Check([]*Document{d}); err == nil || !strings.HasPrefix(err.Error(), "p.yaml:25:57: ") {
		t.Errorf("got %v", err)
	}
}
