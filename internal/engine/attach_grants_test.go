package engine_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/report/doctor"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// asOrdinaryUser returns a rig whose Morrow is a role with no rights to the application's tables, and that role.
func asOrdinaryUser(t *testing.T, tables string) (_ *rig.Rig, user string) {
	r := rig.Application(t, pgtest.URL(t), tables, "")
	app := strings.TrimSuffix(r.App, ".")
	user = app + "_morrow"
	r.Exec(`CREATE ROLE `+user, `CREATE SCHEMA `+user+` AUTHORIZATION `+user, `GRANT USAGE ON SCHEMA `+app+` TO `+user,
		`GRANT TRIGGER ON ALL TABLES IN SCHEMA `+app+` TO `+user)
	r.URL = strings.Replace(r.URL, "schema="+strings.TrimSuffix(app, "_app"), "schema="+user+"&role="+user, 1)
	r.Catalog = r.Node()
	r.Engine = engine.New(r.Catalog, engine.Options{})
	return r, user
}

func dropRole(r *rig.Rig, user string) { r.Exec(`DROP OWNED BY `+user+` CASCADE`, `DROP ROLE `+user) }

func TestEachPrivilegeThatAFlowNeedsIsChecked(t *testing.T) {
	const project = trials + `
---
{kind: flow, name: tidy, object: account, trigger: {change: updated, becomes: record.status == "expired"}, steps: [{delete: notice, where: row.kind == "old"}]}`
	r, user := asOrdinaryUser(t, trialTables("postgres")+`; INSERT INTO accounts (ends) VALUES ('2100-01-10'); INSERT INTO notices (kind) VALUES ('old')`)
	defer dropRole(r, user)
	for _, options := range []deploy.Options{{DryRun: true}, {}} {
		if _, err := r.TryApply(project, options); !errors.Is(err, store.ErrRejected) || !strings.Contains(err.Error(), "GRANT INSERT ON "+r.App+"notices") {
			t.Fatalf("applying with no rights: %v", err)
		}
	}
	app := strings.TrimSuffix(r.App, ".")
	// Each of the least that will do, and the remedy for its loss.
	needed := [][2]string{
		{`USAGE ON SCHEMA ` + app, `USAGE ON SCHEMA "` + app + `"`},
		{`SELECT (id, status, note) ON accounts`, `SELECT ("id", "status", "note") ON APP.accounts`},
		{`SELECT (ends) ON accounts`, `SELECT ("ends") ON APP.accounts`},
		{`UPDATE (status) ON accounts`, `UPDATE ("status") ON APP.accounts`},
		{`UPDATE (note) ON accounts`, `UPDATE ("note") ON APP.accounts`},
		{`SELECT ON notices`, `SELECT ON APP.notices`},
		{`INSERT (account_id) ON notices`, `INSERT ON APP.notices`},
		{`UPDATE (kind) ON notices`, `UPDATE ON APP.notices`},
		{`TRIGGER ON accounts`, `TRIGGER ON APP.accounts`},
		{`DELETE ON notices`, `DELETE ON APP.notices`},
		{`USAGE ON SEQUENCE notices_id_seq`, `USAGE ON SEQUENCE APP.notices_id_seq`},
	}
	for _, grant := range needed {
		r.Exec(`GRANT ` + grant[0] + ` TO ` + user)
	}
	r.Apply(project)
	remedies := func() (found []string) {
		findings, err := doctor.Examine(t.Context(), r.Catalog, store.Production)
		r.Must(err)
		for _, f := range findings {
			if f.Check == "grants" && f.Status != doctor.OK {
				found = append(found, f.Remedy)
			}
		}
		return slices.Compact(found)
	}
	for _, grant := range needed {
		r.Exec(`REVOKE ` + grant[0] + ` FROM ` + user)
		want := `GRANT ` + strings.ReplaceAll(grant[1], "APP.", r.App) + ` TO ` + user
		if got := remedies(); !slices.Equal(got, []string{want}) {
			t.Errorf("without %s the remedies are %q", grant[0], got)
		}
		r.Exec(`GRANT ` + grant[0] + ` TO ` + user)
	}
	r.Exec(`ALTER TABLE accounts RENAME COLUMN ends TO finish`)
	if got := remedies(); got != nil {
		t.Errorf("for a column that is gone the remedies are %q", got)
	}
	r.Exec(`ALTER TABLE accounts RENAME COLUMN finish TO ends`)
	r.Elapse(10 * day)
	r.Expect("morrow.runs", "flow status", "expire completed", "tidy completed")
	r.Expect("notice", "kind", "expiry")

	r.Exec(`REVOKE DELETE ON notices FROM ` + user)
	r.Elapse(time.Minute)
	expectOpenAlerts(t, r, "grant_missing tidy")
	_, err := deploy.Undeploy(t.Context(), r.Catalog, "tidy", deploy.Options{Envs: []string{store.Production}})
	r.Must(err)
	r.Elapse(time.Minute)
	expectOpenAlerts(t, r)
}

func TestARestrictivePolicyCancelsNoTimer(t *testing.T) {
	r, user := asOrdinaryUser(t, trialTables("postgres")+`; INSERT INTO accounts (ends) VALUES ('2100-01-10')`)
	defer dropRole(r, user)
	r.Exec(`GRANT ALL ON accounts, notices, notices_id_seq TO `+user, `ALTER TABLE accounts ENABLE ROW LEVEL SECURITY`,
		`CREATE POLICY morrow ON accounts TO `+user+` USING (true)`,
		`CREATE POLICY others ON accounts AS RESTRICTIVE TO pg_monitor USING (false)`,
		`CREATE POLICY checked ON accounts AS RESTRICTIVE FOR INSERT WITH CHECK (note IS NULL)`)
	r.Apply(trials)

	r.Exec(`CREATE POLICY tenant ON accounts AS RESTRICTIVE USING (note = 'mine')`)
	// A sweep comes to the timer before any inspection.
	err := r.Catalog.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
		_, err := match.Backfill(tx, deployed, deployed.Lanes[match.BeginSweep(tx, deployed)[0]])
		return err
	})
	if !errors.Is(err, store.ErrDrifted) {
		t.Fatalf("a sweep whose record is hidden: %v", err)
	}
	if _, err := r.TryApply(trials, deploy.Options{}); !errors.Is(err, store.ErrRejected) || !strings.Contains(err.Error(), `restrictive policy "tenant"`) {
		t.Fatalf("applying: %v", err)
	}
	r.Elapse(10 * day)
	r.Expect("morrow.runs", "status")
	expectOpenAlerts(t, r, "flow_suspended expire")

	r.Exec(`ALTER POLICY tenant ON accounts TO pg_monitor`)
	r.Drain()
	r.Expect("account", "id status", "1 expired")
	expectOpenAlerts(t, r)
}

func TestATriggerThatCannotBePutBackIsAlerted(t *testing.T) {
	r, user := asOrdinaryUser(t, `CREATE TABLE bills `+billColumns)
	defer dropRole(r, user)
	r.Exec(`GRANT SELECT, UPDATE ON bills TO `+user, `CREATE SCHEMA `+user+`_production AUTHORIZATION `+user)
	r.Apply(bills)
	r.Exec(`DROP TABLE bills`, `CREATE TABLE bills `+billColumns, `GRANT SELECT, UPDATE ON bills TO `+user, addBill("bills", "missed", 1))
	r.Elapse(2 * time.Minute)
	expectOpenAlerts(t, r, "grant_missing dun", "trigger_missing bill")
	r.Exec(`GRANT TRIGGER ON bills TO ` + user)
	r.Drain()
	r.Expect("seen", "what", "missed")
	expectOpenAlerts(t, r, "capture_gap bill")
}

func TestAReloadCoversPartitionsThatMorrowHasNoRightTo(t *testing.T) {
	r, user := asOrdinaryUser(t, `CREATE TABLE bills `+billColumns+` PARTITION BY LIST (id);
		CREATE TABLE first PARTITION OF bills FOR VALUES IN ('a');`+addBill("bills", "a", -10))
	defer dropRole(r, user)
	r.Exec(`GRANT SELECT, UPDATE ON bills TO `+user, `CREATE SCHEMA `+user+`_production AUTHORIZATION `+user)
	r.Apply(bills + greeting)
	r.Exec(`CREATE TABLE later PARTITION OF bills FOR VALUES IN ('b')`, addBill("bills", "b", -10))
	r.Drain()
	commit(t, r, `TRUNCATE bills`, addBill("bills", "a", -10), addBill("bills", "b", -10))
	commit(t, r, `TRUNCATE first`, addBill("bills", "a", -10))
	r.Drain()
	r.Expect("seen", "what", "new b", "b")
}

func TestATableThatCannotBeWatchedHoldsUpNoOtherAndNoDeploy(t *testing.T) {
	const memos = `CREATE TABLE memos (id text PRIMARY KEY, bill text)`
	const project = `
---
{kind: object, name: memo, table: APP.memos}
---
{kind: flow, name: file, object: memo, trigger: {change: created}, steps: [{stop: true}]}`
	r, user := asOrdinaryUser(t, `CREATE TABLE bills `+billColumns+`;`+memos)
	defer dropRole(r, user)
	r.Exec(`GRANT SELECT, UPDATE ON bills, memos TO `+user, `CREATE SCHEMA `+user+`_production AUTHORIZATION `+user)
	r.Apply(bills + project)
	r.Exec(`DROP TABLE bills, memos`, `CREATE TABLE bills `+billColumns, memos, `GRANT ALL ON bills TO `+user, addBill("bills", "missed", 1))
	r.Elapse(2 * time.Minute)
	r.Expect("seen", "what", "missed")
	expectOpenAlerts(t, r, "capture_gap bill", "grant_missing file", "trigger_missing memo")
	r.Apply(bills + greeting)
	_, err := deploy.Undeploy(t.Context(), r.Catalog, "file", deploy.Options{Envs: []string{store.Production}})
	r.Must(err)
}

func TestAFlowThatOnlyFollowsATableNeedsTheRightToWatchIt(t *testing.T) {
	r, user := asOrdinaryUser(t, `CREATE TABLE bills `+billColumns+`; CREATE TABLE memos (id text PRIMARY KEY, bill text)`)
	defer dropRole(r, user)
	r.Exec(`GRANT SELECT, UPDATE ON bills, memos TO `+user, `REVOKE TRIGGER ON bills FROM `+user)
	const project = `
{kind: object, name: bill, table: APP.bills}
---
{kind: object, name: memo, table: APP.memos, fields: {bill: {type: ref(bill)}}}
---
{kind: flow, name: tidy, object: memo, trigger: {change: created}, `
	for _, flow := range []string{`paths: [{name: end, at: bill.due, steps: [{stop: true}]}]}`, `steps: [{wait: [{name: due, at: bill.due}]}]}`} {
		if _, err := r.TryApply(project+flow, deploy.Options{DryRun: true}); err == nil || !strings.Contains(err.Error(), "GRANT TRIGGER ON "+r.App+"bills") {
			t.Errorf("with %s: %v", flow, err)
		}
	}
	r.Apply(project + `steps: [{if: record.bill.status == "paid", then: [{stop: true}]}]}`)
}
