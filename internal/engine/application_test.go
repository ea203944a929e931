package engine_test

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// These tests are of what an application may do to its own tables, with Morrow attached.

func expectSuspended(t *testing.T, r *rig.Rig, want ...string) {
	t.Helper()
	r.Must(r.Catalog.Transact(t.Context(), store.Read, store.Production, func(_ *store.Tx, deployed *catalog.Deployed) error {
		if got := slices.Sorted(maps.Keys(deployed.Suspensions())); !slices.Equal(got, want) {
			return fmt.Errorf("%q are suspended, want %q", got, want)
		}
		return nil
	}))
}

func TestALostColumnSuspendsOnlyTheFlowsThatNeedIt(t *testing.T) {
	for name, c := range map[string][2]string{
		"renamed": {`ALTER TABLE accounts RENAME COLUMN ends TO finish`, `ALTER TABLE accounts RENAME COLUMN finish TO ends`},
		"dropped": {`ALTER TABLE accounts DROP COLUMN ends`, `ALTER TABLE accounts ADD COLUMN ends date DEFAULT '2100-01-10'`},
	} {
		t.Run(name, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				r := rig.Application(t, url, trialTables(url), trials+audit)
				r.Exec(`INSERT INTO accounts (ends) VALUES ('2100-01-10'), ('2100-01-10')`)
				r.Drain()
				r.Exec(c[0], `UPDATE accounts SET status = 'paid' WHERE id = 2`, `UPDATE accounts SET note = 'touched' WHERE id = 1`)
				r.Drain()
				r.Exec(`INSERT INTO accounts (note) VALUES ('new')`)
				r.Elapse(10 * day)
				expectSuspended(t, r, "expire")
				r.Expect("seen", "what", "1:>trial", "2:>trial", "2:trial>paid", "1:trial>trial", "3:>trial")
				r.Expect("morrow.pending", "record", "1", "2")

				r.Exec(c[1], `UPDATE accounts SET ends = '2100-01-10' WHERE id = 3`)
				r.Drain()
				expectSuspended(t, r)
				r.Expect("account", "id status", "1 expired", "2 paid", "3 expired")
			})
		})
	}
}

func TestAnImportThatASuspendedFlowWouldMissIsRefused(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), strings.Replace(trials, "columns:", "writable: true, columns:", 1))
		r.Exec(`ALTER TABLE accounts DROP COLUMN ends`)
		r.Drain()
		nothing := func(*value.Object) iter.Seq2[records.Input, error] { return func(func(records.Input, error) bool) {} }
		if _, err := r.Records("account", "").Import(t.Context(), nothing, false); !errors.Is(err, store.ErrConflict) {
			t.Fatalf("importing accounts: %v", err)
		}
		_, err := r.Records("notice", "").Import(t.Context(), nothing, false)
		r.Must(err)
	})
}

func TestANewVersionEndsASuspension(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), trials)
		r.Exec(`ALTER TABLE accounts RENAME COLUMN ends TO finish`, `INSERT INTO accounts (finish) VALUES ('2100-01-10')`)
		r.Elapse(10 * day)
		expectSuspended(t, r, "expire")
		r.Apply(strings.ReplaceAll(trials, "ends", "finish"))
		r.Drain()
		r.Expect("account", "id status", "1 expired")
	})
}

func TestAColumnThatCameBackUnnoticedDoesNotReadAsEmptied(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url)+`; INSERT INTO accounts (ends) VALUES ('2100-01-10')`, trials+audit)
		r.Exec(`ALTER TABLE accounts DROP COLUMN status`, `UPDATE accounts SET ends = '2100-01-11'`, `ALTER TABLE accounts ADD COLUMN status text DEFAULT 'trial'`)
		r.Drain()
		r.Expect("morrow.pending", "record due", "1 2100-01-11T00:00:00Z")
		r.Expect("seen", "what", "1:trial>trial")
	})
}

func TestARebuiltTableGetsItsTriggersBack(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), trials)
		r.Exec(`DROP TABLE accounts` + either(url, "", " CASCADE"))
		r.Drain()
		expectSuspended(t, r, "expire")
		r.Exec(`CREATE TABLE fresh (id integer PRIMARY KEY, status text, ends date, note text)`,
			`INSERT INTO fresh VALUES (1, 'trial', '2100-01-10', NULL)`, `ALTER TABLE fresh RENAME TO accounts`)
		r.Drain()
		r.Exec(`INSERT INTO accounts VALUES (2, 'trial', '2100-01-10', NULL)`)
		r.Drain()
		r.Expect("morrow.pending", "record", "1", "2")
	})
}

func TestRetypingAColumnFailsNoWrite(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres"), trials)
	// One session has the function's plans cached when the types change under it.
	r.SQL.SetMaxOpenConns(1)
	r.Exec(`INSERT INTO accounts (ends) VALUES ('2100-01-10')`, `ALTER TABLE accounts ALTER id TYPE bigint`, `INSERT INTO accounts (ends) VALUES ('2100-01-10')`)
	r.Drain()
	r.Expect("morrow.pending", "record", "1", "2")
	r.Exec(`ALTER TABLE accounts ALTER ends TYPE json USING '"\u0000"'`, `UPDATE accounts SET status = 'paid'`)
	r.Drain()
	expectSuspended(t, r, "expire")
}

func TestOnlyListedColumnsAndWatchedChangesAreLogged(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), trials)
		r.Exec(`INSERT INTO accounts (secret) VALUES ('hush')`, `UPDATE accounts SET note = 'unwatched', secret = 'hush hush'`,
			`ALTER TABLE accounts DROP COLUMN note`, `UPDATE accounts SET status = 'paid'`)
		log := `SELECT count(*) FROM ` + either(url, "morrow_changes", "changes")
		if n, leaks := number(t, r, log), number(t, r, log+` WHERE new_row LIKE '%hush%'`); n != 2 || leaks != 0 {
			t.Fatalf("%d changes were logged, %d with the secret", n, leaks)
		}
	})
}

const partitioned = `CREATE TABLE accounts (id integer, status text, ends date, note text, PRIMARY KEY (id, ends)) PARTITION BY RANGE (ends);
	CREATE TABLE early PARTITION OF accounts FOR VALUES FROM (MINVALUE) TO ('2101-01-01')`

func TestAGeneratedColumnMovesItsTimer(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE accounts (id integer PRIMARY KEY, starts date, ends date GENERATED ALWAYS AS (`+
			either(url, "date(starts, '+9 days')", "starts + 9")+`) STORED)`, `
{kind: object, name: account, table: APP.accounts}
---
{kind: flow, name: expire, object: account, trigger: {change: created}, paths: [{name: end, at: ends, steps: [{stop: true}]}]}`)
		r.Exec(`INSERT INTO accounts (id, starts) VALUES (1, '2100-02-01')`, `UPDATE accounts SET starts = '2100-03-01'`)
		r.Drain()
		r.Expect("morrow.pending", "due", "2100-03-10T00:00:00Z")
	})
}

func TestPartitionsAreCoveredWheneverTheyAreMade(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), partitioned, `{kind: object, name: account, table: APP.accounts}`+audit)
	r.Exec(`CREATE TABLE late PARTITION OF accounts DEFAULT`, `INSERT INTO early VALUES (1, 'a', '2100-01-10')`, `INSERT INTO late VALUES (2, 'b', '2102-01-10')`,
		`UPDATE accounts SET ends = '2102-01-10' WHERE id = 1`)
	r.Drain()
	r.Expect("seen", "what", "1,2100-01-10:>a", "2,2102-01-10:>b", "1,2100-01-10:deleted", "1,2102-01-10:>a")
}

func TestADeleteAndAnInsertInOneTransactionAreAnUpdate(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres")+fmt.Sprintf(`; INSERT INTO accounts (id) SELECT generate_series(1, %d)`, match.Page+1), trials+audit)
	r.Must(hold(t, r, `DELETE FROM accounts`, fmt.Sprintf(`INSERT INTO accounts (id, status) SELECT n, CASE n WHEN 1 THEN 'paid' ELSE 'trial' END FROM generate_series(1, %d) AS n`, match.Page)).Commit())
	r.Drain()
	r.Expect("seen", "what", "1:trial>paid", fmt.Sprintf("%d:deleted", match.Page+1))
}

func TestChangesMadeByAnApplicationsTriggersComeInOrder(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres")+`; INSERT INTO accounts (ends) VALUES ('2100-01-10'), ('2100-01-10');
		CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN UPDATE accounts SET ends = '2100-03-01' WHERE id = 2; RETURN NULL; END $$;
		CREATE TRIGGER meddle AFTER UPDATE ON accounts FOR EACH ROW WHEN (NEW.id = 1) EXECUTE FUNCTION meddle()`, trials)
	r.Exec(`UPDATE accounts SET ends = '2100-02-01'`)
	r.Drain()
	r.Expect("morrow.pending", "record due", "1 2100-02-01T00:00:00Z", "2 2100-03-01T00:00:00Z")
}

func TestACommitOutOfOrderIsNotSkipped(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres"), trials)
	slow := hold(t, r, `INSERT INTO accounts (ends) VALUES ('2100-01-10')`)
	r.Exec(`INSERT INTO accounts (ends) VALUES ('2100-01-10')`)
	r.Drain()
	r.Must(slow.Commit())
	r.Drain()
	r.Expect("morrow.pending", "record", "1", "2")
}

func TestARunSeesWhatTheApplicationsTriggersMadeOfItsWrite(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url)+either(url,
			`; CREATE TRIGGER shout AFTER UPDATE OF status ON accounts BEGIN UPDATE accounts SET note = upper(NEW.status) WHERE id = NEW.id; END`,
			`; CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
				IF NEW.id = 2 THEN RAISE 'not this one' USING ERRCODE = 'ZZ001'; END IF;
				ASSERT current_setting('enable_seqscan') = 'on'; NEW.note := upper(NEW.status); RETURN NEW; END $$;
			CREATE TRIGGER shout BEFORE UPDATE ON accounts FOR EACH ROW EXECUTE FUNCTION shout()`), trials+`
---
kind: flow
name: greet
object: account
trigger: {change: created}
steps: [{update: "${record}", fields: {status: new}}, {create: notice, fields: {kind: "${record.note}"}}]`)
		r.Exec(`INSERT INTO accounts (note) VALUES ('')`, either(url, `SELECT 1`, `INSERT INTO accounts (note) VALUES ('')`))
		r.Drain()
		r.Expect("notice", "kind", "NEW")
	})
}

func TestMorrowsLocksLetTheApplicationAddChildren(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres")+`; INSERT INTO accounts (id) VALUES (1)`, trials)
	r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
		if _, _, err := tx.Load(deployed.Objects["account"], []string{"1"}, store.LockOrSkip); err != nil {
			return err
		}
		return hold(t, r, `SET LOCAL lock_timeout = '1ms'`, `INSERT INTO notices (account_id) VALUES (1)`).Commit()
	}))
}

func TestADeployReplacesOnlyTheFunction(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres"), trials)
	const trigger = `SELECT oid::bigint FROM pg_trigger WHERE tgrelid = 'accounts'::regclass AND NOT tgisinternal`
	before := number(t, r, trigger)
	reader := hold(t, r, `SELECT * FROM accounts`)
	r.Apply(trials + audit)
	if r.Must(reader.Commit()); number(t, r, trigger) != before {
		t.Fatal("the trigger was made again")
	}
	if n := number(t, r, `SELECT count(*) FROM pg_proc, pg_trigger WHERE tgfoid = pg_proc.oid AND tgrelid = 'accounts'::regclass AND prosrc ILIKE '%notify%'`); n != 0 {
		t.Fatal("the trigger notifies")
	}
}

func TestNeitherMorrowNorTheApplicationNeedsMoreThanItsGrants(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres"), "")
	app := strings.TrimSuffix(r.App, ".")
	user, writer := app+"_morrow", app+"_writer"
	r.Exec(`CREATE ROLE `+user, `CREATE ROLE `+writer, `CREATE SCHEMA `+user+` AUTHORIZATION `+user, `GRANT USAGE ON SCHEMA `+app+` TO `+user+`, `+writer,
		`GRANT SELECT, UPDATE, TRIGGER ON accounts, notices TO `+user, `GRANT INSERT ON notices TO `+user, `GRANT USAGE ON notices_id_seq TO `+user,
		`GRANT INSERT ON accounts TO `+writer)
	r.URL = strings.Replace(r.URL, "schema="+strings.TrimSuffix(app, "_app"), "schema="+user+"&role="+user, 1)
	r.Catalog = r.Node()
	r.Apply(trials)
	r.Must(hold(t, r, `SET LOCAL ROLE `+writer, `INSERT INTO accounts (id, ends) VALUES (1, '2100-01-10')`).Commit())
	production := deploy.Options{Envs: []string{store.Production}}
	_, err := deploy.Undeploy(t.Context(), r.Catalog, "expire", production)
	r.Must(err)
	r.Expect("morrow.pending", "record", "1")
	_, err = deploy.Detach(t.Context(), r.Catalog, "account", production)
	r.Must(err)
	r.Exec(`DROP OWNED BY `+user+`, `+writer+` CASCADE`, `DROP ROLE `+user+`, `+writer)
}
