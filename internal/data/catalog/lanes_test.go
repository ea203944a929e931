package catalog

import (
	"slices"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// sketchOf compiles some flows, beside a few objects for them to use.
func sketchOf(t *testing.T, flows string) *Deployed {
	t.Helper()
	documents, err := spec.Parse([]spec.File{{Name: "p.yaml", Text: `
{kind: object, name: account, fields: {tier: text, city: text}}
---
{kind: object, name: invoice, fields: {account: ref(account), status: text, due: date, memo: text}}
---
{kind: object, name: note, fields: {body: text}}
---
` + flows}})
	if err != nil {
		t.Fatal(err)
	}
	project, err := spec.Check(documents)
	if err != nil {
		t.Fatal(err)
	}
	sketch := Sketch(project)
	sketch.assignRelatedGroups()
	return sketch
}

const (
	plainFlow = "{kind: flow, name: f, steps: [{create: note}]}"
	pathFlow  = `{kind: flow, name: f, object: invoice, trigger: {change: [created, updated], if: "record.status == 'open' && record.account.tier == 'gold'"},
  paths: [{name: remind, at: due, steps: [{create: note}]}]}`
)

func TestTheLanesOfAFlow(t *testing.T) {
	for _, c := range []struct {
		name, flows string
		want        []Kind
	}{
		{name: "steps", flows: plainFlow, want: []Kind{Steps}},
		{name: "a path", flows: pathFlow, want: []Kind{Path}},
		{name: "a wait", flows: "{kind: flow, name: f, steps: [{wait: 1 day}, {create: note}]}", want: []Kind{Steps, Paused}},
		{
			name:  "a schedule over records",
			flows: "{kind: flow, name: f, object: invoice, steps: [{create: note}]}\n---\n{kind: schedule, name: s, every: hour, flow: f, where: \"true\"}",
			want:  []Kind{Steps, Fired},
		},
		{
			name:  "a start step with a time",
			flows: plainFlow + "\n---\n{kind: flow, name: g, object: invoice, steps: [{start: f, at: '${record.due}'}]}",
			want:  []Kind{Steps, Delayed},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			var kinds []Kind
			for _, lane := range sketchOf(t, c.flows).Lanes {
				if lane.Flow == "f" {
					kinds = append(kinds, lane.Kind)
				}
			}
			slices.Sort(kinds)
			if !slices.Equal(kinds, c.want) {
				t.Errorf("got the kinds %v, want %v", kinds, c.want)
			}
		})
	}
}

func TestTheLocksOfALane(t *testing.T) {
	const reader = "{kind: flow, name: r, steps: [{get: note, as: notes}]}"
	for _, c := range []struct {
		name, flows, flow string
		want              []string
	}{
		{name: "what is only written", flows: plainFlow, flow: "f"},
		{name: "what is only read", flows: reader, flow: "r"},
		{name: "a reader of what is written", flows: plainFlow + "\n---\n" + reader, flow: "r", want: []string{"records note"}},
		{name: "a writer of what is read", flows: plainFlow + "\n---\n" + reader, flow: "f", want: []string{"records note (shared)"}},
		{name: "a record's runs", flows: "{kind: flow, name: f, object: invoice, steps: [{create: note}]}", flow: "f", want: []string{"lane 1"}},
		{
			name: "overlap and a rate", flows: "{kind: flow, name: f, overlap: skip, rate: 3 per minute, steps: [{create: note}]}", flow: "f",
			want: []string{"flow f", "quota rate of f"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			var locks []string
			for _, lock := range sketchOf(t, c.flows).StartLane(c.flow, "").Locks {
				if !lock.Exclusive {
					lock.Name += " (shared)"
				}
				locks = append(locks, lock.Name)
			}
			if !slices.Equal(locks, c.want) {
				t.Errorf("got %q, want %q", locks, c.want)
			}
		})
	}
}

func TestTheFieldsThatAreWatched(t *testing.T) {
	const anyUpdate = "{kind: flow, name: f, object: invoice, trigger: {change: [updated]}, steps: [{create: note}]}"
	for _, c := range []struct {
		name, flows, object string
		fields              []string
		creates, deletes    bool
	}{
		{name: "an object that is only written", flows: pathFlow, object: "note"},
		{name: "a path's date and condition", flows: pathFlow, object: "invoice", fields: []string{"account", "due", "status"}, creates: true, deletes: true},
		{name: "a related record", flows: pathFlow, object: "account", fields: []string{"tier"}, deletes: true},
		{name: "any update", flows: anyUpdate, object: "invoice", fields: []string{"updated_at"}, deletes: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			sketch := sketchOf(t, c.flows)
			got := sketch.Watch(sketch.Objects[c.object])
			if !slices.Equal(got.Fields, c.fields) || got.Creates != c.creates || got.Deletes != c.deletes {
				t.Errorf("got %+v; want the fields %q, creates %t, deletes %t", got, c.fields, c.creates, c.deletes)
			}
		})
	}
}
