package engine_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const serialObjects = `
kind: object
name: cell
fields: {v: integer, tag: integer}
---
kind: object
name: job
fields: {flow: integer, k: integer, a: ref(cell), b: ref(cell), peer: text, out: integer, code: {type: integer, unique: true}}
---
kind: object
name: claim
fields: {code: {type: integer, unique: true}, by: text}
`

// A world is the records of serialObjects. A ref is "" and a code is 0 for null.
type world struct {
	cells  map[string]cell
	jobs   map[string]job
	claims map[int]string
}

type cell struct{ v, tag int }

type job struct {
	flow, k    int
	a, b, peer string
	out, code  int
	status     string
}

func (w world) clone() world {
	return world{maps.Clone(w.cells), maps.Clone(w.jobs), maps.Clone(w.claims)}
}

// A move is some steps, and what they do to a world for one job, whose run has
// the variable x. It returns false if they fail the run.
type move struct {
	yaml string
	do   func(w world, id string, x *int) bool
}

func (w world) change(id string, f func(*job)) {
	j := w.jobs[id]
	f(&j)
	w.jobs[id] = j
}

var moves = map[string]move{
	"read a ref": {`{set: {x: "${(x * 3 + (record.a.v ?? 0)) % 997}"}}`, func(w world, id string, x *int) bool {
		*x = (*x*3 + w.cells[w.jobs[id].a].v) % 997
		return true
	}},
	"read own record": {`{set: {x: "${(x * 5 + record.out + (record.b == null ? 1 : 0)) % 997}"}}`, func(w world, id string, x *int) bool {
		if *x = *x*5 + w.jobs[id].out; w.jobs[id].b == "" {
			*x++
		}
		*x %= 997
		return true
	}},
	"read all": {`{get: cell, where: row.v >= 0, as: all}, {set: {x: "${(x + sum(map(all, .v))) % 997}"}}`, func(w world, _ string, x *int) bool {
		for _, c := range w.cells {
			*x += c.v
		}
		*x %= 997
		return true
	}},
	"read by key": {`{get: cell, where: row.tag == record.k, as: some}, {set: {x: "${(x * 2 + len(some)) % 997}"}}`, func(w world, id string, x *int) bool {
		*x *= 2
		for _, c := range w.cells {
			if c.tag == w.jobs[id].k {
				*x++
			}
		}
		*x %= 997
		return true
	}},
	"write a ref": {`{update: "${record.b}", fields: {v: "${(row.v * 2 + x) % 997}"}}`, func(w world, id string, x *int) bool {
		if c, ok := w.cells[w.jobs[id].b]; ok {
			w.cells[w.jobs[id].b] = cell{(c.v*2 + *x) % 997, c.tag}
		}
		return true
	}},
	"write by key": {`{update: cell, where: row.tag == record.k, fields: {tag: "${(row.tag + 1) % 4}"}}`, func(w world, id string, _ *int) bool {
		for name, c := range w.cells {
			if c.tag == w.jobs[id].k {
				w.cells[name] = cell{c.v, (c.tag + 1) % 4}
			}
		}
		return true
	}},
	"write a peer": {`{update: job, where: row.id == record.peer, fields: {out: "${(row.out * 2 + x) % 997}"}}`, func(w world, id string, x *int) bool {
		w.change(w.jobs[id].peer, func(j *job) { j.out = (j.out*2 + *x) % 997 })
		return true
	}},
	"create unless it exists": {
		`{get: cell, where: row.tag == record.k, first: true, as: one},
		 {if: one == null, then: [{create: cell, fields: {id: "new ${record.id}", tag: "${record.k}", v: "${x}"}}]}`,
		func(w world, id string, x *int) bool {
			if slices.ContainsFunc(slices.Collect(maps.Values(w.cells)), func(c cell) bool { return c.tag == w.jobs[id].k }) {
				return true
			}
			_, taken := w.cells["new "+id]
			w.cells["new "+id] = cell{*x, w.jobs[id].k}
			return !taken
		},
	},
	"delete a ref": {`{delete: "${record.a}"}`, func(w world, id string, _ *int) bool {
		gone := w.jobs[id].a
		delete(w.cells, gone)
		for other := range w.jobs {
			w.change(other, func(j *job) {
				for _, ref := range []*string{&j.a, &j.b} {
					if *ref == gone {
						*ref = ""
					}
				}
			})
		}
		return true
	}},
	"claim or take the fault path": {
		`{create: claim, fields: {code: "${record.k}", by: "${record.id}"}, on_error: [{set: {x: "${x + 1}"}}]}`,
		func(w world, id string, x *int) bool {
			if _, taken := w.claims[w.jobs[id].k]; taken {
				*x++
			} else {
				w.claims[w.jobs[id].k] = id
			}
			return true
		},
	},
	"trade a unique value": {
		`{update: "${record}", fields: {code: null}}, {update: "${record}", fields: {code: "${record.k + 1}"}}`,
		func(w world, id string, _ *int) bool {
			for other, j := range w.jobs {
				if other != id && j.code == w.jobs[id].k+1 {
					return false
				}
			}
			w.change(id, func(j *job) { j.code = j.k + 1 })
			return true
		},
	},
	"fail": {`{if: x % 3 == 0, then: [{fail: unlucky}]}`, func(_ world, _ string, x *int) bool { return *x%3 != 0 }},
}

// run returns the world after one job's run, alone.
func (w world) run(id string, flows [2][]string) world {
	next, x := w.clone(), w.jobs[id].k+1
	for _, name := range flows[w.jobs[id].flow] {
		if !moves[name].do(next, id, &x) {
			next = w.clone()
			next.change(id, func(j *job) { j.status = "failed" })
			return next
		}
	}
	next.change(id, func(j *job) { j.out, j.status = x, "completed" })
	return next
}

func (w world) String() string {
	orNull := func(s string) string { return map[bool]string{true: "-", false: s}[s == "" || s == "0"] }
	var cells, jobs, claims, runs []string
	for id, c := range w.cells {
		cells = append(cells, fmt.Sprint(id, " ", c.v, c.tag))
	}
	for id, j := range w.jobs {
		jobs = append(jobs, fmt.Sprint(id, " ", orNull(j.a), " ", orNull(j.b), " ", j.out, " ", orNull(fmt.Sprint(j.code))))
		runs = append(runs, id+" "+j.status)
	}
	for code, by := range w.claims {
		claims = append(claims, fmt.Sprint(code, " ", by))
	}
	return describe(cells, jobs, claims, runs)
}

func describe(tables ...[]string) string {
	for _, rows := range tables {
		slices.Sort(rows)
	}
	return fmt.Sprintf("%q", tables)
}

// explains reports whether running the jobs one at a time, in some order, gives the result.
func (w world) explains(result string, jobs []string, flows [2][]string) bool {
	for i, id := range jobs {
		if w.run(id, flows).explains(result, slices.Delete(slices.Clone(jobs), i, i+1), flows) {
			return true
		}
	}
	return len(jobs) == 0 && w.String() == result
}

// Two flows that get in each other's way, and their own, run in batches by
// several workers. Some serial order must explain the result.
func TestBatchingIsInvisible(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		t.Parallel()
		rapid.Check(t, func(t *rapid.T) {
			var flows [2][]string
			project := serialObjects
			for i := range flows {
				flows[i] = rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(moves))), 1, 5).Draw(t, "moves")
				steps := []string{`{set: {x: "${record.k + 1}"}}`}
				for _, name := range flows[i] {
					steps = append(steps, strings.Join(strings.Fields(moves[name].yaml), " "))
				}
				project += fmt.Sprintf("---\n{kind: flow, name: f%d, object: job, retry: [], trigger: {change: created, if: record.flow == %[1]d}, "+
					`paths: [{name: p, after: 1 hour, batch: %d, steps: [%s, {update: "${record}", fields: {out: "${x}"}}]}]}`+"\n",
					i, rapid.SampledFrom([]int{200, 200, 2, 3}).Draw(t, "batch"), strings.Join(steps, ", "))
			}
			r := rig.Scratch(t, url, project)
			r.Engine = engine.New(r.Catalog, engine.Options{Workers: 3})
			// One set-up serves several rounds, since it costs more than they do.
			for round := range 4 {
				w, ids := drawWorld(t, r, round)
				r.Elapse(time.Hour)
				result := describe(r.Rows("cell", "", "id v tag"), r.Rows("job", "", "id a b out code"), r.Rows("claim", "", "code by"),
					r.Rows("morrow.runs", fmt.Sprintf(`row.record startsWith "r%d"`, round), "record status"))
				if !w.explains(result, ids, flows) {
					t.Fatalf("no order of the runs takes\n%s\nto\n%s", w, result)
				}
				for _, object := range []string{"job", "cell", "claim"} {
					r.Must(r.Records(object, "").Delete(t.Context(), r.Rows(object, "", "id")))
				}
			}
		})
	})
}

func drawWorld(t *rapid.T, r *rig.Rig, round int) (w world, ids []string) {
	w = world{map[string]cell{}, map[string]job{}, map[int]string{}}
	cells := []string{"c1", "c2", "c3", "c4"}
	for i, id := range cells {
		w.cells[id] = cell{i*7 + 1, rapid.IntRange(0, 3).Draw(t, "tag")}
		r.Save("cell", fmt.Sprintf(`{"id": %q, "v": %d, "tag": %d}`, id, w.cells[id].v, w.cells[id].tag))
	}
	for i := range rapid.IntRange(2, 6).Draw(t, "jobs") {
		ids = append(ids, fmt.Sprintf("r%dj%d", round, i))
	}
	for i, id := range ids {
		j := job{
			flow: rapid.IntRange(0, 2).Draw(t, "flow") / 2, k: rapid.IntRange(0, 3).Draw(t, "k"), out: i, code: i + 1,
			a: rapid.SampledFrom(cells).Draw(t, "a"), b: rapid.SampledFrom(cells).Draw(t, "b"), peer: rapid.SampledFrom(ids).Draw(t, "peer"),
		}
		w.jobs[id] = j
		r.Save("job", fmt.Sprintf(`{"id": %q, "flow": %d, "k": %d, "a": %q, "b": %q, "peer": %q, "out": %d, "code": %d}`,
			id, j.flow, j.k, j.a, j.b, j.peer, j.out, j.code))
	}
	return w, ids
}
