// Package rig sets up a whole Morrow for a Go test, on a real database that the
// test can also reach with plain SQL, as an application would.
package rig

import (
	"context"
	"database/sql"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // for plain SQL

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/store"
)

// Start is where a rig's clock begins. It is ahead of the database's, so what
// plain SQL changes is always in the past.
var Start = time.Date(2100, time.January, 4, 9, 0, 0, 0, time.UTC)

// T is what a rig needs of a test, which a property test has too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
	Context() context.Context
}

// A Rig is a scenario.Stage whose methods fail the test on any error.
type Rig struct {
	*scenario.Stage
	// URL opens the same store again, and SQL has its production tables in reach.
	// A scratch rig has neither.
	URL string
	SQL *sql.DB
	// App goes before the name of a table that Application has made.
	App string

	t     T
	vault *vault.Vault
}

// Scratch returns a quick rig with a project applied, on the PostgreSQL server or with "" on SQLite.
func Scratch(t T, server, project string) *Rig {
	t.Helper()
	stage, err := scenario.NewStage(t.Context(), server, Start)
	r := &Rig{Stage: stage, t: t}
	r.Must(err)
	t.Cleanup(func() { r.Must(stage.Close()) })
	r.Apply(project)
	return r
}

// New is Scratch for a test that needs plain SQL, a second node or email.
func New(t testing.TB, server, project string) *Rig {
	t.Helper()
	r := Unused(t, server)
	r.start(project)
	return r
}

// At is New for a PostgreSQL database that the test has made, and will drop.
func At(t *testing.T, url, project string) *Rig {
	t.Helper()
	r := &Rig{t: t, vault: vault.Ephemeral(), URL: url}
	var err error
	r.SQL, err = sql.Open("pgx", url)
	r.Must(err)
	t.Cleanup(func() { r.Must(r.SQL.Close()) })
	r.start(project)
	return r
}

func (r *Rig) start(project string) {
	r.t.Helper()
	r.Stage = &scenario.Stage{Clock: clock.NewVirtual(Start)}
	r.Catalog = r.Node()
	r.Engine = engine.New(r.Catalog, engine.Options{})
	r.Apply(project)
}

// Application is New for a database that an application has made its tables in,
// with statements. APP. in the project stands for their schema.
func Application(t *testing.T, server, statements, project string) *Rig {
	t.Helper()
	r := New(t, server, "")
	if server != "" {
		r.Exec("CREATE SCHEMA " + strings.TrimSuffix(r.App, "."))
	}
	r.Exec(statements)
	r.Apply(project)
	return r
}

// Unused returns a rig on an empty database. Only its URL and SQL are set.
func Unused(t testing.TB, server string) *Rig {
	t.Helper()
	r := &Rig{t: t, vault: vault.Ephemeral(), URL: filepath.Join(t.TempDir(), "morrow.db")}
	driver := "sqlite"
	dsn := r.URL + "?_pragma=busy_timeout(30000)&_txlock=immediate"
	schema := "t" + value.NewID()
	if server != "" {
		r.App = schema + "_app."
		r.URL = r.withParam(server, "schema", schema)
		driver = "pgx"
		dsn = r.withParam(server, "search_path", schema+"_app,"+schema+"_production,"+schema)
	}
	var err error
	r.SQL, err = sql.Open(driver, dsn)
	r.Must(err)
	t.Cleanup(func() {
		if server != "" {
			_, err := r.SQL.ExecContext(context.WithoutCancel(t.Context()),
				"DROP SCHEMA IF EXISTS "+schema+", "+schema+"_production, "+schema+"_sandbox, "+schema+"_app CASCADE")
			r.Must(err)
		}
		r.Must(r.SQL.Close())
	})
	return r
}

// withParam returns the server's URL with one query parameter set.
func (r *Rig) withParam(server, name, setting string) string {
	u, err := url.Parse(server)
	r.Must(err)
	query := u.Query()
	query.Set(name, setting)
	u.RawQuery = query.Encode()
	return u.String()
}

// Node opens the store once more, as another process would. If the rig's Clock
// has been set to nil, the node goes by the database's.
func (r *Rig) Node() *catalog.Catalog {
	r.t.Helper()
	var options store.Options
	if r.Clock != nil {
		options.Clock = r.Clock
	}
	s, err := store.Open(r.t.Context(), r.URL, options)
	r.Must(err)
	r.t.Cleanup(func() { r.Must(s.Close()) })
	return catalog.New(s, r.vault)
}

// Must fails the test on an error.
func (r *Rig) Must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

// TryApply deploys YAML, by default to production.
func (r *Rig) TryApply(project string, options deploy.Options) ([]*deploy.Plan, error) {
	documents, err := spec.Parse([]spec.File{{Name: "project.yaml", Text: strings.ReplaceAll(project, "APP.", r.App)}})
	if err != nil {
		return nil, err
	}
	if options.Envs == nil {
		options.Envs = []string{store.Production}
	}
	return deploy.Apply(r.t.Context(), r.Catalog, documents, options)
}

// Apply deploys YAML to production.
func (r *Rig) Apply(project string) *deploy.Plan {
	r.t.Helper()
	plans, err := r.TryApply(project, deploy.Options{})
	r.Must(err)
	return plans[0]
}

// Inputs reads each text as a JSON object.
func (r *Rig) Inputs(objects ...string) []records.Input {
	r.t.Helper()
	inputs := make([]records.Input, len(objects))
	for i, text := range objects {
		v, err := value.ParseJSON(text)
		r.Must(err)
		inputs[i] = records.InputOf(v.Map(), i+1)
	}
	return inputs
}

// Save creates or updates records, each given as JSON.
func (r *Rig) Save(object string, objects ...string) {
	r.t.Helper()
	_, err := r.Records(object, "").Save(r.t.Context(), records.Upsert, r.Inputs(objects...))
	r.Must(err)
}

// Exec runs plain SQL.
func (r *Rig) Exec(statements ...string) {
	r.t.Helper()
	for _, statement := range statements {
		_, err := r.SQL.ExecContext(r.t.Context(), statement)
		r.Must(err)
	}
}

// Drain has the engine do all that is due.
func (r *Rig) Drain() {
	r.t.Helper()
	r.Must(r.Engine.Drain(r.t.Context()))
}

// Elapse lets time pass, with the engine on.
func (r *Rig) Elapse(d time.Duration) {
	r.t.Helper()
	r.Must(r.Advance(r.t.Context(), r.Clock.Now().Add(d)))
	r.Drain()
}

// Rows returns some fields of the records that meet a condition, with spaces
// between and "-" for null, sorted.
func (r *Rig) Rows(object, where, fields string) (rows []string) {
	r.t.Helper()
	_, err := r.Records(object, "").List(r.t.Context(), query.Request{Where: where, Fields: strings.Fields(fields)}, func(t query.Table) error {
		for _, row := range t.Rows {
			cells := make([]string, len(row))
			for i, v := range row {
				cells[i] = v.String()
				if v.IsNull() {
					cells[i] = "-"
				}
			}
			rows = append(rows, strings.Join(cells, " "))
		}
		return nil
	})
	r.Must(err)
	slices.Sort(rows)
	return rows
}

// Expect fails the test unless Rows, for all the records, returns want in any order.
func (r *Rig) Expect(object, fields string, want ...string) {
	r.t.Helper()
	want = slices.Sorted(slices.Values(want))
	if got := r.Rows(object, "", fields); !slices.Equal(got, want) {
		r.t.Fatalf("%s (%s):\n got %q\nwant %q", object, fields, got, want)
	}
}
