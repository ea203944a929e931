package spec

import (
	"slices"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

const waiting = events + "kind: flow\nname: f\nobject: order\ntrigger: {change: updated}\nsteps:\n"

func TestWaitRefusals(t *testing.T) {
	testRefusals(t, waiting, map[string]refusal{
		"bad span":       {"- wait: ‸soon", "not a span"},
		"a mapping":      {"- wait: ‸{event: payment, as: x}\n- fail: ${x}", "a list of arms"},
		"no arms":        {"- wait: ‸[]", "1 to 100 arms"},
		"names":          {"- wait: [‸{after: 1 day}, {name: a, after: 1 day}, {name: ‸a, after: 1 day}]", "needs a name | already defined"},
		"nothing":        {"- wait: [‸{name: a}]", "what the arm waits for"},
		"two things":     {"- wait: [{after: 1 day, event: ‸payment}]", "both after and event"},
		"two moments":    {"- wait: [{after: 1 day, at: ‸due}]", "not both"},
		"stray keys":     {"- wait: [{becomes: record.due == null, as: ‸x, time: ‸'09:00'}]\n- fail: ${x}", "goes with event | goes with after or at"},
		"unknown event":  {"- wait: [{event: ‸paymnt, match: event.x, as: x}]\n- fail: ${x.y}", `did you mean "payment"`},
		"unknown field":  {"- wait: [{event: payment, match: event.‸amont > 1}]", `did you mean "amount"`},
		"event in then":  {"- wait: [{event: payment, then: [fail: '${‸event.id}']}]", "name it with as"},
		"as in match":    {"- wait: [{event: payment, match: ‸x.id == 1, as: x}]", "unknown name"},
		"two events":     {"- wait: [{event: payment, as: x}]\n- wait: [{event: morrow.run_failed, as: ‸x}]", "different sort of map"},
		"prior":          {"- wait: [{becomes: ‸changed(record.due)}]\n- fail: ${prior.due}", "before the wait"},
		"clock":          {"- wait: [{at: ‸soon}]", "now() or today()"},
		"not a date":     {"- wait: [{at: ‸'${record.code}'}]", "but this is text"},
		"not a moment":   {"- wait: [{at: ‸next week}]", "write at as"},
		"no such day":    {"- wait: [{at: ‸2027-02-30}]", "not a date"},
		"of and after":   {"- wait: [{after: 1 day, of: ‸'${record}'}]", "names a field"},
		"of a bare name": {"- wait: [{at: renews, of: ‸record.account}]", "write ${record.account}"},
		"of text":        {"- wait: [{at: renews, of: ‸'${record.code}'}]", "needs a record"},
		"of another":     {"- wait: [{at: ‸due, of: '${record.account}'}]", "account has no field"},
	})
	testRefusals(t, events+"kind: flow\nname: f\n", map[string]refusal{
		"no record":        {"steps: [wait: [becomes: ‸true], wait: [at: ‸due]]", "give it an object | name one with of"},
		"lost record":      {"object: ‸ordr\nsteps: [wait: [becomes: record.x], wait: [at: due]]", "unknown object"},
		"trigger's event":  {"trigger: {event: morrow.run_failed}\nsteps: [wait: [{event: payment, match: event.id == 1, then: [fail: '${event.flow}']}]]", ""},
		"publish":          {"steps: [{publish: payment, data: {order: o, id: 0}, on_error: [fail: '${error.status + 1} ${error.body.x}']}]", ""},
		"publish a map":    {"trigger: {event: payment}\nsteps: [{publish: payment, data: '${event}'}]", ""},
		"publish built in": {"steps: [publish: ‸morrow.run_failed]", "only Morrow"},
		"publish nothing":  {"steps: [‸publish: payment]", "order of payment is required"},
		"publish wrongly":  {"steps: [{publish: payment, data: {‸ordr: o, way: ‸gold}}]", `did you mean "order" | not one of`},
	})
}

func TestWaitWarnings(t *testing.T) {
	for name, c := range map[string]refusal{
		"clock":          {"- wait: [becomes: ‸record.due < today()]", "an arm with at: due"},
		"through a ref":  {"- wait: [becomes: record.account.name == 'x']", ""},
		"a variable":     {"- set: {x: 1}\n- wait: [becomes: ‸x > 1]", "does not read record"},
		"a related date": {"- wait: [at: account.renews]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			text, places := unmark(waiting + c.yaml)
			_, p := mustLoad(t, text)
			wantProblems(t, p.Warnings, places, c.want)
		})
	}
}

func TestArmsAreBuilt(t *testing.T) {
	_, p := mustLoad(t, waiting+`
- {wait: "${record.notice} business days", label: rest}
- wait: [after: 1 hour]
- wait:
    - {name: paid, event: payment, match: event.order == record, as: paid, then: [set: {sum: "${paid.amount}"}]}
    - {name: own, at: 2 days before grace, calendar: office}
    - {name: other, at: renews, of: "${record.account}"}
    - {name: computed, at: "${today() + days(1)}"}
    - {name: wall, at: 2027-03-01 09:30, zone: "${record.code}"}
    - {name: instant, at: 2027-03-01T09:30:00Z}
`)
	f, order := p.Flows["f"], p.Objects["order"]
	arms := map[string]*Arm{}
	for _, step := range f.Body.Steps {
		for _, arm := range step.Action.(*Wait).Arms {
			arms[arm.Name] = arm
		}
	}
	own, other, zone := arms["own"].Moment, arms["other"].Moment, arms["wall"].Moment
	key, _, _ := arms["paid"].Match.Equality(formula.Event)
	wantAll(t, map[string]bool{
		"span":     arms["rest"].Moment.Unit == calendar.BusinessDay && arms["rest"].As == NoSlot && arms["wait"].Moment.Date == nil,
		"event":    key == "order" && arms["paid"].As == formula.FirstFree && arms["paid"].Moment == nil,
		"names":    slices.Equal(f.Body.Names, []string{"paid", "sum"}),
		"own":      own.Date == nil && own.Field == "grace" && own.Of.Is(formula.Record) && own.Before && own.Calendar.Name == "office",
		"reads":    slices.Equal(own.Reads, []*value.Field{order.Field("due")}),
		"other":    other.Object == p.Objects["account"] && f.UsesField(other.Object.Field("renews")),
		"computed": arms["computed"].Moment.Date.UsesClock() && arms["computed"].Moment.Field == "",
		"wall":     zone.Date.Type().Kind == value.Date && zone.Time.Source() == `"09:30"`,
		"instant":  arms["instant"].Moment.Date.Type().Kind == value.Datetime,
	})
}

func TestBranchesDoNotSeeEachOthersVariables(t *testing.T) {
	const crossing = "{if: true, then: [set: {x: 1}], else: [fail: '${x}']}"
	testRefusals(t, waiting, map[string]refusal{
		"else":          {"- {if: true, then: [set: {x: 1}], else: [fail: '${‸x}']}\n- fail: ${x}", "another branch"},
		"cases":         {"- switch: [{if: true, then: [set: {x: 1}]}, {if: ‸x > 1, then: []}, else: [fail: '${‸x}']]", "another branch | another branch"},
		"arms":          {"- wait: [{name: a, event: payment, as: x}, {name: b, after: 1 day, then: [fail: '${‸x}']}]\n- fail: ${x}", "another branch"},
		"nested":        {"- {if: true, then: [{if: true, then: [set: {x: 1}]}], else: [{if: true, then: []}, fail: '${‸x}']}", "another branch"},
		"set before":    {"- set: {x: 0}\n- " + crossing, ""},
		"set in both":   {"- {if: true, then: [set: {x: 1}], else: [set: {x: 2}, fail: '${x}']}", ""},
		"in a loop":     {"- {for_each: [1, 2], do: [" + crossing + "]}", ""},
		"goto around":   {"- {set: {y: 1}, label: top}\n- " + crossing + "\n- goto: top", ""},
		"goto across":   {"- {if: true, then: [set: {x: 1}, goto: a], else: [{fail: '${x}', label: a}]}", ""},
		"goto finished": {"- {goto: top, label: top}\n- {if: true, then: [set: {x: 1}, goto: end], else: [fail: '${‸x}']}\n- {stop: true, label: end}", "another branch"},
	})
}
