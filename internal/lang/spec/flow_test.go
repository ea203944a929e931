package spec

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

const onOrder = objects + "kind: flow\nname: f\nobject: order\n"

func TestFlowRefusals(t *testing.T) {
	const steps = "\nsteps: [stop: true]"
	testRefusals(t, objects, map[string]refusal{
		"nothing to do":  {"‸kind: flow\nname: f\nsteps: []", "needs steps or paths"},
		"bad name":       {"kind: flow\nname: ‸my flow" + steps, "a letter and then"},
		"unknown object": {"kind: flow\nname: f\nobject: ‸ordr\ntrigger: {change: updated, if: prior.x}\nsteps: [delete: '${record}']", `did you mean "order"`},
		"no object":      {"kind: flow\nname: f\ntrigger: ‸{change: created, if: record.x}" + steps, "needs an object"},
		"no record":      {"kind: flow\nname: f\nsteps: [fail: '${‸record.id}']", "give it an object"},
		"on a view":      {"kind: flow\nname: f\nobject: ‸morrow.runs" + steps, "is a view"},
	})
	testRefusals(t, onOrder, map[string]refusal{
		"batch":           {"batch: ‸2001" + steps, "1 to 2000"},
		"retry":           {"retry: [‸0 minutes, ‸1 business day, ‸soon]" + steps, "longer than zero | business days | not a span"},
		"no change":       {"trigger: ‸{if: true}" + steps, `needs the key "change"`},
		"unknown change":  {"trigger: {change: [‸create, updated, ‸updated]}" + steps, `did you mean "created" | twice`},
		"mixed delete":    {"trigger: {change: ‸[created, deleted]}" + steps, "a flow of its own"},
		"becomes deleted": {"trigger: {change: deleted, becomes: ‸true}" + steps, "use if"},
		"if and becomes":  {"trigger: {change: updated, if: true, becomes: ‸true}" + steps, "not both"},
		"template":        {"trigger: {change: updated, if: ‸'${true}'}" + steps, "without ${…}"},
		"run in trigger":  {"trigger: {change: updated, if: ‸run.attempt > 1}" + steps, "only be used in steps"},
		"no trigger":      {"paths: ‸[{name: p, at: due, steps: [stop: true]}]", "needs an object and a trigger"},
		"prior with paths": {
			"trigger: {change: updated, if: ‸prior.due == null}\nsteps: [fail: '${prior.code}']\npaths: [{name: p, at: due, steps: [fail: '${‸prior.code}']}]",
			"flow with paths | in a path",
		},
		"after each update": {"trigger: {change: updated}\npaths: [{name: p, after: ‸1 day, steps: [stop: true]}]", "at: 1 day after updated_at"},
		"shared fault path": {
			"trigger: {change: created}\non_error: [fail: '${‸x}']\nsteps: [set: {x: 1}]\n" +
				"paths: [{name: p, at: due, steps: [stop: true]}, {name: q, at: due, steps: [stop: true]}]",
			`"x"`,
		},
		"fault path of paths alone": {"trigger: {change: created}\non_error: [fail: '${x}']\npaths: [{name: p, at: due, steps: [set: {x: 1}]}]", ""},
	})
	testRefusals(t, onOrder+"trigger: {change: created}\npaths:\n- name: p\n  steps: [stop: true]\n  ", map[string]refusal{
		"any case":         {"at: 1 Business Day BEFORE grace\n  time: 9:00\n  calendar: office\n  repeat: 5 business days", ""},
		"repeated name":    {"at: due\n- {name: ‸p, at: due, steps: [stop: true]}", "already defined"},
		"no moment":        {"at: due\n- ‸{name: q, steps: ‸[]}", "say when | at least one step"},
		"two moments":      {"after: 1 day\n  at: ‸due", "not both"},
		"misspelt":         {"‸afer: 1 day", `did you mean "after"`},
		"fixed instant":    {"at: ‸${today() + days(1)}", "follows a field"},
		"no direction":     {"at: ‸3 days due", "before or after"},
		"bad span":         {"at: ‸3 dais before due", "not a unit"},
		"unknown field":    {"at: 3 days before ‸dew", `did you mean "due"`},
		"with record":      {"at: ‸record.due", "field alone: due"},
		"not a date":       {"at: ‸code", "but code is text"},
		"clock":            {"at: ‸soon", "now() or today()"},
		"computed span":    {"after: ‸${days(1)}", "only the number"},
		"bad amount":       {"at: ${1 + ‸nope} days after due", "nope"},
		"bad unit":         {"after: ${record.notice} ‸dys", "not a unit"},
		"time and zone":    {"at: due\n  time: ‸25:00\n  zone: ‸Nowhere", "time of day | Nowhere"},
		"unknown calendar": {"at: due\n  calendar: ‸ofice", `did you mean "office"`},
		"spans":            {"at: due\n  repeat: ‸0 days\n  skip_if_late: ‸2 business days", "longer than zero | business days"},
	})
}

func TestWarnings(t *testing.T) {
	const steps, path = "\nsteps: [stop: true]", "\npaths: [{name: p, steps: [stop: true], "
	for name, c := range map[string]refusal{
		"clock":         {"trigger: {change: updated, becomes: ‸record.due < today()}" + steps, "a path with at: due"},
		"becomes a ref": {"trigger: {change: updated, becomes: record.account.name == 'x'}" + steps, ""},
		"no hours":      {"trigger: {change: created}" + path + "after: ‸4 business hours}]", "all 24"},
		"path's own":    {"trigger: {change: updated}" + path + "at: account.renews, while: record.account.name == 'x'}]", ""},
		"only created":  {"trigger: {change: created}" + path + "at: ‸1 day before due}]", "filling in due later arms nothing"},
		"never empty":   {"trigger: {change: created}" + path + "at: 1 day after created_at}]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			text, places := unmark(onOrder + c.yaml)
			_, p := mustLoad(t, text)
			wantProblems(t, p.Warnings, places, c.want)
		})
	}
}

func TestDefaultsAreFilledIn(t *testing.T) {
	_, p := mustLoad(t, onOrder+`batch: 50
trigger: {change: [created, updated], becomes: record.status == "open"}
on_error: [stop: true]
paths:
  - {name: a, at: 7 days before due, steps: [stop: true]}
  - {name: b, after: "${record.notice} hours", while: true, batch: 2, existing: false, on_error: [], steps: [stop: true]}
---
{kind: flow, name: g, zone: Asia/Tokyo, retry: [], steps: [stop: true]}
---
{kind: settings, zone: Europe/Berlin}
`)
	f, g := p.Flows["f"], p.Flows["g"]
	a, b := f.Paths[0], f.Paths[1]
	for what, ok := range map[string]bool{
		"user":     p.Settings.DefaultUser == "admin@localhost",
		"zone":     f.Zone.String() == "Europe/Berlin" && g.Zone.String() == "Asia/Tokyo",
		"retry":    len(f.Retry) == 5 && len(g.Retry) == 0,
		"batch":    g.Body.Batch == 200 && a.Body.Batch == 50 && b.Body.Batch == 2,
		"while":    a.While == f.Trigger.Condition && b.While != a.While,
		"existing": a.Existing && !b.Existing,
		"on_error": g.Body.OnError == nil && len(a.Body.OnError) == 1 && b.Body.OnError != nil && len(b.Body.OnError) == 0,
		"at":       a.Moment.Before && a.Moment.Unit == calendar.Day && a.Moment.Date != nil,
		"after":    b.Moment.Date == nil && b.Moment.Unit == calendar.Hour && b.Moment.Amount != nil,
	} {
		if !ok {
			t.Errorf("%s is wrong", what)
		}
	}
}

func TestTimingFollowsWhatDecidesTheTime(t *testing.T) {
	const project = onOrder + `trigger: {change: created}
paths:
  - {name: p, at: 2 business days before grace, time: "${vars.hour}", calendar: office, repeat: 1 year, steps: [fail: x]}
---
{kind: settings, zone: UTC, default_user: a@b.c, vars: {production: {hour: "09:00"}}}
`
	timing := func(text string) string {
		_, p := mustLoad(t, text)
		return p.Flows["f"].Paths[0].Timing
	}
	for _, c := range []struct {
		from, to string
		moves    bool
	}{
		{"fail: x", "fail: y", false},
		{"a@b.c", "d@b.c", false},
		{"2 business days", "2  Business Days", false},
		{"2 business", "3 business", true},
		{"before", "after", true},
		{"1 year", "2 years", true},
		{"UTC", "Asia/Tokyo", true},
		{"09:00", "10:00", true},
		{"days(3)", "days(4)", true},
		{"due: date", "due: datetime", true},
		{"name: office", "name: office\nholidays: [2027-01-05]", true},
	} {
		if moves := timing(project) != timing(strings.Replace(project, c.from, c.to, 1)); moves != c.moves {
			t.Errorf("%q to %q: moves is %t", c.from, c.to, moves)
		}
	}
}

func TestUses(t *testing.T) {
	_, p := mustLoad(t, objects+`kind: flow
name: f
steps:
  - {get: order, where: row.grace != null, order_by: account.name, as: orders}
  - {update: "${orders}", fields: {notice: 1}}
---
{kind: object, name: other}
`)
	f, order, account := p.Flows["f"], p.Objects["order"], p.Objects["account"]
	for name, want := range map[string]bool{"grace": true, "due": true, "account": true, "notice": true, "amount": false} {
		if f.UsesField(order.Field(name)) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
	if !f.UsesField(account.Field("name")) || !f.UsesObject(account) || !f.UsesObject(order) || f.UsesObject(p.Objects["other"]) {
		t.Error("the objects in use are wrong")
	}
}
