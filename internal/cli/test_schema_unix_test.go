//go:build unix

package cli_test

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/cli"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

// structure is in the form that pg_dump --clean --create writes. SHOP is the name of the database.
const structure = `\restrict key
SET transaction_timeout = 0;
SELECT pg_catalog.set_config('search_path', '', false);
DROP DATABASE SHOP;
CREATE DATABASE SHOP WITH TEMPLATE = template0;
\connect SHOP
DROP TABLE public.users;
CREATE SCHEMA public;
CREATE TYPE public.plan AS ENUM ('free', 'pro');
CREATE FUNCTION public.shout() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.shout := upper(NEW.name); RETURN NEW; END; $$;
CREATE TABLE public.users (id bigint GENERATED ALWAYS AS IDENTITY, name text, shout text, plan public.plan DEFAULT 'free'::public.plan NOT NULL,
    password text NOT NULL, created_at timestamp(6) without time zone NOT NULL, CONSTRAINT long CHECK ((length(name) > 1)));
ALTER TABLE public.users OWNER TO nobody_here;
CREATE TABLE public.schema_migrations (version text PRIMARY KEY);
COPY public.schema_migrations (version) FROM stdin;
20270101
\.
ALTER TABLE ONLY public.users ADD CONSTRAINT users_pkey PRIMARY KEY (id);
CREATE TRIGGER shout BEFORE INSERT ON public.users FOR EACH ROW EXECUTE FUNCTION public.shout();
CREATE TRIGGER "!morrow morrow production.user 0" AFTER INSERT ON public.users FOR EACH ROW EXECUTE FUNCTION morrow.gone();
ALTER TABLE ONLY public.users FORCE ROW LEVEL SECURITY;
GRANT SELECT ON TABLE public.users TO nobody_here;
\unrestrict key
`

const usersProject = `
{kind: object, name: user, table: public.users, columns: [name, shout, plan, created_at]}
---
{kind: object, name: migration, table: schema_migrations}
---
kind: test
name: one
steps:
  - {create: user, fields: {id: 1, name: ada}}
  - {create: user, fields: {name: cy}}
  - {expect: user, rows: [{id: 1, shout: ADA, plan: free}, {id: 2, shout: CY}]}
  - {expect: migration, count: 1}
  - {update: user, id: 1, fields: {name: x}, fails: violates check constraint}
---
{kind: test, name: two, steps: [{expect: user, count: 0}]}
`

func TestTestsRunOnTheApplicationsSchemaAndLeaveItsDatabaseAlone(t *testing.T) {
	url, dir := pgtest.NewDatabase(t).URL, t.TempDir()
	pgtest.Exec(t, url, `CREATE TABLE users (id integer)`, `INSERT INTO users VALUES (7)`)
	db, err := sql.Open("pgx", url)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	ask := func(query string) (answer string) {
		if err := db.QueryRowContext(t.Context(), query).Scan(&answer); err != nil {
			t.Fatal(err)
		}
		return answer
	}
	run := func(schema string) (int, string) {
		for name, text := range map[string]string{"project.yaml": usersProject, "structure.sql": strings.ReplaceAll(schema, "SHOP", ask(`SELECT current_database()`))} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		var out bytes.Buffer
		return cli.Main([]string{"test", dir, "--db", url, "--schema", filepath.Join(dir, "structure.sql")}, nil, &out, &out), out.String()
	}
	if status, out := run(structure); status != 0 || !strings.Contains(out, "2 passed") {
		t.Errorf("status %d:\n%s", status, out)
	}
	if status, out := run("\nCREATE TABLE a (b nothing);"); status != 1 || !strings.Contains(out, `structure.sql:2: ERROR: type "nothing" does not exist`) {
		t.Errorf("status %d:\n%s", status, out)
	}
	const left = `SELECT concat_ws(' ', (SELECT sum(id) FROM users), (SELECT count(*) FROM pg_namespace WHERE nspname LIKE 'morrow%'),
		(SELECT count(*) FROM pg_database WHERE starts_with(datname, 'morrow_throwaway_')))`
	if got := ask(left); got != "7 0 0" {
		t.Errorf("the users' ids, Morrow's schemas and its databases come to %s", got)
	}
}

// hiddenColumns is as Django leaves a table whose defaults are in its model. NATIVE is for PostgreSQL's own types.
const hiddenColumns = `
CREATE TABLE regions (code varchar(2) NOT NULL PRIMARY KEY);
CREATE TABLE teams (id SERIAL PRIMARY KEY, region varchar(2) NOT NULL REFERENCES regions, name varchar(8) NOT NULL UNIQUE);
CREATE TABLE trials (id SERIAL PRIMARY KEY, note text, plan varchar(10) NOT NULL, seats smallint NOT NULL CHECK (seats > 0),
	tier varchar(5) NOT NULL CHECK (tier IN ('gold', 'iron')), number integer NOT NULL UNIQUE, day date NOT NULL UNIQUE, paid boolean NOT NULL,
	team_id integer NOT NULL REFERENCES teams, own_team_id integer NOT NULL UNIQUE REFERENCES teams NATIVE);
CREATE TABLE odd (id SERIAL PRIMARY KEY, year integer NOT NULL CHECK (year > 2000));
CREATE TABLE trees (id SERIAL PRIMARY KEY, parent integer NOT NULL REFERENCES trees);
`

const hiddenColumnsProject = `
{kind: object, name: trial, table: trials, fields: {note: text}}
---
{kind: object, name: odd, table: odd}
---
{kind: object, name: tree, table: trees}
---
kind: test
name: one
steps:
  - {create: trial, count: 3}
  - {create: trial, fields: {plan: pro}}
  - {expect: trial, count: 4, where: row.tier == "gold" and row.seats == 1}
  - {expect: trial, count: 1, where: row.plan == "pro"}
  - {create: odd, fails: "made up values for year"}
  - {create: tree, fails: "the column parent is required"}
`

func TestATestFillsInTheColumnsThatOnlyTheApplicationKnows(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		dir := t.TempDir()
		args := []string{"test", dir, "--schema", filepath.Join(dir, "schema.sql")}
		spelling := strings.NewReplacer("SERIAL", "integer NOT NULL", "NATIVE", "")
		if url != "" {
			args = append(args, "--db", url)
			spelling = strings.NewReplacer("NATIVE", `, ip inet NOT NULL, opens time NOT NULL, span interval NOT NULL, stay tstzrange NOT NULL,
				data jsonb NOT NULL, tags text[] NOT NULL, hash bytea NOT NULL, token uuid NOT NULL, flag char(1) NOT NULL, price numeric(4, 2) NOT NULL`)
		}
		for name, text := range map[string]string{"project.yaml": hiddenColumnsProject, "schema.sql": spelling.Replace(hiddenColumns)} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		var out bytes.Buffer
		if status := cli.Main(args, nil, &out, &out); status != 0 || !strings.Contains(out.String(), "1 passed") {
			t.Errorf("status %d:\n%s", status, &out)
		}
	})
}
