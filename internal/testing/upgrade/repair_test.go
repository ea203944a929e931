package upgrade_test

import (
	"path/filepath"
	"testing"

	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

// The release of format 12 left these databases. Bills are its own records, and leases
// an application's. Their runs wrote "reminded" and paused beside one that failed, so it
// stored them as if their records were gone. After the event each writes whether it is paid.
// The records named deleted and reused really were deleted, and the latter created again.
func TestRunsThatWereStoredWithoutTheirRecordsAreRepaired(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		k := open(t, server, "testdata/last-rows."+filepath.Base(t.Name())+".sql")
		k.Save("bill", `{"id": "live", "paid": true}`, `{"id": "failed", "paid": true}`)
		k.Exec(`UPDATE leases SET paid = true WHERE id = 'live'`)

		_, err := events.Publish(t.Context(), k.Catalog, store.Production, "", []events.Event{{Name: "go"}})
		k.Must(err)
		_, err = runs.Retry(t.Context(), k.Catalog, store.Production, `row.record == "failed"`, runs.RetryOptions{})
		k.Must(err)
		k.Drain()

		k.Expect("bill", "id stage", "live paid true", "failed paid true", "x1 paid false", "x2 paid false", "x3 paid false", "reused -", "z_clash -")
		k.Expect("lease", "id stage", "live paid true", "x1 paid false", "reused -", "z_clash -")
		k.same("unfinished runs", k.Rows("morrow.runs", `row.status != "completed"`, "record status"), "z_clash failed", "z_clash failed")
	})
}
