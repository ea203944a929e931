package spec

import "testing"

func TestCycleWarnings(t *testing.T) {
	const (
		onUpdate  = "object: order, trigger: {change: updated}, "
		onCreate  = "object: order, trigger: {change: created}, "
		newOrder  = "{create: order, fields: {code: x}}"
		ownUpdate = "{update: '${record}', fields: {notice: 1}}"
	)
	first := func(rest string) string {
		return "{kind: event, name: e}\n---\n‸{kind: flow, name: a, " + rest + "}\n---\n"
	}
	second := func(rest string) string { return "{kind: flow, name: b, " + rest + "}\n" }
	for name, c := range map[string]refusal{
		"itself":        {first(onCreate + "steps: [" + newOrder + "]"), "the flow a can set itself off"},
		"each other":    {first(onUpdate+"steps: ["+ownUpdate+"]") + second(onUpdate+"steps: ["+ownUpdate+"]"), "the flows a, b can set each other off"},
		"an event":      {first(onCreate+"steps: [publish: e]") + second("trigger: {event: e}, steps: ["+newOrder+"]"), "the flows a, b"},
		"a start":       {first("steps: [start: a]"), "the flow a"},
		"a subflow":     {first(onCreate+"steps: [call: b]") + second("steps: ["+newOrder+"]"), "the flow a"},
		"a fault path":  {first(onCreate + "steps: [{fail: x, on_error: [" + newOrder + "]}]"), "the flow a"},
		"a related one": {first("object: order, trigger: {change: updated, if: record.account.name == 'x'}, steps: [{update: '${record.account}', fields: {name: y}}]"), "the flow a"},

		"its own record":      {first(onUpdate + "steps: [" + ownUpdate + "]"), ""},
		"its own, by subflow": {first(onUpdate+"steps: [call: b]") + second("object: order, steps: ["+ownUpdate+"]"), ""},
		"another change":      {first(onUpdate + "steps: [" + newOrder + "]"), ""},
		"a timer":             {first(onCreate + "paths: [{name: p, after: 1 day, steps: [" + newOrder + "]}]"), ""},
		"a later start":       {first("steps: [{start: a, after: 1 day}]"), ""},
		"a wait":              {first(onCreate + "steps: [{wait: [after: 1 day]}, " + newOrder + "]"), ""},
		"a failure":           {first(onCreate+"steps: [stop: true]") + second("trigger: {event: morrow.run_failed}, steps: ["+newOrder+"]"), ""},
		"another field": {
			first("object: order, trigger: {change: updated, becomes: record.amount > 1}, steps: ["+ownUpdate+"]") + second(onUpdate+"steps: ["+ownUpdate+"]"), "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			text, places := unmark(objects + c.yaml)
			if c.want == "" {
				places = nil
			}
			_, p := mustLoad(t, text)
			wantProblems(t, p.Warnings, places, c.want)
		})
	}
}
