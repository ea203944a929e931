package api_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/store"
)

func TestDebuggingOverTheAPI(t *testing.T) {
	const (
		try  = "POST /flows/echo/debug"
		echo = `{kind: flow, name: echo, inputs: {n: decimal}, steps: [{create: account, fields: {name: "${input.n}"}}, {fail: "${input.n}"}]}`
	)
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(
			step{call: try, status: 404},
			step{call: try, body: project(echo, `, "inputs": {"n": 0.12345678901234567890123}`), status: 200, want: is{
				"outcome": `"failed"`, "version": "0", "segments.0.failed.address": `"/steps/1"`, "segments.0.error": `"0.12345678901234567890123"`,
			}},
			step{call: try, body: project(strings.Replace(echo, "account", "acount", 1), ""), status: 422, has: "did you mean"},
			step{call: "GET /flows/echo/cost", status: 404},
			step{call: "POST /definitions", body: project(echo, ""), status: 200},
			step{call: "GET /flows/echo/cost", status: 200, want: is{"0.run_writes": `"1"`, "0.safe_batch": "2000", "0.serial": "[]"}},
			step{call: "GET /runs/none/trace", status: 404},
		)
		run := h.play(step{call: "POST /flows/echo/runs", body: `{"inputs": {"n": 2}}`, status: 201}).Get("id").Str
		h.play(step{call: "GET /runs/" + run + "/trace", drain: true, status: 200, want: is{
			"status": `"retrying"`, "segments.0.steps.0.writes.0.fields.0": `{"name":"name","value":"2"}`,
		}})
	})
}

func TestTracesAndRehearsalsNeedToSeeRecords(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		t := routeCheck{harness: h, names: furnish(h)}
		h.play(step{call: "PUT /roles/operator", body: `{"permissions": ["runs.manage"]}`, status: 200},
			step{call: "PUT /roles/support", body: `{"permissions": ["runs.manage", "records.view"]}`, status: 200},
			step{call: "PUT /roles/author", body: `{"permissions": ["runs.manage", "records.view", "flows.edit"]}`, status: 200})
		member := func(role string) string { return t.member(role, store.Grant{Role: role}) }
		operator, support, author := member("operator"), member("support"), member("author")
		trace, try := "GET /runs/"+t.names["failed"]+"/trace", "POST /flows/ask/debug"
		reading := func(source string) string {
			return project("{kind: flow, name: ask, steps: [{get: "+source+", as: all}]}", "")
		}
		h.token = operator
		h.play(step{call: trace, status: 403, has: "records.view"}, step{call: try, status: 403, has: "records.view"})
		h.token = support
		h.play(step{call: trace, status: 200}, step{call: try, status: 200}, step{call: try, body: reading("account"), status: 403, has: "flows.edit"})
		h.token = author
		h.play(step{call: try, body: reading("account"), status: 200}, step{call: try, body: reading("morrow.firings"), status: 403, has: "schedules.view"})
	})
}
