package engine_test

import (
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// A stored timer may have counted its months from its first time. It must run once for its month.
func TestADriftedMonthlyTimerKeepsItsMonth(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.Scratch(t, server, leases+leaseFlow("f", "[created, updated]", "at: 5 days before ends, repeat: 1 month"))
		r.Save("lease", `{"id": "early", "active": true, "ends": "2099-03-01"}`, `{"id": "late", "active": true, "ends": "2099-04-01"}`)
		r.Drain()
		drifted := map[string]time.Time{
			"early": time.Date(2100, 1, 24, 0, 0, 0, 0, time.UTC), // for 27 January
			"late":  time.Date(2100, 2, 27, 0, 0, 0, 0, time.UTC), // for 24 February
		}
		r.Must(r.Catalog.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			for id := range deployed.Lanes {
				work, err := tx.WorkFor([]int64{id}, []string{"early", "late"})
				if err != nil {
					return err
				}
				for _, w := range work {
					w.Due, w.Nominal = drifted[w.Record], drifted[w.Record]
				}
				tx.SaveWork(work)
			}
			return nil
		}))
		r.Elapse(60 * 24 * time.Hour)
		r.Expect("morrow.runs", "record due", "early 2100-01-27T00:00:00Z", "early 2100-02-24T00:00:00Z", "late 2100-02-24T00:00:00Z")
	})
}
