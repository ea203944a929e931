package engine_test

import (
	"fmt"
	"iter"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/batch"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const courses = `
kind: object
name: course
fields: {starts: date, open: boolean}
---
kind: object
name: seat
fields: {course: ref(course)}
---
kind: flow
name: remind
object: seat
trigger: {change: [created, updated], becomes: record.course.open}
paths: [{name: p, at: course.starts, steps: [stop: true]}]
`

// series is SQL for a table of that name, whose column n counts to a number.
func series(to int) string {
	return fmt.Sprintf(`WITH RECURSIVE series (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < %d)`, to)
}

func withSeats(t *testing.T, url string, seats int) *rig.Rig {
	t.Helper()
	r := rig.New(t, url, courses)
	r.Exec(`INSERT INTO course (id, starts, open) VALUES ('c', '2100-03-01', true)`,
		`INSERT INTO seat (id, course) `+series(seats)+` SELECT 's' || n, 'c' FROM series`)
	r.Drain()
	return r
}

func wantRows(t *testing.T, r *rig.Rig, view, where string, want int) {
	t.Helper()
	if got := len(r.Rows(view, where, "record")); got != want {
		t.Fatalf("%s has %d rows where %s, want %d", view, got, where, want)
	}
}

func TestARelatedChangeIsMatchedInPages(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		const seats = 2*match.Page + 100
		r := withSeats(t, url, seats)
		r.Exec(`UPDATE course SET starts = '2100-04-01'`)
		r.Must(r.Node().Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			_, err := match.Next(tx, deployed, "course")
			return err
		}))
		wantRows(t, r, "morrow.pending", `month(row.due) == 4`, match.Page)
		// Another node carries on, and what happens meanwhile comes after it.
		r.Exec(`DELETE FROM seat WHERE id = 's999'`, `UPDATE course SET starts = '2100-05-01'`)
		r.Drain()
		wantRows(t, r, "morrow.pending", `month(row.due) == 5`, seats-1)
		r.Expect("morrow.runs", "record due reason", "s999 2100-04-01T00:00:00Z record_deleted")
		r.Exec(`DELETE FROM seat WHERE id = 's1'`, `UPDATE seat SET course = NULL`)
		r.Drain()
		wantRows(t, r, "morrow.pending", "", 0)
	})
}

func TestATimerWaitsForARelatedChangeToBeMatched(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := withSeats(t, url, 1)
		r.Exec(`UPDATE course SET starts = '2100-03-02'`)
		r.Must(r.Jump(rig.Start.AddDate(0, 3, 0)))
		r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			_, err := batch.Run(tx, deployed, deployed.LanesOf[deployed.Objects["seat"]][0], &batch.Scan{})
			return err
		}))
		r.Expect("morrow.runs", "record")
		r.Drain()
		r.Expect("morrow.runs", "due status", "2100-03-02T00:00:00Z completed")
	})
}

func TestImportingARelatedRecordMovesTimers(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := withSeats(t, url, match.Page+1)
		done, err := r.Records("course", "").Import(t.Context(), func(*value.Object) iter.Seq2[records.Input, error] {
			return func(yield func(records.Input, error) bool) {
				yield(r.Inputs(`{"id": "c", "starts": "2100-04-01"}`)[0], nil)
			}
		}, false)
		if r.Must(err); done.Moved != match.Page+1 {
			t.Errorf("the import did %+v", done)
		}
	})
}

func TestADeployMatchesEarlierRelatedChangesUnderTheOldDefinitions(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := withSeats(t, url, 1)
		r.Exec(`UPDATE course SET open = false`)
		r.Apply("kind: flow\nname: closed\nobject: seat\ntrigger: {change: updated, becomes: not record.course.open}\nsteps: [stop: true]")
		r.Drain()
		r.Expect("morrow.runs", "flow reason", "remind no_longer_matches")
	})
}
