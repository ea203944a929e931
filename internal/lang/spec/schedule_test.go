package spec

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const schedulable = objects + `kind: object
name: person
fields: {name: text, email: {type: text, personal: true}, loud: {formula: upper(record.email)}, boss: ref(person)}
---
{kind: flow, name: tick, steps: [stop: true]}
---
{kind: flow, name: review, object: order, inputs: {note: text}, steps: [stop: true]}
---
{kind: flow, name: needy, inputs: {n: {type: integer, required: true}}, steps: [stop: true]}
---
{kind: query, name: orders, object: order}
---
`

func TestScheduleRefusals(t *testing.T) {
	testRefusals(t, schedulable+"kind: schedule\nname: s\nflow: tick\n", map[string]refusal{
		"every key":   {"every: 2 weeks\ndays: mon\nat: 8:10\nmonths: [1, jul]\nzone: Asia/Tokyo\nstart: 2027-01-01\nend: 2029-01-01\ncalendar: office\njitter: 5 minutes\noverlap: queue\nskip_if_late: 1 day\ncatch_up: all", ""},
		"bad cron":    {"cron: ‸0 0 30 2 *", "never fires"},
		"bad day":     {"every: week\ndays: ‸[mun]", "mun"},
		"no days":     {"every: week\ndays: ‸[]", "is empty"},
		"mixed":       {"cron: '@daily'\nat: ‸9:00", "goes with every"},
		"misspelt":    {"‸evry: day", `did you mean "every"`},
		"calendar":    {"every: day\ncalendar: ‸ofice", `did you mean "office"`},
		"policies":    {"every: day\noverlap: ‸queue_all\ncatch_up: ‸some", "unknown overlap | unknown catch_up"},
		"own key":     {"every: day\n‸enabled: false", "unknown key"},
		"two targets": {"every: day\nexport: ‸orders", "not both"},
		"recipients":  {"every: day\nrecipients: ‸a@example.com", "goes with export"},
		"no object":   {"every: day\nwhere: ‸true\nmax_records: ‸5", "has no object | has no object"},
	})
	var crowd strings.Builder
	for i := range maxRecipients {
		fmt.Fprintf(&crowd, "u%d@example.com, ", i)
	}
	testRefusals(t, schedulable, map[string]refusal{
		"no timetable": {"‸kind: schedule\nname: s\nflow: tick", "say when"},
		"no target":    {"‸kind: schedule\nname: s\nevery: day", "flow or export"},
		"no where":     {"‸kind: schedule\nname: s\nevery: day\nflow: review", "where: true"},
		"no input":     {"‸kind: schedule\nname: s\nevery: day\nflow: needy", "with must set it"},
		"flow's name":  {"kind: schedule\nname: ‸tick\nevery: day\nflow: tick", "share their names"},
		"bad url":      {"kind: settings\nurl: ‸morrow.example.com", "such as https://"},
	})
	const query = "\n---\nkind: query\nname: q\nobject: person\n"
	testRefusals(t, schedulable+"kind: schedule\nname: s\nevery: day\n", map[string]refusal{
		"unknown flow":     {"flow: ‸tik", `did you mean "tick"`},
		"bad where":        {"flow: review\nwhere: ‸record.due == null", "is row"},
		"bad with":         {"flow: review\nwhere: true\nwith: {‸not: x, note: '${‸row.code}'}", `did you mean "note" | only be used in where`},
		"unknown query":    {"export: ‸order", `did you mean "orders"`},
		"filtered export":  {"export: orders\nwhere: ‸true", "goes with flow"},
		"crowd":            {"export: orders\nrecipients: [" + crowd.String() + "‸z@example.com]", "at most 25"},
		"same recipient":   {"export: orders\nrecipients: [a@example.com, ‸A@example.com]", "twice"},
		"second export":    {"export: orders\n---\n{kind: schedule, name: t, every: day, export: ‸orders}", "one export schedule"},
		"inputs":           {"export: ‸q" + query + "fields: name\ninputs: {a: text}", "has inputs"},
		"impersonal":       {"export: q" + query + "fields: [name, boss.name]", ""},
		"all fields":       {"export: ‸q" + query, "personal"},
		"personal formula": {"export: ‸q" + query + "fields: boss.loud", "personal"},
		"personal where":   {"export: ‸q" + query + "fields: name\nwhere: row.email != null", "personal"},
		"personal order":   {"export: ‸q" + query + "fields: name\norder_by: boss.email", "personal"},
		"personal total":   {"export: ‸q" + query + "totals: {first: min(email)}", "personal"},
		"broken query":     {"export: q" + query + "fields: ‸nme", `did you mean "name"`},
	})
	const steps = "\nsteps: [stop: true]"
	testRefusals(t, schedulable+"kind: flow\nname: f\n", map[string]refusal{
		"own flow":       {"schedule: {every: day, ‸flow: tick}" + steps, "unknown key"},
		"own scalar":     {"schedule: ‸daily" + steps, "as a mapping"},
		"own where":      {"object: order\nschedule: ‸{every: day}" + steps, "where: true"},
		"own end":        {"schedule: {every: day, api_after_end: ‸true}" + steps, "needs an end"},
		"only paths":     {"object: order\ntrigger: {change: created}\nschedule: ‸{every: day, where: true}\npaths: [{name: p, at: due, steps: [stop: true]}]", "only paths"},
		"stops itself":   {"schedule: {every: day}\nsteps: [stop_schedule: f]", ""},
		"no schedule":    {"steps: [start_schedule: ‸tick]", "no schedule of its own"},
		"unknown switch": {"schedule: {every: day}\nsteps: [stop_schedule: ‸ff]", `did you mean "f"`},
		"broken switch":  {"steps: [stop_schedule: s]\n---\n{kind: schedule, name: s, every: ‸soon, flow: f}", "soon"},
		"tally":          {"steps: [tally: {a: 1, b: ‸many, c: ‸'${today()}'}, tally: ‸{}]", "many | date | at least one"},
	})
	testRefusals(t, schedulable, map[string]refusal{
		"controls": {"kind: test\nname: t\nsteps: [pause: tick, resume: tick, deactivate: tick, activate: ‸tik]", `did you mean "tick"`},
	})
}

func TestScheduleDefaults(t *testing.T) {
	_, p := mustLoad(t, schedulable+`{kind: settings, url: "https://example.com/morrow/", vars: {production: {least: 5}}}
---
{kind: schedule, name: single, every: hour, flow: tick}
---
{kind: schedule, name: many, every: day, flow: review, where: row.amount > vars.least, catch_up: all}
---
{kind: schedule, name: export, every: week, export: orders}
---
{kind: flow, name: own, zone: Asia/Tokyo, schedule: {every: month, enabled: false}, steps: [stop: true]}
`)
	for name, want := range map[string]string{
		"single": "tick allow 1 day UTC false false true",
		"many":   "review skip 1 week UTC true false true",
		"export": "orders skip 1 month UTC false false true",
		"own":    "own allow 1 year Asia/Tokyo false true false",
	} {
		s := p.Schedules[name]
		if got := fmt.Sprintln(s.Flow+s.Export, s.Overlap, s.SkipIfLate(), s.Zone, s.CatchUpAll, s.Own, s.Enabled); got != want+"\n" {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if p.Flows["own"].Schedule != p.Schedules["own"] || p.Settings.URL != "https://example.com/morrow" {
		t.Errorf("got %v and %q", p.Flows["own"].Schedule, p.Settings.URL)
	}
	if _, err := p.Condition(p.Objects["order"], p.Schedules["many"].Where); err != nil {
		t.Error(err)
	}
}

func TestAScheduleOutlivesItsTarget(t *testing.T) {
	const rest = `{kind: flow, name: broken, schedule: {every: day}, steps: [fail: "${nope}"]}
---
{kind: flow, name: switcher, steps: [stop_schedule: s]}
---
kind: schedule
name: s
every: day
`
	for target, want := range map[string]string{
		"flow: gone":                        "unknown flow",
		"flow: broken":                      "has a problem",
		"flow: review\nwhere: row.gone > 1": "gone",
		"flow: needy":                       "required",
		"export: gone":                      "unknown query",
	} {
		_, p, _ := Load([]File{{"p.yaml", schedulable + rest + target}})
		s := p.Schedules["s"]
		if s == nil || s.Problem == nil || !strings.Contains(s.Problem.Error(), want) {
			t.Fatalf("%s: got %+v", target, s)
		}
		if _, fires := s.Timetable.Next(time.Time{}, time.Unix(0, 0)); !fires || s.Flow+s.Export == "" || s.Overlap == "" || s.SkipIfLate().N == 0 {
			t.Errorf("%s: got %+v", target, s)
		}
		if p.Flows["switcher"] == nil || p.Schedules["broken"] != nil {
			t.Errorf("%s: got %v and %v", target, p.Flows, p.Schedules)
		}
	}
}

func TestScheduleTimingFollowsOnlyWhenItFires(t *testing.T) {
	const base = "{kind: settings, zone: UTC}\n---\n{kind: calendar, name: c, holidays: 2027-01-01}\n---\n" +
		"{kind: schedule, name: s, every: day, at: '9:00', calendar: c, flow: tick, overlap: skip}"
	timing := func(text string) string {
		_, p := mustLoad(t, schedulable+text)
		return p.Schedules["s"].Timing
	}
	for _, c := range []struct {
		from, to string
		same     bool
	}{{"skip", "queue", true}, {"9:00", "9:01", false}, {"UTC", "Asia/Tokyo", false}, {"01-01", "01-04", false}} {
		if same := timing(base) == timing(strings.Replace(base, c.from, c.to, 1)); same != c.same {
			t.Errorf("%s to %s: same is %t", c.from, c.to, same)
		}
	}
}

func TestAnEarlierVersionCanSwitchItsOwnSchedule(t *testing.T) {
	_, p := mustLoad(t, schedulable)
	docs, _ := mustLoad(t, "{kind: flow, name: tick, schedule: {every: day}, steps: [stop_schedule: tick]}")
	if _, err := p.CheckFlow(docs[0]); err != nil || len(p.Schedules) > 0 {
		t.Errorf("got %v and %v", err, p.Schedules)
	}
}
