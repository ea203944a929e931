package api_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
)

const scheduled = `# Counts seats.
kind: flow
name: 'count_seats' # Quoted.
object: contract
history: failures
steps: [{tally: {seats: "${record.seats}"}}]
---
kind: schedule
name: weekly
cron: 10 8 * * MON
zone: Europe/Paris
flow: count_seats
where: row.seats > 0
---
kind: query
name: seats
object: contract
fields: [id, seats]
---
kind: query
name: large
object: contract
inputs: {least: {type: integer, required: true}}
where: row.seats >= input.least
fields: [id]
---
kind: schedule
name: report
every: day
export: seats
`

func withSchedules(t *testing.T, test func(*harness)) {
	t.Helper()
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(
			step{call: "POST /definitions", body: project(scheduled, ""), status: 200},
			step{call: "POST /records/contract", body: `[{"id":"c1","seats":2},{"id":"c2","seats":5},{"id":"c3"}]`, status: 201},
		)
		test(h)
	})
}

func TestComingTimes(t *testing.T) {
	withSchedules(t, func(h *harness) {
		h.play(
			step{call: "GET /schedules", status: 200, want: is{"#.name": `["report","weekly"]`, "1.next": `"2027-01-11T08:10:00+01:00"`}},
			step{call: "POST /schedules/weekly/cancel", status: 200, want: is{"status": `"cancelled"`, "due": `"2027-01-11T07:10:00Z"`}},
			step{call: "POST /schedules/weekly/cancel", body: `{"due":"2027-01-12T07:10:00Z"}`, status: 422},
			step{call: "GET /schedules/weekly/next?limit=2", status: 200, want: is{"times.#.cancelled": `[true,false]`}},
			step{call: "GET /schedules/weekly/next?after=2027-06-01T00:00:00Z", status: 200, want: is{"times.0.due": `"2027-06-07T08:10:00+02:00"`}},
			step{call: "GET /schedules/weekyl/next", status: 404, has: "did you mean"},
			step{call: "POST /schedules/weekly/stop", status: 204},
			step{call: "GET /schedules", status: 200, want: is{"1.state": `"stopped"`}},
			step{call: "POST /schedules/weekly/start", status: 204},
			step{call: "GET /schedules", status: 200, want: is{"1.state": `"active"`}},
			step{call: "GET /timetable?every=month&days=2nd tue,last&at=09:00&zone=Asia/Tokyo&limit=2", status: 200, want: is{
				"times.#.due": `["2027-01-12T09:00:00+09:00","2027-01-31T09:00:00+09:00"]`,
			}},
			step{call: "GET /timetable?cron=0 0 30 2 *", status: 422, has: "never"},
			step{call: "GET /timetable?every=day&zone=Mars", status: 422, has: "query.zone"},
			step{call: "GET /timetable?every=day&calendar=uk", status: 422, has: "query.calendar"},
			step{call: "GET /timetable?every=day&limit=1001", status: 422},
		)
	})
}

func TestFiringAndStopping(t *testing.T) {
	withSchedules(t, func(h *harness) {
		h.play(step{call: "POST /schedules/weekly/fire", body: `{"dry_run":true,"from":"2026-12-20T00:00:00Z"}`, status: 200, want: is{"records": "2", "times.#": "3", "firings": "[]"}})
		stopped := h.play(step{call: "POST /schedules/weekly/fire", status: 200}).Get("firings.0").Str
		h.play(step{call: "POST /firings/" + stopped + "/stop", status: 200, want: is{"status": `"stopped"`}})
		id := h.play(step{drain: true, call: "POST /schedules/weekly/fire", status: 200}).Get("firings.0").Str
		h.play(
			step{drain: true, call: "GET /records/morrow.firings/" + id, status: 200, want: is{"completed": "2", "totals.seats": "7"}},
			step{call: "GET /firings/" + id + "/export", status: 404},
			step{call: "POST /firings/none/stop", status: 404},
			step{call: "POST /schedules/weekly/fire", body: `{"from":"2028-01-01T00:00:00Z"}`, status: 422},
		)
	})
}

func TestExportsAndQueries(t *testing.T) {
	withSchedules(t, func(h *harness) {
		link := "/firings/" + h.play(step{call: "POST /schedules/report/fire", status: 200}).Get("firings.0").Str + "/export"
		h.play(
			step{drain: true, call: "GET /records/morrow.emails", status: 200, has: root + link},
			step{call: "GET " + link, status: 200, has: "id,seats\nc1,2\nc2,5\nc3,\n", headers: is{"Content-Type": api.CSVType}},
			step{call: "GET /api/v1/sandbox" + link, status: 404},
			step{call: "GET /queries/large/rows?inputs=" + url.QueryEscape(`{"least":3}`), status: 200, want: is{"..#.id": `["c2"]`}, headers: is{api.FieldsHeader: "id"}},
			step{call: "GET /queries/large/rows", status: 400, has: "least"},
			step{call: "GET /queries/large/rows?inputs=least", status: 400, has: "not JSON"},
			step{call: "GET /queries/larg/rows", status: 404, has: "did you mean"},
		)
	})
}

func TestSwitchingOff(t *testing.T) {
	state := func(want string) step {
		return step{call: "GET /definitions", status: 200, want: is{`#(name=="weekly").state`: want}}
	}
	withSchedules(t, func(h *harness) {
		h.play(
			step{call: "POST /definitions/weekly/pause", status: 200}, state(`"paused"`),
			step{call: "POST /schedules/weekly/fire", status: 409},
			step{call: "POST /definitions/weekly/resume", status: 200}, state(`"deployed"`),
			step{call: "POST /definitions/weekly/deactivate", status: 200}, state(`"inactive"`),
			step{call: "POST /definitions/weekly/activate", status: 204}, state(`"undeployed"`),
			step{call: "DELETE /definitions/weekly?dry_run=true", status: 200}, state(`"undeployed"`),
			step{call: "DELETE /definitions/weekly", status: 200}, state(""),
			step{call: "GET /definitions/weekly", status: 404},
		)
	})
}

func TestRollingBackComparingAndCopying(t *testing.T) {
	at := func(minute, more string) step {
		return step{call: "POST /definitions", body: project(strings.Replace(scheduled, "10 8", minute+" 8", 1), more), status: 200}
	}
	withSchedules(t, func(h *harness) {
		h.play(
			step{call: "POST /definitions/weekly/rollback", status: 409},
			at("20", `,"publish_only":true`), at("30", ""),
			step{call: "POST /definitions/weekly/rollback", status: 200},
			step{call: "GET /definitions/weekly/versions", status: 200, want: is{"#.deployed": "[true,false,false]"}},
			step{call: "POST /api/v1/sandbox/definitions/weekly/rollback", status: 409},
			step{call: "GET /definitions/weekly/diff?from=1", status: 200, has: `-cron: 10 8 * * MON\n+cron: 30 8 * * MON`},
			step{call: "GET /definitions/weekly/diff?from=2&to=2", status: 200, want: is{"diff": `""`}},
			step{call: "GET /definitions/weekly/diff?from=4", status: 404},
			step{call: "POST /definitions/count_seats/copy", body: `{"name":"recount"}`, status: 200},
			step{call: "GET /definitions/recount", status: 200, has: `# Counts seats.\nkind: flow\nname: 'recount' # Quoted.`, want: is{"deployed": "false"}},
			step{call: "POST /definitions/count_seats/copy", body: `{"name":"weekly"}`, status: 409},
			step{call: "POST /definitions/weekly/copy", body: `{"name":"a\noverlap: allow"}`, status: 422},
		)
	})
}

func TestEnvironmentsForgettingAndHandingOver(t *testing.T) {
	withSchedules(t, func(h *harness) {
		h.play(
			step{call: "POST /environments", body: `{"name":"staging"}`, status: 201},
			step{call: "POST /environments", body: `{"name":"staging"}`, status: 409},
			step{call: "POST /environments", body: `{"name":"Two words"}`, status: 422},
			step{call: "PUT /api/v1/staging/sending", body: `{"sends":true}`, status: 200},
			step{call: "GET /environments", status: 200, want: is{"#.name": `["production","sandbox","staging"]`, "#.sends": "[true,false,true]"}},
			step{call: "POST /records/contract", body: `{"id":"c4","seats":0,"end_date":"2027-01-20"}`, status: 201},
			step{drain: true, call: "POST /runs/retry", body: `{"where":"true","as":"nobody"}`, status: 422},
			step{call: "POST /runs/retry", body: `{"where":"true","as":"leads@example.com"}`, status: 200, want: is{"count": "1"}},
			step{drain: true, call: "GET /records/morrow.runs", status: 200, want: is{"records.#.user": `["leads@example.com"]`}},
			step{call: "POST /forget/contract/c4", status: 200, want: is{"cancelled": "1"}},
			step{call: "POST /forget/contrac/c4", status: 404},
		)
	})
}
