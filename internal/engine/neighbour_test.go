package engine_test

import (
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/batch"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// These tests are of how Morrow shares a PostgreSQL with the application's transactions.

// until asks the server again and again, for a state that it gives no signal of.
func until(t *testing.T, r *rig.Rig, condition string) {
	t.Helper()
	for met := false; !met; {
		met = number(t, r, `SELECT (`+condition+`)::int`) == 1
	}
}

func TestAttachingBehindAnOpenWriterHoldsUpNoOther(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres"), "")
	open := hold(t, r, `INSERT INTO accounts (id, ends) VALUES (1, '2100-03-01')`)
	var deploying errgroup.Group
	deploying.Go(func() error {
		_, err := r.TryApply(trials, deploy.Options{})
		return err
	})
	until(t, r, `EXISTS (SELECT FROM pg_locks WHERE relation = 'accounts'::regclass AND NOT granted)`)
	r.Must(hold(t, r, `SET LOCAL lock_timeout = '1500ms'`, `INSERT INTO accounts (id, ends) VALUES (2, '2100-03-01')`).Commit())
	r.Must(open.Commit())
	r.Must(deploying.Wait())
	r.Expect("morrow.pending", "record", "1", "2")
}

func TestAChangeThatCommitsDuringABatchIsFoundInTheLog(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres")+`; INSERT INTO accounts (id) VALUES (1)`, trials)
	writer := hold(t, r, `UPDATE accounts SET ends = '2100-03-01'`)
	r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
		r.Must(writer.Commit())
		_, _, err := tx.Load(deployed.Objects["account"], []string{"1"}, store.LockOrSkip)
		r.Must(err)
		unmatched, err := tx.Unmatched("account", []string{"1"})
		if unmatched["1"] == 0 {
			t.Error("the batch has the new row, and no change")
		}
		return err
	}))
}

func TestClaimsDoNotWadeThroughWorkThatALongSnapshotKeeps(t *testing.T) {
	const timers = 500
	r := rig.New(t, pgtest.URL(t), leases+leaseFlow("f", "created", "after: 1 hour, batch: 5"))
	r.Save("lease", times(timers, `{"id": "l%[1]d", "active": true}`)...)
	r.Drain()
	r.Must(r.Jump(rig.Start.Add(time.Hour)))
	snapshot := hold(t, r, `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`, `SELECT 1`)
	node, pass := r.Node(), &batch.Scan{}
	for more := true; more; {
		r.Must(node.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			for _, lane := range deployed.Lanes {
				if lane.Kind == catalog.Path {
					result, err := batch.Run(tx, deployed, lane, pass)
					more = result.More
					return err
				}
			}
			return store.ErrNotFound
		}))
	}
	r.Must(snapshot.Rollback())
	r.Must(node.Store.Close()) // A session hands in its statistics as it ends.
	until(t, r, fmt.Sprintf(`pg_stat_get_tuples_deleted('work'::regclass) = %d`, timers))
	// Claims that each began at the first timer would read 25,000.
	if read := number(t, r, `SELECT sum(idx_tup_read) FROM pg_stat_all_indexes WHERE relid = 'work'::regclass`); read > 10*timers {
		t.Errorf("%d index entries were read for %d timers", read, timers)
	}
}

func TestAFiringsBatchesShareNoCounter(t *testing.T) {
	r := rig.New(t, pgtest.URL(t), leases+`
{kind: flow, name: close, object: lease, batch: 10, steps: [{update: "${record}", fields: {active: false}}, {tally: {closed: 1}}]}
---
{kind: schedule, name: nightly, every: day, at: "03:00", flow: close, where: row.active}`)
	r.Save("lease", times(50, `{"id": "l%[1]d", "active": true}`)...)
	r.Exec(`CREATE TABLE wrote (name text, txid bigint)`,
		`CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS
			$$ BEGIN INSERT INTO wrote VALUES (TG_TABLE_NAME, txid_current()); RETURN NULL; END $$`,
		`CREATE TRIGGER note AFTER UPDATE ON lease EXECUTE FUNCTION note()`,
		`CREATE TRIGGER note AFTER INSERT OR UPDATE ON firings EXECUTE FUNCTION note()`)
	r.Elapse(day)
	r.Expect("morrow.firings", "status completed", "completed 50")
	if batches := number(t, r, `SELECT count(DISTINCT txid) FROM wrote WHERE name = 'lease'`); batches != 5 {
		t.Errorf("there were %d batches", batches)
	}
	if both := number(t, r, `SELECT count(*) FROM wrote a JOIN wrote b USING (txid) WHERE a.name <> b.name`); both != 0 {
		t.Errorf("batches wrote their firing %d times", both)
	}
}
