package batch_test

import (
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/batch"
	"github.com/morrow-engine/morrow/internal/engine/firing"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestASlowFiringRunsFewerRecordsAtATimeAndLosesNone(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, `
{kind: object, name: case, fields: {reviews: {type: integer, default: 0}}}
---
{kind: flow, name: review, object: case, steps: [{update: "${record}", fields: {reviews: "${record.reviews + 1}"}}]}
---
{kind: schedule, name: now, once: "2100-01-04 09:00", flow: review, where: "true"}`)
		r.Save("case", `{}`, `{}`, `{}`, `{}`, `{}`)
		for range 2 {
			r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
				_, err := firing.Advance(tx, deployed)
				return err
			}))
			r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) (err error) {
				for _, lane := range deployed.Lanes {
					if lane.Kind == catalog.Fired {
						_, err = batch.Run(tx, deployed, lane, &batch.Scan{Sizer: batch.SizerOf(2)})
					}
				}
				return err
			}))
		}
		r.Expect("morrow.batches", "size", "2")
		r.Drain()
		r.Expect("case", "reviews", "1", "1", "1", "1", "1")
		r.Expect("morrow.firings", "status matched completed", "completed 5 5")
	})
}
