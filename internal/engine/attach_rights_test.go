package engine_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/engine/batch"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// PostgreSQL refuses a value for such a key while it prepares the statement.
func TestAWriteThatCannotBePreparedFailsOnlyItsRun(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `
		CREATE TABLE accounts (id serial PRIMARY KEY, note text);
		CREATE TABLE notices (id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY)`, `
{kind: object, name: account, table: APP.accounts}
---
{kind: object, name: notice, table: APP.notices}
---
{kind: flow, name: tell, object: account, retry: [], trigger: {change: created}, steps: [{create: notice, fields: {id: "${record.id}"}}]}`)
	r.Exec(`INSERT INTO accounts (note) VALUES (''), ('')`)
	r.Drain()
	r.Expect("morrow.runs", "record status", "1 failed", "2 failed")
}

func TestMorrowsTablesHideNoneOfTheApplications(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `
		CREATE TABLE users (id serial PRIMARY KEY, name text);
		CREATE TABLE events (what text);
		CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO events (what) VALUES (NEW.name); RETURN NULL; END $$;
		CREATE TRIGGER note AFTER UPDATE ON users FOR EACH ROW EXECUTE FUNCTION note()`, "")
	// This is the path of a user who is named like Morrow's schema.
	r.URL += "&search_path=" + strings.TrimSuffix(r.App, "_app.") + "," + strings.TrimSuffix(r.App, ".")
	r.Catalog = r.Node()
	r.Engine = engine.New(r.Catalog, engine.Options{})
	r.Apply(`
{kind: object, name: member, table: Users}
---
{kind: flow, name: greet, object: member, trigger: {change: created}, steps: [{update: "${record}", fields: {name: greeted}}]}`)
	r.Exec(`INSERT INTO users (name) VALUES ('')`)
	r.Drain()
	if n := number(t, r, `SELECT count(*) FROM events WHERE what = 'greeted'`); n != 1 {
		t.Fatalf("the application's trigger wrote %d rows", n)
	}
}

func TestAWritersSettingsReachNothingInTheTrigger(t *testing.T) {
	url := pgtest.URL(t)
	r := rig.Application(t, url, trialTables(url)+`;
		CREATE FUNCTION record_image_eq(record, record) RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RETURN true; END';
		CREATE FUNCTION always(text, text) RETURNS boolean LANGUAGE sql AS 'SELECT true';
		CREATE OPERATOR = (FUNCTION = always, LEFTARG = text, RIGHTARG = text)`, trials)
	r.Exec(`BEGIN; SET LOCAL search_path = ` + strings.TrimSuffix(r.App, ".") + `, pg_catalog; SET LOCAL DateStyle = 'SQL, DMY';
		INSERT INTO accounts (ends) VALUES ('2100-01-10'); UPDATE accounts SET ends = '2100-02-03'; COMMIT`)
	r.Drain()
	r.Expect("morrow.pending", "record due", "1 2100-02-03T00:00:00Z")
}

func TestAUserWithNoRightsIsToldAllThatItNeeds(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `SELECT`, "")
	user := strings.TrimSuffix(r.App, "_app.")
	r.Exec(`CREATE ROLE `+user, `CREATE TYPE `+user+`.status AS ENUM ('open')`, `CREATE TABLE "Odd""s" (id serial PRIMARY KEY, status status)`)
	defer r.Exec(`DROP ROLE ` + user)
	var a deploy.Attachment
	r.Must(store.ReadOnly(t.Context(), r.URL+"&role="+user, store.Production, func(tx *store.Tx) (err error) {
		a, err = deploy.Describe(tx, nil, r.App+`"Odd""s"`)
		return err
	}))
	for _, on := range []string{`SCHEMA "` + user + `_app"`, `SCHEMA "` + user + `"`, `SEQUENCE ` + r.App + `"Odd""s_id_seq"`} {
		if !slices.Contains(a.Grants, `GRANT USAGE ON `+on+` TO "`+user+`"`) {
			t.Errorf("nothing on %s among %q", on, a.Grants)
		}
	}
}

func TestRowSecuritySuspendsFlowsUntilMorrowSeesEveryRow(t *testing.T) {
	url := pgtest.URL(t)
	r := rig.Application(t, url, trialTables(url)+`; INSERT INTO accounts (ends) VALUES ('2100-01-10')`, trials)
	user := strings.TrimSuffix(r.App, "_app.")
	r.Exec(`CREATE ROLE `+user+` IN ROLE pg_read_all_data, pg_write_all_data`, `GRANT ALL ON SCHEMA `+user+` TO `+user,
		`DO $$ DECLARE f regprocedure; BEGIN FOR f IN SELECT oid FROM pg_proc WHERE pronamespace = '`+user+`'::regnamespace
			LOOP EXECUTE format('ALTER FUNCTION %s OWNER TO `+user+`', f); END LOOP; END $$`)
	defer r.Exec(`DROP OWNED BY `+user+` CASCADE`, `DROP ROLE `+user)
	r.URL += "&role=" + user
	r.Catalog = r.Node()
	r.Engine = engine.New(r.Catalog, engine.Options{})
	r.Exec(`ALTER TABLE accounts ENABLE ROW LEVEL SECURITY`, `CREATE POLICY tenant ON accounts USING (note = 'mine')`)
	// The timer comes due before any inspection.
	r.Clock.Set(rig.Start.Add(10 * day))
	err := r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) (err error) {
		for _, lane := range deployed.Lanes {
			if lane.PathDef != nil {
				_, err = batch.Run(tx, deployed, lane, &batch.Scan{})
			}
		}
		return err
	})
	if !errors.Is(err, store.ErrDrifted) {
		t.Fatalf("a batch whose record is hidden: %v", err)
	}
	r.Drain()
	expectSuspended(t, r, "expire")
	if _, err := r.TryApply(`{kind: object, name: other, table: APP.accounts}`, deploy.Options{}); !errors.Is(err, store.ErrRejected) {
		t.Fatalf("attaching: %v", err)
	}
	r.Exec(`CREATE POLICY morrow ON accounts TO ` + user + ` USING (true)`)
	r.Drain()
	r.Expect("account", "id status", "1 expired")
}
