package api_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
)

func TestRequestsThatAreSmallButCostlyAreBounded(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		far := func(refs int) string { return strings.Repeat("next.", refs) + "n" }
		h.play(
			step{call: "POST /definitions", body: project("{kind: object, name: link, fields: {n: integer, next: ref(link)}}", ""), status: 200},
			step{call: "POST /records/link", body: `{"id": "a", "n": 1}`, status: 201},
			step{call: "PATCH /records/link/a", body: `{"next": "a"}`, status: 200},
			step{call: "GET /count/link?where=" + url.QueryEscape("row."+far(100)+" == 1"), status: 200, want: is{"count": "1"}},
			step{call: "GET /count/link?where=" + url.QueryEscape("not (row."+far(100)+" == 1)"), status: 200, want: is{"count": "0"}},
			step{call: "GET /records/link?order_by=" + far(10), status: 200},
			step{call: "GET /records/link?order_by=" + far(11), status: 400, has: "more than 10 refs away"},
			step{call: "GET /records/link?order_by=" + strings.Repeat("n,", 32) + "n", status: 400, has: "more than 32 fields"},
			step{call: "POST /drafts/complete", body: `{"text": "", "place": [` + strings.Repeat("1,", 100_000) + `1]}`, status: 413, has: "100000 JSON values"},
			step{call: "POST /drafts/check", body: `{"text": "# \"` + strings.Repeat(",", 200_000) + `"}`, status: 200})
	})
}

func TestAPageOfLargeRecordsEndsEarly(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(step{call: "POST /definitions", status: 200, body: project("{kind: object, name: doc, fields: {body: json}}", "")})
		// The items would take over half of a page once they were built.
		body := "[" + strings.Repeat("0,", 200_000) + "0]"
		for _, id := range []string{"a", "b", "c"} {
			h.play(step{call: "POST /records/doc", body: `{"id": "` + id + `", "body": ` + body + `}`, status: 201})
		}
		first := h.play(step{call: "GET /records/doc", status: 200, want: is{"records.#.id": `["a","b"]`}})
		h.play(step{call: "GET /records/doc?cursor=" + first.Get("next").Str, status: 200, want: is{"records.#.id": `["c"]`}})
	})
}
