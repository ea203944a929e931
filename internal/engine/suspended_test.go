package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/drift"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// These tests suspend flows by taking away the column hall.
const (
	loseHall    = `ALTER TABLE seat RENAME COLUMN hall TO room`
	restoreHall = `ALTER TABLE seat RENAME COLUMN room TO hall`
)

// retitled has two flows that follow the course's title, of which one needs the hall.
const retitled = `
---
kind: flow
name: needy
object: seat
trigger: {change: updated, if: record.course.title != prior.course.title}
steps: [{create: seen, fields: {what: "needy ${prior.course.title}${record.hall}"}}]
---
kind: flow
name: other
object: seat
trigger: {change: updated, if: record.course.title != prior.course.title}
steps: [{create: seen, fields: {what: "other ${prior.course.title}"}}]
`

// announcing has the flow announce publish the event called, for a hall.
const announcing = `
---
{kind: event, name: called, fields: {hall: text, n: integer}}
---
{kind: object, name: call, fields: {hall: text, n: integer}}
---
kind: flow
name: announce
object: call
trigger: {change: created}
steps: [{publish: called, data: {hall: "${record.hall}", n: "${record.n}"}}]
`

func expectSeenInOrder(t *testing.T, r *rig.Rig, prefix string, want ...string) {
	t.Helper()
	var got []string
	for _, row := range r.Rows("seen", "", "id what") {
		_, what, _ := strings.Cut(row, " ")
		if strings.HasPrefix(what, prefix) {
			got = append(got, what)
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("seen %q, want %q", got, want)
	}
}

func TestASuspendedFlowCatchesUpOnRelatedChanges(t *testing.T) {
	for name, c := range map[string][2]string{
		"column": {loseHall, restoreHall},
		"table":  {`ALTER TABLE seat RENAME TO chair`, `ALTER TABLE chair RENAME TO seat`},
	} {
		t.Run(name, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				r := rig.Application(t, url, schoolTables("SET NULL"), attachedSchool+retitled)
				enrol(r, 1)
				r.Exec(c[0], `UPDATE course SET title = 'Sails'`, `UPDATE course SET title = 'Tides'`)
				r.Drain()
				expectSeenInOrder(t, r, "needy")
				r.Exec(c[1], `UPDATE course SET title = 'Winds'`)
				r.Drain()
				expectSeenInOrder(t, r, "needy", "needy Knots", "needy Sails", "needy Tides")
				expectSeenInOrder(t, r, "other", "other Knots", "other Sails", "other Tides")
			})
		})
	}
}

func TestKeptChangesReachTheRecordsThatPointedThereThen(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, schoolTables("SET NULL"), attachedSchool+retitled)
		enrol(r, 2)
		r.Exec(loseHall, `UPDATE course SET title = 'Sails'`, `INSERT INTO seat (id, course) VALUES ('late', 'c')`)
		r.Drain()
		execWithKeys(r, url, `DELETE FROM course`)
		r.Drain()
		expectSuspended(t, r, "needy")
		expectSeen(t, r, map[string]int{"other Knots": 2, "other Sails": 3})
		r.Exec(restoreHall)
		r.Drain()
		expectSeen(t, r, map[string]int{"other Knots": 2, "other Sails": 3, "needy Knots": 2, "needy Sails": 3})
	})
}

func TestASuspensionMayBeginAndEndInTheMiddleOfAPage(t *testing.T) {
	for name, steps := range map[string][]string{
		"begins":          {"match", loseHall, "match", "match", restoreHall},
		"ends":            {loseHall, "match", restoreHall},
		"begins and ends": {"match", loseHall, restoreHall},
	} {
		t.Run(name, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				const seats = match.Page + 100
				r := rig.Application(t, url, schoolTables("SET NULL"), attachedSchool+retitled)
				enrol(r, seats)
				r.Exec(`UPDATE course SET title = 'Sails'`)
				for _, step := range steps {
					if step == "match" {
						r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, matchCourses))
						continue
					}
					r.Exec(step)
					_, _, err := drift.Repair(t.Context(), r.Catalog, store.Production)
					r.Must(err)
				}
				r.Drain()
				expectSeen(t, r, map[string]int{"needy Knots": seats, "other Knots": seats})
			})
		})
	}
}

func matchCourses(tx *store.Tx, deployed *catalog.Deployed) error {
	_, err := match.Next(tx, deployed, "course")
	return err
}

func TestASuspendedFlowCatchesUpOnEventsOlderThanItsHistory(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, schoolTables(""), attachedSchool+announcing+`
---
{kind: settings, keep_history: 1 day}
---
kind: flow
name: usher
object: seat
trigger: {event: called, where: row.hall == event.hall}
steps: [{create: seen, fields: {what: "${record.id} ${event.n}"}}]
`)
		r.Exec(`INSERT INTO seat (id, hall) VALUES ('a', 'east'), ('b', 'west')`)
		r.Save("call", `{"hall": "east", "n": 1}`)
		r.Drain()
		r.Elapse(time.Hour)
		r.Exec(loseHall)
		r.Save("call", `{"hall": "west", "n": 2}`)
		r.Save("call", `{"hall": "east", "n": 3}`)
		r.Drain()
		r.Elapse(3 * day)
		expectSeenInOrder(t, r, "", "a 1")
		r.Expect("morrow.events", "name", "called", "called", "morrow.alert")
		r.Exec(restoreHall)
		r.Save("call", `{"hall": "west", "n": 4}`)
		r.Drain()
		expectSeenInOrder(t, r, "", "a 1", "b 2", "a 3", "b 4")
		r.Elapse(3 * day)
		r.Expect("morrow.events", "name")
	})
}

func TestASuspendedRunTakesTheEventThatCameBeforeItsTimeout(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, schoolTables(""), attachedSchool+announcing+`
---
kind: flow
name: sit
object: seat
trigger: {change: created}
steps:
  - wait:
      - {name: called, event: called, match: event.n > 0 and record.hall != null, then: [{create: seen, fields: {what: called}}]}
      - {name: late, after: 1 hour, then: [{create: seen, fields: {what: late}}]}
`)
		r.Exec(`INSERT INTO seat (id, hall) VALUES ('a', 'east')`)
		r.Drain()
		r.Exec(loseHall)
		r.Save("call", `{"n": 1}`)
		r.Drain()
		r.Elapse(2 * time.Hour)
		expectSeenInOrder(t, r, "")
		r.Exec(restoreHall)
		r.Drain()
		expectSeenInOrder(t, r, "", "called")
	})
}

func TestASuspendedFlowCatchesUpOnItsFirings(t *testing.T) {
	const rounds = `
---
{kind: flow, name: round, object: seat, steps: [{create: seen, fields: {what: "${day(run.due)}"}}]}
---
{kind: schedule, name: daily, flow: round, where: row.hall == "east", cron: "0 12 * * *", overlap: OVERLAP}
`
	for _, overlap := range []string{"skip", "queue", "stop_previous", "allow"} {
		t.Run(overlap, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				project := attachedSchool + strings.Replace(rounds, "OVERLAP", overlap, 1)
				r := rig.Application(t, url, schoolTables(""), project)
				r.Exec(`INSERT INTO seat (id, hall) VALUES ('a', 'east')`, loseHall)
				r.Drain()
				r.Elapse(3 * day)
				r.Expect("morrow.firings", "status", "waiting", "waiting", "waiting")
				// The next firing comes due just as the suspension ends.
				r.Clock.Set(r.Clock.Now().Add(3 * time.Hour))
				if overlap == "queue" {
					r.Apply(strings.Replace(project, "row.hall", "row.room", 1))
				} else {
					r.Exec(restoreHall)
				}
				r.Drain()
				r.Expect("morrow.firings", "status", "completed", "completed", "completed", "completed")
				if overlap == "allow" {
					r.Expect("seen", "what", "4", "5", "6", "7")
				} else {
					expectSeenInOrder(t, r, "", "4", "5", "6", "7")
				}
			})
		})
	}
}

func TestNothingIsKeptForAnUndeployedFlowWithNoPausedRun(t *testing.T) {
	const project = attachedSchool + announcing + `
---
{kind: settings, keep_history: 1 day}
---
kind: flow
name: usher
object: seat
trigger: {change: created}
steps: [{wait: [{event: called, match: event.hall == record.hall}]}]
`
	suspendAndUndeploy := func(t *testing.T, r *rig.Rig) {
		r.Exec(loseHall)
		r.Drain()
		_, err := deploy.Undeploy(t.Context(), r.Catalog, "usher", deploy.Options{Envs: []string{store.Production}})
		r.Must(err)
		r.Save("call", `{"hall": "west", "n": 1}`)
		r.Drain()
		r.Elapse(3 * day)
	}
	t.Run("it had none", func(t *testing.T) {
		pgtest.OnBoth(t, func(t *testing.T, url string) {
			r := rig.Application(t, url, schoolTables(""), project)
			suspendAndUndeploy(t, r)
			r.Expect("morrow.events", "name")
			r.Must(r.Catalog.Transact(t.Context(), store.Read, store.Production, func(_ *store.Tx, deployed *catalog.Deployed) error {
				if len(deployed.MismatchedLanes) > 0 {
					t.Errorf("changes are still copied for %d lanes", len(deployed.MismatchedLanes))
				}
				return nil
			}))
		})
	})
	t.Run("its last was cancelled", func(t *testing.T) {
		pgtest.OnBoth(t, func(t *testing.T, url string) {
			r := rig.Application(t, url, schoolTables(""), project)
			r.Exec(`INSERT INTO seat (id, hall) VALUES ('a', 'east')`)
			r.Drain()
			suspendAndUndeploy(t, r)
			r.Expect("morrow.events", "name", "called", "morrow.alert")
			_, err := runs.Cancel(t.Context(), r.Catalog, store.Production, "true")
			r.Must(err)
			r.Elapse(3 * day)
			r.Expect("morrow.events", "name")
		})
	})
}
