package why_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/report/why"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const things = `
{kind: object, name: group, fields: {date: datetime}}
---
{kind: object, name: thing, fields: {active: boolean, bad: boolean, date: datetime, group: ref(group)}}
`

func drawFlow(t *rapid.T) string {
	moments := map[string]string{
		"after": "at: %d hours after date", "before": "at: %d hours before date", "related": "at: %d hours after group.date",
		"repeat": "at: date, repeat: %d hours", "delay": "after: %d hours",
	}
	var paths []string
	for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"after", "before", "related", "repeat", "delay"}), 1, 4, rapid.ID).Draw(t, "paths") {
		moment := fmt.Sprintf(moments[name], rapid.IntRange(2, 5).Draw(t, "hours"))
		paths = append(paths, fmt.Sprintf(`{name: %s, %s, steps: [{if: record.bad, then: [{fail: bad}]}]}`, name, moment))
	}
	return `{kind: flow, name: f, object: thing, retry: [3 hours], trigger: {change: [created, updated], becomes: record.active}, paths: [` + strings.Join(paths, ", ") + `]}`
}

// A replay follows one path's timeline as a reader would, and fails where that makes no sense.
type replay struct {
	armed bool
	// due is zero while it is lost among omitted steps.
	due  time.Time
	runs []string
}

func (p *replay) step(h why.Happening) bool {
	wasArmed, agrees := p.armed, func(due time.Time) bool { return p.due.IsZero() || p.due.Equal(due) }
	switch h.What {
	case "armed":
		p.armed, p.due = true, h.Due
		return !wasArmed && h.Cause != ""
	case "moved":
		ok := wasArmed && agrees(h.Was) && !h.Due.Equal(h.Was) && h.Cause != ""
		p.due = h.Due
		return ok
	case "omitted":
		p.due = time.Time{}
		return wasArmed
	case "skipped":
		p.armed, p.runs = false, append(p.runs, h.Run+" "+h.What)
		return wasArmed != h.Was.IsZero()
	case "completed", "failed", "cancelled":
		p.armed, p.runs = false, append(p.runs, h.Run+" "+h.What)
		return wasArmed && (h.Due.IsZero() || agrees(h.Due))
	default:
		return wasArmed
	}
}

func TestEveryTimerOfARandomHistoryIsAccountedFor(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		rapid.Check(t, func(t *rapid.T) {
			r := rig.Scratch(t, url, things+"---\n"+drawFlow(t))
			r.Save("group", `{"id": "g"}`)
			ids, exists := []string{"a", "b"}, map[string]bool{}
			date := func(t *rapid.T) string {
				if hours := rapid.IntRange(-9, 20).Draw(t, "date"); hours > -8 {
					return `"` + r.Clock.Now().Add(time.Duration(hours)*time.Hour).Format(time.RFC3339) + `"`
				}
				return "null"
			}
			// causes are those that the last action can have had, besides time.
			var causes []string
			save := func(t *rapid.T) {
				id := rapid.SampledFrom(ids).Draw(t, "id")
				record := fmt.Sprintf(`{"id": %q, "group": "g", "active": %t, "bad": %t, "date": %s}`,
					id, rapid.IntRange(0, 4).Draw(t, "active") < 4, rapid.IntRange(0, 3).Draw(t, "bad") == 3, date(t))
				if causes = []string{"created"}; exists[id] {
					causes = []string{"updated"}
				}
				if exists[id] = true; rapid.IntRange(0, 4).Draw(t, "import") == 4 {
					causes = []string{"import"}
					load(r, "thing", "", record)
				} else {
					r.Save("thing", record)
				}
			}
			t.Repeat(map[string]func(*rapid.T){
				"save": save, "save again": save,
				"move the group": func(t *rapid.T) {
					causes = []string{"related"}
					r.Save("group", `{"id": "g", "date": `+date(t)+`}`)
				},
				"delete": func(t *rapid.T) {
					if id := rapid.SampledFrom(ids).Draw(t, "id"); exists[id] {
						causes, exists[id] = []string{"deleted"}, false
						r.Must(r.Records("thing", "").Delete(t.Context(), []string{id}))
					}
				},
				"deploy": func(t *rapid.T) {
					causes = []string{"deploy"}
					r.Apply(drawFlow(t))
				},
				"undeploy": func(t *rapid.T) {
					_, err := deploy.Undeploy(t.Context(), r.Catalog, "f", deploy.Options{Envs: []string{store.Production}})
					r.Must(err)
				},
				"sweep": func(t *rapid.T) {
					// It arms just what it was said that it would.
					want := r.Rows("morrow.pending", "", "record path")
					for _, id := range ids {
						for _, p := range explain(r, "thing", id).Paths {
							if len(p.Reasons) > 0 && p.Reasons[0].Code == "missed" {
								want = append(want, id+" "+p.Path)
							}
						}
					}
					_, err := deploy.Sweep(t.Context(), r.Catalog, store.Production)
					r.Must(err)
					r.Expect("morrow.pending", "record path", want...)
				},
				"pass": func(t *rapid.T) { r.Elapse(time.Duration(rapid.IntRange(1, 6).Draw(t, "hours")) * time.Hour) },
				"": func(t *rapid.T) {
					r.Drain()
					for _, id := range ids {
						accountFor(t, r, id, append(causes, "", "repeat", "sweep"))
					}
					causes = nil
					r.Elapse(time.Second)
				},
			})
		})
	})
}

// accountFor holds an explanation against the system views.
func accountFor(t *rapid.T, r *rig.Rig, id string, causes []string) {
	var runs, pending []string
	for _, path := range explain(r, "thing", id).Paths {
		var p replay
		for i, h := range path.Timeline {
			if !p.step(h) || h.At.Equal(r.Clock.Now()) && !slices.Contains(causes, h.Cause) {
				t.Fatalf("%s of %s makes no sense at step %d, after %q:\n%s", path.Path, id, i, causes, lines(path))
			}
		}
		if p.armed != (len(path.Pending) == 1) || !p.armed && len(path.Reasons) == 0 || p.armed && path.Pending[0].Kind == "timer" && !p.due.Equal(path.Pending[0].Due) {
			t.Fatalf("%s of %s does not lead up to the present:\n%s", path.Path, id, lines(path))
		}
		for _, reason := range path.Reasons {
			if reason.Code == "error" || reason.Code == "unmatched" {
				t.Fatalf("%s of %s blames the engine:\n%s", path.Path, id, lines(path))
			}
		}
		for _, w := range path.Pending {
			pending = append(pending, path.Path+" "+w.Due.Format(time.RFC3339))
		}
		runs = append(runs, p.runs...)
	}
	own := fmt.Sprintf("row.record == %q", id)
	if want := r.Rows("morrow.pending", own, "path due"); !slices.Equal(slices.Sorted(slices.Values(pending)), want) {
		t.Fatalf("pending for %s: got %q, want %q", id, pending, want)
	}
	if want := r.Rows("morrow.runs", own+` and row.status != "retrying"`, "id status"); !slices.Equal(slices.Sorted(slices.Values(runs)), want) {
		t.Fatalf("runs of %s: got %q, want %q", id, runs, want)
	}
}
