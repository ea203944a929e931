package spec

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// events is objects, and what the flows in these tests wait for.
const events = objects + `kind: event
name: payment
fields:
  id: integer
  order: {type: ref(order), required: true}
  amount: decimal
  at: datetime
  way: {type: text, one_of: [card, cash], default: card}
---
`

func TestEventRefusals(t *testing.T) {
	testRefusals(t, objects+"kind: event\n", map[string]refusal{
		"any names":   {"name: com.example.order-paid\nfields: {id: text, createdAt: date, content-type: text}", ""},
		"reserved":    {"name: ‸morrow.run_failed", "reserved"},
		"bad name":    {"name: ‸order paid", "a letter and then"},
		"bad fields":  {"name: e\nfields: {a: ‸txt, b: {type: text, ‸unique: true}, c: ‸{}}", `did you mean "text" | unknown key | needs the key "type"`},
		"bad default": {"name: e\nfields: {a: {type: date, default: ‸soon}}", "not a date"},
		"reported once": {
			"name: e\nfields: {a: ‸txt}\nwebhook: {verify: hmac, secret: s, data: {a: x}}\n---\n" +
				"{kind: flow, name: f, trigger: {event: e, if: event.a}, steps: [{publish: e, data: {a: 1}}]}",
			"unknown type",
		},
	})
	testRefusals(t, objects+"kind: event\nname: e\nfields: {a: {type: text, required: true}, n: integer}\nwebhook: ", map[string]refusal{
		"nothing":        {"‸{verify: hmac}", `needs the key "secret"`},
		"unknown way":    {"{verify: ‸strip, secret: s}", `did you mean "stripe"`},
		"secret's value": {"{verify: stripe, secret: ‸whsec_123}", "name of a secret"},
		"stray header":   {"{verify: github, secret: s, header: ‸X-Sig}", "goes with verify: hmac"},
		"bad header":     {"{verify: hmac, secret: s, header: ‸X Sig}", "name of a header"},
		"unknown name":   {"{verify: hmac, secret: s, if: ‸record.x}", "unknown name"},
		"unknown field":  {"{verify: hmac, secret: s, data: {‸b: x, n: ‸x}}", "e has no field | not an integer"},
		"required":       {"{verify: hmac, secret: s, data: ‸{n: 1}}", "data must set it"},
	})
}

func TestShapesAcceptAndRead(t *testing.T) {
	_, p := mustLoad(t, events)
	shape := p.Events["payment"].Data
	for given, want := range map[string]string{
		`{"order": "o1", "id": 0, "amount": "1.50", "at": "2027-01-04 10:00"}`: `{"amount":1.50,"at":"2027-01-04T09:00:00Z","id":0,"order":"o1","way":"card"}`,

		`{"order": 7, "way": null}`:     `{"amount":null,"at":null,"id":null,"order":"7","way":null}`,
		`{}`:                            "order: is required",
		`{"order": "o", "way": "gold"}`: `way: "gold" is not one of card, cash`,
		`{"order": "o", "amont": 1}`:    `amont: is unknown; did you mean "amount"?`,
	} {
		v, err := shape.Accept(mustJSON(t, given).Map(), time.FixedZone("", 3600))
		if _, blamed := errors.AsType[*value.FieldError](err); err != nil && (!blamed || err.Error() != want) {
			t.Errorf("%s: got %v", given, err)
		}
		if err == nil && (v.String() != want || !value.Equal(shape.Read(mustJSON(t, want)), v)) {
			t.Errorf("%s: got %s", given, v)
		}
	}
	read := shape.Read(mustJSON(t, `{"order": "o1", "amount": "much", "gone": 1}`)).Map()
	if len(read) != len(shape) || read["order"].Kind() != value.Ref || !read["amount"].IsNull() || !shape.Read(value.Value{}).IsNull() {
		t.Errorf("got %v", read)
	}
}

func mustJSON(t *testing.T, text string) value.Value {
	t.Helper()
	v, err := value.ParseJSON(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestWebhooksExtract(t *testing.T) {
	_, p := mustLoad(t, `kind: event
name: mapped
fields: {invoice: text, amount: decimal}
webhook:
  verify: stripe
  secret: signing
  if: body.type == "paid"
  id: ${headers["x-delivery"]}
  data: {invoice: "${body.data.id}", amount: "${body.data.cents / 100}"}
---
{kind: event, name: plain, fields: {invoice: text, amount: decimal}, webhook: {verify: hmac, secret: s}}
`)
	for _, c := range []struct{ event, body, want string }{
		{"mapped", `{"type": "paid", "data": {"id": 7, "cents": 1250}}`, `d1 {"amount":12.5,"invoice":"7"} true <nil>`},
		{"mapped", `{"type": "paid"}`, `d1 {} true <nil>`},
		{"mapped", `{"type": "other", "data": 1}`, ` {} false <nil>`},
		{"mapped", `{"type": "paid", "data": {"cents": "x"}}`, ` {} false data: `},
		{"plain", `{"invoice": 7, "amount": null, "other": 1}`, ` {"invoice":"7"} true <nil>`},
		{"plain", `[1]`, ` {} true <nil>`},
	} {
		id, data, wanted, err := p.Events[c.event].Webhook.Extract(mustJSON(t, c.body), map[string]string{"X-Delivery": "d1"}, time.Time{})
		if got := fmt.Sprintf("%s %s %t %v", id, value.NewMap(data), wanted, err); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s", c.body, got)
		}
	}
}

func TestEventTriggerRefusals(t *testing.T) {
	const steps = "\nsteps: [stop: true]"
	testRefusals(t, events+"kind: flow\nname: f\n", map[string]refusal{
		"built in":        {"trigger: {event: morrow.run_finished, if: event.attempts > 1}\nsteps: [fail: '${event.outputs.x}']", ""},
		"unknown event":   {"trigger: {event: ‸paymnt, if: event.x}\nsteps: [fail: '${event.x}']", `did you mean "payment"`},
		"misspelt":        {"trigger: {‸evnt: payment}" + steps, `did you mean "event"`},
		"both":            {"object: order\ntrigger: {change: created, event: ‸payment}" + steps, "not both"},
		"no where":        {"object: order\ntrigger: ‸{event: payment}" + steps, "where: true"},
		"needless where":  {"trigger: {event: payment, where: ‸row.id == 'x'}" + steps, "needs an object"},
		"names":           {"object: order\ntrigger: {event: payment, if: ‸row.due == null, where: ‸record.due == null}" + steps, "only be used in where | is row"},
		"no record":       {"trigger: {event: payment}\nsteps: [fail: '${‸record.id}', fail: '${‸prior.id}']", "give it an object | starts on an event"},
		"paths":           {"object: order\ntrigger: {event: payment, where: true}\npaths: ‸[{name: p, at: due, steps: [stop: true]}]", "use a wait step"},
		"no event":        {"steps: [fail: '${‸event.id}']", "name it with as"},
		"required input":  {"trigger: {event: payment}\ninputs: {a: ‸{type: text, required: true}}" + steps, "needs a default"},
		"key":             {"trigger: {event: payment}\ninputs: {a: text}\noverlap: queue_all\nkey: ${event.order}/${input.a}" + steps, ""},
		"key alone":       {"key: ‸x" + steps, "needs an overlap"},
		"unknown overlap": {"overlap: ‸skp\nkey: x" + steps, `did you mean "skip"`},
	})
}

func TestAnEventTriggerIsBuilt(t *testing.T) {
	_, p := mustLoad(t, events+`kind: flow
name: f
object: order
trigger: {event: payment, if: event.order.notice > 0, where: row.amount == event.amount}
overlap: stop_previous
key: ${record.due}
steps: [stop: true]
---
{kind: object, name: kept, protect: true}
`)
	f, order := p.Flows["f"], p.Objects["order"]
	wantAll(t, map[string]bool{
		"trigger": f.Trigger == nil && f.Event.Event == p.Events["payment"] && f.Event.If != nil && f.Event.Where != nil,
		"overlap": f.Overlap == OverlapStopPrevious && f.Key.Type().Kind == value.Text,
		"fields":  f.UsesField(order.Field("notice")) && f.UsesField(order.Field("amount")) && f.UsesField(order.Field("due")),
		"protect": p.Objects["kept"].Protect && !order.Protect,
	})
}

func wantAll(t *testing.T, checks map[string]bool) {
	t.Helper()
	for what, ok := range checks {
		if !ok {
			t.Errorf("%s is wrong", what)
		}
	}
}
