package engine_test

import (
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// The path's own write moves its date, so only a trace of its run keeps the sweep from arming it again.
const nudges = `
{kind: settings, keep_history: 1 hour, sweep: off}
---
{kind: object, name: task, fields: {nudges: {type: integer, default: 0}}}
---
kind: flow
name: nudge
object: task
trigger: {change: [created, updated]}
paths: [{name: idle, at: 1 day after updated_at, steps: [{update: "${record}", fields: {nudges: "${record.nudges + 1}"}}]}]
`

func TestALastRunOutlastsHistoryUntilItsRecordIsGone(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, nudges)
		kept := func() (records []string) {
			r.Must(r.Catalog.Store.Transact(t.Context(), store.Read, store.Production, func(tx *store.Tx) error {
				lanes, err := tx.Lanes()
				for _, lane := range lanes {
					runs, err := tx.LastRunsFor(lane.ID, []string{"a", "b"})
					r.Must(err)
					for _, run := range runs {
						records = append(records, run.Record)
					}
				}
				return err
			}))
			return records
		}
		r.Save("task", `{"id": "a"}`, `{"id": "b"}`)
		r.Elapse(27 * time.Hour)
		r.Expect("morrow.runs", "record")
		if done := sweep(t, r); done != (store.Tally{}) {
			t.Errorf("the sweep did %+v", done)
		}
		r.Expect("task", "nudges", "1", "1")

		r.Exec(`DELETE FROM task WHERE id = 'b'`)
		r.Elapse(2 * time.Hour)
		if records := kept(); len(records) != 2 {
			t.Errorf("after one look, the last runs are of %v", records)
		}
		r.Elapse(2 * time.Hour)
		if records := kept(); len(records) != 1 || records[0] != "a" {
			t.Errorf("the last runs are of %v", records)
		}
	})
}
