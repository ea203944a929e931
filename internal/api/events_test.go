package api_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
)

var declareEvents = step{call: "POST /definitions", status: 200, body: project(`kind: event
name: paid
fields: {id: text, amount: decimal}
webhook: {verify: hmac, secret: shop, if: body.amount > 0, id: "${body.id}"}
---
kind: event
name: com.example.ping
---
kind: event
name: shipped
webhook: {verify: standard, secret: shop}
`, "")}

func published(call, body string, sent is, fresh, duplicates int) step {
	return step{call: call, body: body, sent: sent, status: 200, want: is{"published": fmt.Sprint(fresh), "duplicates": fmt.Sprint(duplicates)}}
}

func stored(path, want string) step {
	return step{call: "GET /records/morrow.events?order_by=key", status: 200, want: is{"records.#." + path: want}}
}

func TestPlainEvents(t *testing.T) {
	const paid, three = "POST /events/paid", `[{"id": "x"}, {"$id": "b", "id": "x"}, {}]`
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(declareEvents,
			published(paid+"?id=a", `{"id": "x", "amount": 12345678901234567890.10}`, is{"Content-Type": "application/x-www-form-urlencoded"}, 1, 0),
			published(paid, `{}`, is{api.KeyHeader: "a"}, 0, 1),
			published(paid, `{"$id": "a"}`, nil, 0, 1),
			stored("data", `[{"amount":12345678901234567890.10,"id":"x"}]`),
			published(paid, three, is{api.KeyHeader: "c"}, 3, 0),
			published(paid, three, is{api.KeyHeader: "c"}, 0, 3),
			published(paid, `[]`, nil, 0, 0),
			published("POST /events/com.example.ping", ``, nil, 1, 0),

			step{call: paid, body: `[{}, {"amount": "much"}]`, status: 422, want: is{"errors.0.index": "1", "errors.0.field": `"amount"`}},
			step{call: paid, body: `{"amont": 1}`, status: 422, has: "amount"},
			step{call: paid, body: `[1]`, status: 422, has: "JSON object"},
			step{call: paid, body: `{"$id": {}}`, status: 422},
			step{call: paid, body: `{`, status: 400},
			step{call: paid, body: "[" + strings.Repeat("{},", 10000) + "{}]", status: 413},
			step{call: paid + "?id=a", sent: is{api.KeyHeader: "b"}, status: 400},
			step{call: paid + "?id=" + strings.Repeat("x", 256), status: 422},
			step{call: "POST /events/pain", status: 404, has: "paid"},
			step{call: "POST /events/morrow.run_failed", status: 422},
			step{call: "POST /events", body: `{}`, status: 415},
			stored("key", `["a","b","c","c#2",null]`))
	})
}

func TestCloudEvents(t *testing.T) {
	const byType = "POST /events"
	event := func(id, more string) string {
		return `{"specversion": "1.0", "type": "paid", "source": "/shop", "id": "` + id + `"` + more + `}`
	}
	binary := func(id, contentType string) is {
		return is{"ce-specversion": "1.0", "ce-type": "paid", "ce-source": "/shop", "ce-id": id, "Content-Type": contentType}
	}
	structured, batch := is{"Content-Type": "Application/CloudEvents+JSON; charset=utf-8"}, is{"Content-Type": api.BatchType}
	refused := func(body string, sent is, status int, has string) step {
		return step{call: byType, body: body, sent: sent, status: status, has: has}
	}
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(declareEvents,
			published(byType, event("1", `, "subject": "s", "data": {"amount": 1.10}`), structured, 1, 0),
			published(byType, event("2", `, "data_base64": "eyJhbW91bnQiOjJ9"`), binary("ignored", structured["Content-Type"]), 1, 0),
			published(byType, `{"amount": 3}`, binary(`"3 \"%e2%82%AC"`, "application/json"), 1, 0),
			published(byType, "["+event("1", "")+","+event(`3 \"€`, "")+","+strings.Replace(event("1", ""), "shop", "till", 1)+"]", batch, 1, 2),
			stored("key", `["/shop 1","/shop 2","/shop 3 \"€","/till 1"]`),
			stored("data.amount", `[1.10,2,3,null]`),
			published(byType, event(strings.Repeat("x", 300), ""), structured, 1, 0),
			published("POST /events/com.example.ping", "", binary("1", ""), 1, 0),

			refused(strings.Replace(event("4", ""), "1.0", "0.3", 1), structured, 422, "specversion"),
			refused("["+event("4", "")+","+event("", "")+"]", batch, 422, "index 1: the attribute id"),
			refused(strings.Replace(event("4", ""), "paid", "lost", 1), structured, 404, "lost"),
			refused(event("4", `, "data": "text"`), structured, 422, "JSON object"),
			refused(event("4", `, "data": {}, "data_base64": "e30="`), structured, 422, "not both"),
			refused(event("4", `, "datacontenttype": "text/xml", "data": "<a/>"`), structured, 422, "must be JSON"),
			refused(event("4", ""), batch, 422, "array"),
			refused("[]", structured, 422, "batch"),
			refused("{}", binary("%C0%A0", ""), 422, "UTF-8"),
			refused("<a/>", binary("4", "text/xml"), 415, "JSON"),
			refused("x", is{"Content-Type": "application/cloudevents+avro"}, 415, "JSON"),
			step{call: "GET /count/morrow.events", status: 200, want: is{"count": "6"}})
	})
}

func TestWebhooks(t *testing.T) {
	const hook, first = "POST /hooks/production/paid", `{"id": "evt_1", "amount": 5, "more": true}`
	signed := func(body string) is {
		mac := hmac.New(sha256.New, []byte("hunter2!"))
		mac.Write([]byte(body))
		return is{"Authorization": "", "X-Signature": fmt.Sprintf("%x", mac.Sum(nil))}
	}
	onBoth(t, api.Options{}, func(h *harness) {
		// The operator's mistakes are the log's business.
		silent := func(call, cause string) {
			answer := h.play(step{call: call, body: first, sent: signed(first), status: 500})
			if strings.Contains(answer.Raw, "secret") || !strings.Contains(h.log.text(), cause) {
				h.Errorf("the sender was told %s, and the log %s", answer.Raw, h.log.text())
			}
		}
		h.play(declareEvents)
		silent(hook, "morrow secret set shop")
		h.play(step{call: "PUT /secrets/shop", body: `{"value": "hunter2!"}`, status: 204})
		silent("POST /hooks/production/shipped", "whsec_")

		const unwanted, wrongType = `{"id": "evt_2", "amount": 0}`, `{"id": [], "amount": 1}`
		const oddUnread, oddRead = `{"id": "evt_1", "amount": 5, "more": [1e999]}`, `{"id": "evt_3", "amount": 1e999}`
		form := url.Values{"payload": {first}}.Encode()
		asForm := signed(form)
		asForm["Content-Type"] = "application/x-www-form-urlencoded"
		h.play(
			published(hook+"?source=shop", first, signed(first), 1, 0),
			published(hook, first, signed(first), 0, 1),
			published(hook, form, asForm, 0, 1),
			published(hook, unwanted, signed(unwanted), 0, 0),
			published(hook, oddUnread, signed(oddUnread), 0, 1),
			step{call: hook, body: oddRead, sent: signed(oddRead), status: 422, has: "1e999"},
			step{call: hook, body: first, status: 401, has: "missing"},
			step{call: hook, body: first + " ", sent: signed(first), status: 401, has: "wrong"},
			step{call: hook, body: "text", sent: signed("text"), status: 422},
			step{call: hook, body: wrongType, sent: signed(wrongType), status: 422},
			step{call: hook, body: strings.Repeat(" ", 25<<20+1), status: 413},
			step{call: "GET /hooks/production/paid", status: 405},
			step{call: "POST /hooks/production/com.example.ping", status: 404, has: "no such webhook"},
			step{call: "POST /hooks/nowhere/paid", status: 404, has: "no such webhook"},
			step{call: "POST /hooks/nowhere/paid", body: strings.Repeat(" ", 100<<10), status: 404, has: "no such webhook"},
			step{call: "POST /hooks/%00%ff/paid", status: 404, has: "no such webhook"},
			stored("key", `["evt_1"]`))
	})
}
