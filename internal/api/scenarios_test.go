package api_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
)

var three = step{call: "POST /records/contract", status: 201, body: `[
	{"id": "c1", "amount": 10, "end_date": "2027-03-31"}, {"id": "c2", "amount": 9.5, "status": "draft"}, {"id": "c3", "code": "x"}]`}

func counted(n string) step {
	return step{call: "GET /count/contract", status: 200, want: is{"count": n}}
}

var scenarios = map[string][]step{
	"one record from creation to deletion": {
		{call: "POST /records/contract", body: `{"name": "Lease", "id": "c1"}`, status: 201, headers: is{"Location": root + "/records/contract/c1"},
			want: is{"status": `"active"`, "@keys": `["id","name","status","end_date","amount","seats","code","account","data","created_at","updated_at","double"]`}},
		{call: "PATCH /records/contract/c1", body: `{"amount": 2.5}`, status: 200, want: is{"name": `"Lease"`, "double": "5.0"}},
		{call: "PUT /records/contract/c1", body: `{"id": "c1", "name": null}`, status: 200, want: is{"name": "null", "amount": "2.5"}},
		{call: "PUT /records/contract/c2", body: `{}`, status: 200, want: is{"id": `"c2"`}},
		{call: "GET /records/contract/c1?fields=amount,id,amount", status: 200, has: `{"amount":2.5,"id":"c1"}`},
		{call: "DELETE /records/contract/c1", status: 204},
		{call: "GET /records/contract/c1", status: 404},
		{call: "PATCH /records/contract/c1", body: `{}`, status: 404},
		{call: "DELETE /records/contract/c1", status: 404},
	},
	"numbers keep every digit": {
		{call: "POST /records/contract", status: 201, body: `{"id": "c1", "amount": 12345678901234567890.123456789012345678900, "seats": 9007199254740993, "data": {"n": 0.1000000000000000000001}}`},
		{call: "GET /records/contract", status: 200, want: is{
			"records.0.amount": "12345678901234567890.123456789012345678900", "records.0.seats": "9007199254740993", "records.0.data.n": "0.1000000000000000000001",
		}},
		{call: "GET /export/contract?fields=seats", status: 200, has: `{"seats":9007199254740993}` + "\n"},
	},
	"bulk writes": {
		three,
		{call: "PATCH /records/contract", body: `[{"id": "c2", "seats": 2}, {"id": "c1", "seats": 1}]`, status: 200, want: is{"#.id": `["c2","c1"]`, "#.seats": "[2,1]"}},
		{call: "PUT /records/contract", body: `[{"id": "c1", "seats": 3}, {"id": "c4"}]`, status: 200, want: is{"#.amount": "[10,null]"}},
		{call: "POST /records/contract", body: `[]`, status: 201, has: "[]"},
		{call: "POST /delete/contract", body: `["c1", "c4"]`, status: 204},
		counted("2"),
	},
	"a bad record is named, and nothing changes": {
		three,
		{call: "POST /records/contract", body: `[{"id": "c4"}, {"end_date": "soon"}]`, status: 422,
			want: is{"errors.0.index": "1", "errors.0.field": `"end_date"`}, has: `index 1: end_date: \"soon\" is not a date`},
		{call: "POST /records/contract", body: `[{"id": "c1"}]`, status: 409, want: is{"errors.0.index": "0", "errors.0.field": `"id"`}},
		{call: "POST /records/contract", body: `{"code": "x"}`, status: 409, want: is{"errors.0.index": "", "errors.0.field": `"code"`}},
		{call: "POST /records/contract", body: `{"account": "a9"}`, status: 422, has: "a9"},
		{call: "POST /records/contract", body: `{"nmae": "x"}`, status: 422, has: `did you mean \"name\"`},
		{call: "POST /records/contract", body: `{"name": "x", "name": "y"}`, status: 422, has: "name: is given twice"},
		{call: "POST /records/contract", body: `{"amount": 1e999999}`, status: 422, want: is{"errors.0.field": `"amount"`}},
		{call: "POST /records/contract", body: `[{}, 7]`, status: 422, want: is{"errors.0.index": "1"}},
		{call: "POST /records/contract", body: `{"name": }`, status: 400, has: "at byte 10"},
		{call: "POST /records/contract", status: 400},
		{call: "PATCH /records/contract", body: `{"id": "c1"}`, status: 422, has: "array"},
		{call: "PATCH /records/contract", body: `[{"id": "c1", "seats": 1}, {"id": "c9"}]`, status: 404, want: is{"errors.0.index": "1"}},
		{call: "PATCH /records/contract/c1", body: `{"id": "c9"}`, status: 422, has: "cannot be changed"},
		{call: "POST /delete/contract", body: `["c1", "c9"]`, status: 404, want: is{"errors.0.index": "1"}},
		{call: "POST /delete/contract", body: `["c1", null]`, status: 422, want: is{"errors.0.index": "1"}},
		{call: "GET /records/contract?fields=seats", status: 200, want: is{"records.#.seats": "[null,null,null]"}},
	},
	"filtering and sorting": {
		three,
		{call: "POST /records/account", body: `{"id": "a1", "name": "Head office"}`, status: 201},
		{call: "PATCH /records/contract/c2", body: `{"account": "a1"}`, status: 200},
		{call: "GET /records/contract?where=row.amount > 1&order_by=amount&fields=id,account.name", status: 200,
			has: `{"records":[{"id":"c2","account.name":"Head office"},{"id":"c1","account.name":null}],"next":null}`},
		{call: "GET /records/contract?where=false", status: 200, has: `{"records":[],"next":null}`},
		{call: "GET /count/contract?where=row.amount > 9.75", status: 200, want: is{"count": "1"}},
	},
	"bad queries": {
		{call: "GET /records/contract?where=row.amont > 1", status: 400, has: "amount"},
		{call: "GET /records/contract?order_by=nothing", status: 400},
		{call: "GET /records/contract?fields=nothing", status: 400},
		{call: "GET /records/contract?cursor=x", status: 400},
		{call: "GET /records/contract?where=%zz", status: 400},
		{call: "GET /records/contract?limit=1001", status: 422, want: is{"errors.0.location": `"query.limit"`}},
		{call: "GET /records/contract?wehre=false", status: 422, want: is{"errors.0.location": `"query.wehre"`}},
		{call: "GET /export/contract?where=1 %2B", status: 400},
	},
	"what is not there": {
		{call: "GET /records/contracts", status: 404, has: `did you mean \"contract\"`},
		{call: "GET /records/contract/%00", status: 404},
		{call: "GET /api/v1/prod/records/contract", status: 404, has: "environment"},
		{call: "GET /api/v1/sandbox/records/contract", status: 404},
		{call: "GET /nothing", status: 404},
		{call: "GET /api", status: 404},
		{call: "POST /clock/advance", body: `{"by": "1 day"}`, status: 404},
		{call: "DELETE /records/contract", status: 405, headers: is{"Allow": "GET, PATCH, POST, PUT"}},
		{call: "POST /healthz", status: 405},
	},
	"limits": {
		{call: "POST /records/contract", body: "[" + strings.Repeat("{},", 10000) + "{}]", status: 413, has: "10000"},
		{call: "POST /delete/contract", body: "[" + strings.Repeat(`"a",`, 10000) + `"a"]`, status: 413},
		counted("0"),
	},
	"system views": {
		three,
		{drain: true, call: "GET /records/morrow.pending", status: 200, want: is{"records.#.due": `["2027-03-01T00:00:00Z"]`}},
		{call: "PATCH /records/contract/c1", body: `{"end_date": "2027-04-30"}`, status: 200},
		{drain: true, call: "GET /records/morrow.pending", status: 200, want: is{"records.#.due": `["2027-03-31T00:00:00Z"]`}},
		{call: "POST /records/morrow.pending", body: `{}`, status: 422, has: "view"},
	},
	"import and export": {
		{call: "GET /export/contract?fields=id,account", status: 200, headers: is{api.FieldsHeader: "id,account", api.TypesHeader: "text,ref(account)"}},
		{call: "POST /import/contract", body: "id,end_date\nc1,2027-03-31\nc2,2027-01-20\n", status: 200, want: is{"created": "2", "armed": "1", "past": "1"}},
		{call: "POST /import/contract?run_past=true&date_order=dmy", body: "id,end_date\nc1,01/04/2027\nc2,20/01/2027\n", status: 200,
			want: is{"updated": "1", "unchanged": "1", "armed": "1", "moved": "1"}},
		{call: "POST /import/contract", body: "id,end_date\nc3,2027-03-31\nc4,soon\n", status: 422, want: is{"errors.0.line": "3", "errors.0.field": `"end_date"`}},
		{call: "POST /import/contract?format=xml", body: "<a/>", status: 422},
		{call: "GET /export/contract?fields=id,end_date&order_by=id desc", status: 200,
			has: `{"id":"c2","end_date":"2027-01-20"}` + "\n" + `{"id":"c1","end_date":"2027-04-01"}` + "\n"},
		counted("2"),
	},
	"reading definitions": {
		{call: "GET /definitions", status: 200, want: is{
			"#.name": `["renewal","account","contract"]`, "2.description": `"An agreement."`, "0.author": `"` + user + `"`,
			"2.fields.2": `{"name":"status","type":"text","default":"active","one_of":["draft","active"]}`,
		}},
		{call: "GET /api/v1/sandbox/definitions", status: 200, has: "[]"},
		{call: "GET /definitions/renewal", status: 200, want: is{"version": "1", "deployed": "true"}, has: "30 days before"},
		{call: "GET /definitions/renewal?version=2", status: 404},
		{call: "GET /definitions/renewal?kind=object", status: 404},
		{call: "GET /definitions/renewl/versions", status: 404, has: "did you mean"},
	},
	"versions come and go": {
		three,
		{call: "POST /definitions", body: project(sooner, `,"dry_run":true`), status: 200, want: is{"0.changes.0.action": `"update"`}},
		{call: "GET /definitions/renewal/versions", status: 200, want: is{"#": "1"}},
		{call: "POST /definitions", body: project(sooner, `,"publish_only":true`), status: 200, want: is{"0.changes.0.action": `"publish"`}},
		{call: "GET /definitions/renewal/versions", status: 200, want: is{"#.deployed": "[true,false]"}},
		{call: "POST /definitions/renewal/deploy", status: 200, want: is{"0.changes.0.version": "2", "0.paths.0.moved": "1"}},
		{call: "POST /definitions/renewal/deploy?version=1", body: "{}", status: 200, want: is{"0.changes.0.version": "1"}},
		{call: "POST /definitions/renewal/undeploy", status: 200, want: is{"0.changes.0.action": `"undeploy"`}},
		{call: "GET /definitions/renewal/versions", status: 200, want: is{"#.deployed": "[false,false]"}},
		{call: "POST /definitions/nothing/undeploy", status: 404},
	},
	"several environments, or none": {
		{call: "POST /definitions", body: project(note, `,"envs":["nowhere"]`), status: 404},
		{call: "GET /count/note", status: 404},
		{call: "POST /definitions", body: project(note, `,"envs":["sandbox"]`), status: 200, want: is{"#.env": `["production","sandbox"]`}},
		{call: "GET /api/v1/sandbox/count/note", status: 200},
	},
	"refused projects": {
		{call: "POST /definitions", body: project("kind: object\nname: a\nfields: {x: txet}\n", ""), status: 422,
			want: is{"errors.0.file": `"p.yaml"`, "errors.0.line": "3", "errors.0.column": "13"}},
		{call: "POST /definitions", body: project("kind: object\nname: a\nfields: {x: txet}\n---\nkind: flow\nname: [\n", ""), status: 422, want: is{"errors.#": "2"}},
		{call: "POST /definitions", body: `{"files": []}`, status: 422},
		{call: "POST /definitions", body: project(note, `,"dryrun":true`), status: 422, has: "dryrun"},
		{call: "POST /definitions", body: `{`, status: 400},
		{call: "POST /definitions", body: project(nameless, ""), status: 409, has: "drop name"},
		{call: "POST /definitions", body: project(nameless, `,"allow_data_loss":true`), status: 200},
	},
}

const (
	note     = "kind: object\nname: note\nfields: {text: text}\n"
	nameless = "kind: object\nname: account\nfields: {city: text}\n"
)

var sooner = strings.Replace(renewal, "30 days", "60 days", 1)

func TestScenarios(t *testing.T) {
	for name, steps := range scenarios {
		t.Run(name, func(t *testing.T) { onBoth(t, api.Options{}, func(h *harness) { h.play(steps...) }) })
	}
}

func TestAnyIDHasAnAddress(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		for _, id := range []string{"count", "export", "a/b", "/", "//", ".", "..", "../x", "a b?c#d%2F", "契約"} {
			path, quoted := "/records/contract/"+api.Segment(id), `"`+id+`"`
			h.play(
				step{call: "POST /records/contract", body: `{"id":` + quoted + `}`, status: 201, headers: is{"Location": root + path}},
				step{call: "GET " + path, status: 200, want: is{"id": quoted}},
				step{call: "DELETE " + path, status: 204})
		}
	})
}

func TestPagesCoverEveryRecordOnce(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(step{call: "POST /records/contract", body: "[" + strings.Repeat(`{"amount": 1.5}, {"amount": 10}, {},`, 83) + "{}]", status: 201})
		seen, pages := map[string]bool{}, 0
		for cursor := ""; pages == 0 || cursor != ""; pages++ {
			page := h.play(step{call: "GET /records/contract?order_by=amount desc&cursor=" + cursor, status: 200})
			for _, id := range page.Get("records.#.id").Array() {
				seen[id.Str] = true
			}
			cursor = page.Get("next").Str
		}
		if len(seen) != 250 || pages != 3 {
			h.Errorf("got %d records on %d pages, want 250 on 3", len(seen), pages)
		}
	})
}

func TestFailedRunsCanBeRetriedAndCancelled(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		runs := func(statuses string) step {
			return step{drain: true, call: "GET /records/morrow.runs?order_by=record", status: 200, want: is{"records.#.status": statuses, "records.0.user": `"` + user + `"`}}
		}
		first := h.play(
			step{call: "POST /import/contract?run_past=true", body: "id,end_date,seats\nc1,2027-01-20,0\nc2,2027-01-20,0\nc3,2027-01-20,0\n", status: 200},
			runs(`["failed","failed","failed"]`),
		).Get("records.0.id").Str
		h.play(
			step{call: "POST /runs/retry", status: 400},
			step{call: "POST /runs/retry", body: `{}`, status: 422},
			step{call: "POST /runs/cancel", body: `{"where": " "}`, status: 422},
			step{call: "POST /runs/cancel", body: `{"where": "row.nothing"}`, status: 400},
			step{call: "POST /runs/nothing/retry", status: 404},
			step{call: "PATCH /records/contract/c1", body: `{"seats": 1}`, status: 200},
			step{call: "POST /runs/" + first + "/retry", status: 200, want: is{"count": "1"}},
			step{call: "POST /runs/cancel", body: `{"where": "row.record == 'c2'"}`, status: 200, want: is{"count": "1"}},
			runs(`["completed","cancelled","failed"]`),
			step{call: "POST /runs/" + first + "/cancel", status: 409, has: "completed"},
			step{call: "POST /runs/retry", body: `{"where": "true"}`, status: 200, want: is{"count": "1"}})
	})
}
