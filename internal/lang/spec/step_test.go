package spec

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/formula"
)

const everyStep = `kind: flow
name: f
object: order
trigger: {change: [created, updated], if: changed(record.status)}
on_error: [fail: "${error.step}: ${error.message}"]
steps:
  - set: {total: 0, last: null, codes: [], since: 2027-01-04}
  - {get: order, where: row.account == record.account, order_by: due desc, limit: 10, as: orders, label: top}
  - for_each: ${orders}
    as: other
    do:
      - if: last != null and last.due > since
        then: [goto: done]
      - set:
          total: ${total + other.amount}
          last: ${other}
          codes: ${concat(codes, [other.code])}
  - switch:
      - {if: total > 100, then: [{create: order, fields: {id: "${run.attempt}", code: 007}, as: made}]}
      - else: [delete: "${orders}"]
  - update: order
    where: row.due < today()
    fields: {amount: "${row.amount * 2}", extra: {by: "${run.user}", n: [1, x]}}
    on_error: []
  - email:
      to: ["${record.account.email}", Ops <ops@example.com>]
      cc: ${record.account.tags}
      subject: ${total}
      html: <b>${prior.status}</b>
  - {stop: true, label: done}
`

func TestStepsAreBuilt(t *testing.T) {
	_, p := mustLoad(t, objects+everyStep)
	body := p.Flows["f"].Body
	var keywords, types []string
	for _, step := range body.Steps {
		keywords = append(keywords, step.Keyword)
	}
	for _, v := range body.Steps[0].Action.(*Set).Variables {
		types = append(types, v.Value.Type().String())
	}
	if got := strings.Join(keywords, " "); got != "set get for_each switch update email stop" {
		t.Errorf("the steps are %s", got)
	}
	if got := strings.Join(types, " "); got != "decimal ref(order) list date" {
		t.Errorf("the variables are %s", got)
	}
	if body.Slots != int(formula.FirstFree)+7 {
		t.Errorf("there are %d slots", body.Slots)
	}
	if body.Steps[1].OnError != nil || body.Steps[4].OnError == nil {
		t.Error("an empty fault path is not told from none")
	}
}

func TestStepRefusals(t *testing.T) {
	var doubling strings.Builder
	for i := range 60 {
		fmt.Fprintf(&doubling, "    v%d: {a: '${v%d}', b: '${v%[2]d}'}\n", i+1, i)
	}
	testRefusals(t, onOrder+"steps:\n", map[string]refusal{
		"not a step":    {"- ‸stop", "a step as a mapping"},
		"unknown step":  {"- {label: a, ‸gett: order, as: x}\n- fail: ${x}\n- goto: a", `did you mean "get"`},
		"two steps":     {"- stop: true\n  ‸fail: x", "both stop and fail"},
		"misspelt key":  {"- {get: order, ‸ass: x}\n- fail: ${x}", `did you mean "as"`},
		"all in a pass": {"- fail: ${‸a}\n- fail: ${‸b}", `"a" | "b"`},

		"not yet set":     {"- fail: ${‸x}\n- set: {x: 1}", `"x"`},
		"failed variable": {"- set: {x: '${‸nope}', y: '${x}'}\n- fail: ${y + 1}", "nope"},
		"two types":       {"- set: {x: 1}\n- set: {‸x: a}", "integer elsewhere"},
		"records as text": {"- set: {x: a}\n- {get: order, first: true, as: ‸x}", "text elsewhere"},
		"reserved":        {"- set: {‸record: 1, ‸2x: 1}", "meaning of its own | name of a variable"},
		"inside itself":   {"- set: {x: null}\n- set: {‸x: ['${x}']}", "never settles"},
		"doubling":        {"- set:\n    v0: 1\n" + doubling.String(), ""},
		"error outside":   {"- {fail: a, on_error: [fail: '${error.message}']}\n- fail: ${‸error.message}", "only be used in on_error"},
		"row outside":     {"- {get: order, where: row.notice > 1, as: x}\n- fail: ${‸row.id}", "only be used in where"},

		"if alone":       {"- ‸if: true", "then or else"},
		"else not last":  {"- switch: [‸{else: []}, {if: true, then: []}]", "last case"},
		"no cases":       {"- switch: ‸[]", "at least one case"},
		"bare list":      {"- {for_each: ‸orders, as: x, do: [fail: '${x}']}", "write ${orders}"},
		"not a list":     {"- {for_each: ‸'${record.code}', do: []}", "but this is text"},
		"loop over json": {"- {for_each: '${record.extra}', as: x, do: [fail: '${x.name}']}", ""},
		"stop false":     {"- stop: ‸false", "only be true"},

		"unknown label":     {"- {goto: ‸tpo, label: top}", `did you mean "top"`},
		"repeated label":    {"- {stop: true, label: a}\n- {stop: true, label: ‸a}", "already defined"},
		"into a loop":       {"- goto: ‸a\n- {for_each: [1], do: [{goto: a, label: a}]}", "cannot enter a loop"},
		"into a fault path": {"- {goto: ‸a, on_error: [{stop: true, label: a}]}", "cannot enter a fault path"},
		"into a branch":     {"- goto: a\n- {if: true, then: [{stop: true, label: a}]}", ""},

		"unknown object":   {"- {get: ‸ordr, where: row.x, order_by: x, as: y}\n- delete: ${y}", `did you mean "order"`},
		"bad order":        {"- {get: order, order_by: ‸dew, as: x}", `did you mean "due"`},
		"limit":            {"- {get: order, limit: ‸0, as: x}\n- {get: order, first: true, limit: ‸2, as: y}", "at least 1 | nothing to limit"},
		"required":         {"- ‸create: order", "order.code is required"},
		"misspelt field":   {"- {create: order, fields: {‸cod: x}}", `did you mean "code"`},
		"refused values":   {"- {create: order, fields: {code: ‸null, status: ‸lost, due: ‸soon, notice: ‸[1]}}", "required | not one of | not a date | expected integer"},
		"wrong type":       {"- {update: '${record}', fields: {due: ‸'${record.amount}'}}", "date"},
		"not writable":     {"- {update: '${record}', fields: {‸id: x, ‸grace: null, ‸created_at: null}}", "cannot be changed | formula | set by Morrow"},
		"write to a view":  {"- create: ‸morrow.runs\n- {get: morrow.runs, as: x}\n- delete: ‸${x}", "is a view | is a view"},
		"no where":         {"- delete: ‸order", "where: true"},
		"needless where":   {"- {delete: '${record}', where: ‸true}", "filter()"},
		"bare record":      {"- delete: ‸record", "write ${record}"},
		"not records":      {"- delete: ‸${record.code}", "found text"},
		"nothing to write": {"- {update: '${record}', fields: ‸{}}", "at least one field"},

		"no recipient":   {"- email: ‸{subject: x}", "needs a recipient"},
		"bad address":    {"- email: {to: [‸ops]}", "not an email address"},
		"record as text": {"- email: {to: ‸'${record.account}'}", "name the field"},
	})
}
