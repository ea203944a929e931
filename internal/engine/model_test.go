package engine_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// The model is the path rules as plainly as they can be put: one record at a
// time, in memory, with time in whole hours from the rig's start.
type model struct {
	now      int
	version  int
	flow     modelFlow
	deployed bool
	records  map[string]modelRecord
	timers   map[modelKey]modelTimer
	history  []string
}

type modelFlow struct {
	onUpdate bool
	// field is the date: the record's own, or that of its twin, which is the same.
	field string
	// paths has "after", "before" and "repeat", each with its number of hours.
	paths map[string]int
}

type modelRecord struct {
	active bool
	date   *int
}

type modelKey struct{ path, record string }

type modelTimer struct{ due, armedAt int }

const repeatHours = 5

func hour(n int) string { return rig.Start.Add(time.Duration(n) * time.Hour).Format(time.RFC3339) }

func (f modelFlow) yaml(version int) string {
	change := map[bool]string{true: "[created, updated]", false: "created"}[f.onUpdate]
	text := fmt.Sprintf("kind: flow\nname: f\nobject: item\ntrigger: {change: %s, becomes: record.active}\npaths:\n", change)
	for _, path := range slices.Sorted(maps.Keys(f.paths)) {
		moment := map[string]string{
			"after":  "after: %d hours",
			"before": "at: %d hours before " + f.field,
			"repeat": fmt.Sprintf("at: %%d hours after %s, repeat: %d hours", f.field, repeatHours),
		}[path]
		text += fmt.Sprintf("  - {name: %s, "+moment+`, steps: [{create: note, fields: {body: "%[1]s ${record.id} %[3]d ${run.due}"}}]}`+"\n",
			path, f.paths[path], version)
	}
	return text
}

// due is when a path is due for a record, not counting repeats before from.
func (m *model) due(path string, r modelRecord, armedAt, from int) (due int, ok bool) {
	switch hours := m.flow.paths[path]; {
	case path == "after":
		return armedAt + hours, true
	case r.date == nil:
		return 0, false
	case path == "before":
		return *r.date - hours, true
	default:
		for due = *r.date + hours; due < from; {
			due += repeatHours
		}
		return due, true
	}
}

func (m *model) end(key modelKey, due int, status, reason string) {
	m.history = append(m.history, fmt.Sprintf("%s %s %s %s %s", key.path, key.record, hour(due), status, reason))
	delete(m.timers, key)
}

func (m *model) set(key modelKey, t modelTimer) {
	if key.path == "before" && *m.records[key.record].date < m.now {
		m.end(key, t.due, "skipped", "too_late")
	} else {
		m.timers[key] = t
	}
}

func (m *model) follow(key modelKey) {
	t, r := m.timers[key], m.records[key.record]
	if due, ok := m.due(key.path, r, t.armedAt, min(t.due, m.now+1)); !ok {
		m.end(key, t.due, "cancelled", "date_cleared")
	} else if due != t.due {
		due, _ = m.due(key.path, r, t.armedAt, m.now+1)
		m.set(key, modelTimer{due, t.armedAt})
	}
}

func (m *model) write(id string, r *modelRecord) {
	old, existed := m.records[id]
	if delete(m.records, id); r != nil {
		m.records[id] = *r
	}
	for path := range m.flow.paths {
		key := modelKey{path, id}
		timer, pending := m.timers[key]
		dateChanged := r != nil && ((old.date == nil) != (r.date == nil) || r.date != nil && *r.date != *old.date)
		switch {
		case pending && r == nil:
			m.end(key, timer.due, "cancelled", "record_deleted")
		case pending && !r.active:
			m.end(key, timer.due, "cancelled", "no_longer_matches")
		case pending:
			if dateChanged {
				m.follow(key)
			}
		case r == nil || !r.active || !m.deployed || existed && !m.flow.onUpdate:
		case !old.active || path != "after" && old.date == nil:
			if due, ok := m.due(path, *r, m.now, m.now); ok {
				m.set(key, modelTimer{due, m.now})
			}
		case path != "after" && dateChanged:
			if due, ok := m.due(path, *r, m.now, m.now+1); ok && due > m.now {
				m.set(key, modelTimer{due, m.now})
			}
		}
	}
}

func (m *model) deploy(f modelFlow) {
	was, wasDeployed := m.flow, m.deployed
	m.flow, m.deployed = f, true
	m.version++
	for key, t := range maps.Clone(m.timers) {
		if hours, kept := f.paths[key.path]; !kept {
			m.end(key, t.due, "cancelled", "path_removed")
		} else if hours != was.paths[key.path] {
			m.follow(key)
		}
	}
	for path := range f.paths {
		if _, had := was.paths[path]; path == "after" || had && wasDeployed {
			continue
		}
		for id, r := range m.records {
			_, pending := m.timers[modelKey{path, id}]
			if due, ok := m.due(path, r, m.now, m.now+1); ok && r.active && !pending && due > m.now {
				m.timers[modelKey{path, id}] = modelTimer{due, m.now}
			}
		}
	}
}

// work runs what is due, and returns the notes that it writes.
func (m *model) work() (notes []string) {
	for key, t := range maps.Clone(m.timers) {
		switch {
		case t.due > m.now:
		case !m.deployed:
			m.end(key, t.due, "cancelled", "flow_undeployed")
		default:
			m.end(key, t.due, "completed", "-")
			notes = append(notes, fmt.Sprintf("%s %s %d %s %s", key.path, key.record, m.version, hour(t.due), hour(m.now)))
			if next, _ := m.due(key.path, m.records[key.record], t.armedAt, m.now+1); key.path == "repeat" {
				m.timers[key] = modelTimer{next, t.armedAt}
			}
		}
	}
	return notes
}

const modelObjects = `
kind: object
name: item
fields: {active: boolean, date: datetime, other: integer, twin: ref(twin)}
---
kind: object
name: twin
fields: {date: datetime}
---
kind: object
name: note
fields: {body: text}
`

func drawFlow(t *rapid.T) modelFlow {
	paths := rapid.MapOfN(rapid.SampledFrom([]string{"after", "before", "repeat"}), rapid.IntRange(1, 6), 1, 3)
	return modelFlow{rapid.IntRange(0, 3).Draw(t, "change") > 0, rapid.SampledFrom([]string{"date", "twin.date"}).Draw(t, "field"), paths.Draw(t, "paths")}
}

// Random writes, deploys, outages and clock moves leave the engine and the model
// with the same timers, the same history and the same work done.
func TestPathsAgreeWithTheModel(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		t.Parallel()
		rapid.Check(t, func(t *rapid.T) {
			r := rig.Scratch(t, url, modelObjects)
			m := &model{records: map[string]modelRecord{}, timers: map[modelKey]modelTimer{}}
			var notes []string
			on, ids := true, rapid.SampledFrom([]string{"a", "b", "c"})
			publish := func(t *rapid.T) {
				m.deploy(drawFlow(t))
				r.Apply(m.flow.yaml(m.version))
			}
			save := func(t *rapid.T) {
				id := ids.Draw(t, "id")
				record := m.records[id]
				if rapid.Bool().Draw(t, "set active") {
					record.active = rapid.IntRange(0, 3).Draw(t, "active") > 0
				}
				if offset := rapid.IntRange(-12, 20).Draw(t, "date"); offset < -9 {
					record.date = nil
				} else if offset < 15 {
					record.date = new(m.now + offset)
				}
				date := "null"
				if record.date != nil {
					date = `"` + hour(*record.date) + `"`
				}
				// The twin is written first, which is an update of its own to a flow that follows it.
				if was, exists := m.records[id]; exists && m.flow.field != "date" {
					m.write(id, &modelRecord{was.active, record.date})
				}
				r.Save("twin", fmt.Sprintf(`{"id": %q, "date": %s}`, id, date))
				m.write(id, &record)
				r.Save("item", fmt.Sprintf(`{"id": %q, "twin": %[1]q, "active": %t, "date": %s, "other": %d}`, id, record.active, date, m.now))
			}
			pass := func(t *rapid.T) {
				hours := rapid.IntRange(1, 8).Draw(t, "hours")
				for range hours {
					if m.now++; on {
						notes = append(notes, m.work()...)
					}
				}
				if on {
					r.Elapse(time.Duration(hours) * time.Hour)
				} else {
					r.Must(r.Jump(r.Clock.Now().Add(time.Duration(hours) * time.Hour)))
				}
			}
			publish(t)
			t.Repeat(map[string]func(*rapid.T){
				"save": save, "save again": save, "save more": save, "pass": pass, "pass again": pass, "deploy": publish,
				"delete": func(t *rapid.T) {
					id := ids.Draw(t, "id")
					if _, ok := m.records[id]; !ok {
						t.Skip()
					}
					m.write(id, nil)
					r.Must(r.Records("item", "").Delete(t.Context(), []string{id}))
				},
				"undeploy": func(t *rapid.T) {
					m.deployed = false
					_, err := deploy.Undeploy(t.Context(), r.Catalog, "f", deploy.Options{Envs: []string{"production"}})
					r.Must(err)
				},
				"outage begins or ends": func(*rapid.T) { on = !on },
				"": func(*rapid.T) {
					if !on {
						return
					}
					r.Drain()
					notes = append(notes, m.work()...)
					var pending []string
					for key, timer := range m.timers {
						pending = append(pending, fmt.Sprintf("%s %s %s", key.path, key.record, hour(timer.due)))
					}
					r.Expect("morrow.pending", "path record due", pending...)
					r.Expect("morrow.runs", "path record due status reason", m.history...)
					r.Expect("note", "body created_at", notes...)
				},
			})
		})
	})
}
