package api_test

import (
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
)

func TestEmailsCanBeCancelledAndResent(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		const project = `{"files": [{"name": "f.yaml", "text": "{kind: flow, name: greet, object: account, trigger: {change: created}, ` +
			`steps: [{email: {to: a@example.com, subject: '${record.id}'}}]}"}]}`
		emails := func(statuses string) step {
			return step{drain: true, call: "GET /records/morrow.emails?order_by=subject", status: 200, want: is{"records.#.status": statuses}}
		}
		first := h.play(
			step{call: "POST /definitions", body: project, status: 200},
			step{call: "PUT /sending", body: `{"sends": true, "records": true}`, status: 422},
			step{call: "PUT /sending", body: `{"sends": false}`, status: 200, want: is{"sends": "false", "records": "false"}},
			step{call: "POST /import/account", body: "id\na\nb\nc\n", status: 200},
			emails(`["unsent","unsent","unsent"]`),
		).Get("records.0.id").Str
		h.play(
			step{call: "POST /emails/cancel", body: `{"where": " "}`, status: 422},
			step{call: "POST /emails/cancel", body: `{"where": "row.nothing"}`, status: 400},
			step{call: "POST /emails/nothing/cancel", status: 404},
			step{call: "POST /api/v1/sandbox/emails/" + first + "/cancel", status: 404},
			step{call: "POST /emails/" + first + "/cancel", status: 200, want: is{"count": "1"}},
			step{call: "POST /emails/" + first + "/cancel", status: 409, has: "is cancelled"},
			step{call: "POST /emails/cancel", body: `{"where": "row.subject == 'a' or row.subject == 'b'"}`, status: 200, want: is{"count": "1"}},
			emails(`["cancelled","cancelled","unsent"]`),
			step{call: "POST /emails/" + first + "/resend", status: 200, want: is{"count": "1"}},
			emails(`["unsent","cancelled","unsent"]`),
			step{call: `GET /records/morrow.audit?where=row.action+==+"resent+email"`, status: 200, want: is{"records.#.subject": `["emails/` + first + `/resend"]`}},
			step{call: "GET /status", status: 200, want: is{"attention.sending": `"off"`}})
	})
}
