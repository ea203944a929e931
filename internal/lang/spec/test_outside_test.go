package spec

import (
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

const outsideTest = events + `{kind: flow, name: f, object: order, inputs: {day: date}, steps: [stop: true]}
---
kind: test
name: it works
steps:
`

func TestOutsideActionRefusals(t *testing.T) {
	testRefusals(t, outsideTest, map[string]refusal{
		"publish":    {"- publish: ‸paymnt\n- publish: ‸payment\n- publish: ‸morrow.run_failed", "did you mean | required | only Morrow"},
		"start":      {"- start: ‸g\n- start: ‸f\n- {start: f, record: o, with: {‸dy: x}}", `unknown flow | say which with record | did you mean "day"`},
		"respond":    {"- {respond: ‸a.test, status: ‸0, times: ‸0, body: ‸'${now()}'}", "not a URL | 200 to 599 | from 1 | fixed value"},
		"during":     {"- {outage: 1 day, during: [{publish: payment, data: {order: o}}, {start: f, record: o}]}", ""},
		"redeployed": {"- deploy: {kind: flow, name: g}\n- deploy: {kind: event, name: e}\n- start: g\n- {outage: 1 day, during: [publish: e]}", ""},
	})
}

func TestOutsideActionsAreResolved(t *testing.T) {
	docs, p := mustLoad(t, outsideTest+`
- {publish: payment, id: p1, data: {order: o1, amount: 1.50}}
- {start: f, record: o1, with: {day: "${today()}"}}
- {respond: "https://a.test/x", status: 503, times: 2, headers: {Retry-After: 60}, body: {n: [1, x]}}
- respond: https://a.test/x`)
	test, err := docs[len(docs)-1].Test()
	if err != nil {
		t.Fatal(err)
	}
	now, _ := test.Start.From(time.Time{}, time.UTC)
	publish, start := test.Steps[0].Action.(*PublishEvent), test.Steps[1].Action.(*StartFlow)
	busy, plain := test.Steps[2].Action.(*Respond), test.Steps[3].Action.(*Respond)
	event, data, _ := publish.Resolve(p, now)
	flow, with, _ := start.Resolve(p, now)
	wantAll(t, map[string]bool{
		"publish":  publish.ID == "p1" && event == p.Events["payment"] && value.NewMap(data).String() == `{"amount":1.50,"order":"o1"}`,
		"start":    start.Record == "o1" && flow == p.Flows["f"] && with["day"].String() == "2027-01-04",
		"respond":  busy.Status == 503 && busy.Times == 2 && busy.Headers["retry-after"] == "60" && busy.Body.String() == `{"n":[1,"x"]}`,
		"defaults": plain.Status == 200 && plain.Times == 1 && plain.Body.String() == "{}",
	})
}
