package deploy_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestDryRunCountsWhatTheDeployThenDoes(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		objects := func(team, deal string) string {
			return fmt.Sprintf("{kind: object, name: team, fields: {%s}}\n---\n{kind: object, name: deal, fields: {team: ref(team), ends: date, %s}}\n---\n", team, deal)
		}
		flow := func(object string, paths ...string) string {
			for i, p := range paths {
				paths[i] = "{" + p + ", steps: [{set: {x: 1}}]}"
			}
			return fmt.Sprintf("{kind: flow, name: on_%s, object: %[1]s, trigger: {change: [created, updated]}, paths: [%s]}", object, strings.Join(paths, ", "))
		}
		r := rig.Scratch(t, server, objects("name: text", "note: text"))
		r.Save("team", `{"id": "t"}`)
		// More than a page of deals end ahead, ten of them soon. Five have ended, and three have a date for a note.
		const ahead = match.Page + 20
		var deals []string
		for i := range ahead + 5 {
			ends, note := "2100-06-01", "none"
			if i < 10 {
				ends = "2100-01-10"
			} else if i >= ahead {
				ends = "2099-01-01"
			}
			if i < 3 {
				note = "2100-09-01"
			}
			deals = append(deals, fmt.Sprintf(`{"id": "d%d", "team": "t", "ends": %q, "note": %q}`, i, ends, note))
		}
		r.Save("deal", deals...)
		const all, dated = ahead + 5, 3
		for _, step := range []struct {
			name, project string
			runPast       bool
			want          store.Tally
		}{
			{"a new path", flow("deal", "name: a, at: 1 day before ends"), false, store.Tally{Armed: ahead, Past: 5}},
			{"no change", flow("deal", "name: a, at: 1 day before ends"), false, store.Tally{}},
			{"another moment", flow("deal", "name: a, at: 30 days before ends"), false, store.Tally{Moved: ahead, DueNow: 10}},
			{"the past too", flow("deal", "name: a, at: 30 days before ends"), true, store.Tally{Skipped: 5, Past: 5}},
			{
				"a retyped field", objects("name: text", "note: date") + flow("deal", "name: a, at: note"), false,
				store.Tally{Moved: dated, Cancelled: ahead - dated},
			},
			{
				"an added field", objects("name: text", "note: date, renews: {type: date, default: 2100-03-01}") + flow("deal", "name: b, at: renews"), false,
				store.Tally{Armed: all, Cancelled: dated},
			},
			{
				"a field added to a related object",
				objects("name: text, meets: {type: date, default: 2100-04-01}", "note: date, renews: {type: date, default: 2100-03-01}") + flow("deal", "name: b, at: team.meets"),
				false, store.Tally{Moved: all},
			},
			{"a new object", "{kind: object, name: visit, fields: {day: date}}\n---\n" + flow("visit", "name: a, at: day"), false, store.Tally{}},
		} {
			state := func() [][]string {
				return [][]string{r.Rows("morrow.pending", "", "id due"), r.Rows("morrow.runs", "", "id"), r.Rows("morrow.deploys", "", "id")}
			}
			before, options := state(), deploy.Options{DryRun: true, RunPast: step.runPast, AllowDataLoss: true}
			dry, err := r.TryApply(step.project, options)
			if r.Must(err); !reflect.DeepEqual(before, state()) {
				t.Fatalf("%s: the dry run changed something", step.name)
			}
			options.DryRun = false
			done, err := r.TryApply(step.project, options)
			r.Must(err)
			var sum store.Tally
			for _, path := range dry[0].Paths {
				sum.Add(path.Tally)
			}
			if !reflect.DeepEqual(dry[0].Paths, done[0].Paths) || sum != step.want {
				t.Fatalf("%s: the dry run gave %+v and the deploy %+v; want %+v in all", step.name, dry[0].Paths, done[0].Paths, step.want)
			}
		}
	})
}

func TestDryRunWarnsOfChangesThatAreNotMatched(t *testing.T) {
	const project = `{kind: object, name: deal, fields: {ends: date}}
---
{kind: flow, name: f, object: deal, trigger: {change: [created, updated]}, paths: [{name: a, at: %d days after ends, steps: [{set: {x: 1}}]}]}`
	r := rig.Scratch(t, "", fmt.Sprintf(project, 1))
	r.Save("deal", `{"ends": "2100-06-01"}`)
	for _, want := range []int{1, 0} {
		plans, err := r.TryApply(fmt.Sprintf(project, 2), deploy.Options{DryRun: true})
		if r.Must(err); len(plans[0].Warnings) != want || len(plans[0].Paths) != 1-want {
			t.Fatalf("got %+v, want %d warnings", plans[0], want)
		}
		r.Drain()
	}
}
