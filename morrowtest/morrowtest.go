// Package morrowtest runs a project's tests from "go test", with the program's
// actions. It is apart from package morrow so that no program links package testing.
package morrowtest

import (
	"io/fs"
	"testing"

	"github.com/morrow-engine/morrow"
	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/store"
)

// Options say how a project's tests are run. The zero value is valid.
type Options struct {
	// Actions are really called, the external ones too, so give fakes for those.
	Actions []morrow.Action
	// Postgres is the URL of a server on which each test gets throwaway schemas.
	// With "" each gets a temporary SQLite file.
	Postgres string
}

// Run runs each test of a project as a subtest, one after another, on an empty database
// and a virtual clock, with email and HTTP captured. A project that does not load, or
// has no test, fails t.
func Run(t *testing.T, project fs.FS, options Options) {
	t.Helper()
	if options.Postgres != "" && (!store.IsPostgres(options.Postgres) || node.CheckDB(options.Postgres) != nil) {
		t.Fatal("Options.Postgres must be a valid postgres:// URL")
	}
	actions, err := action.NewSet(options.Actions)
	if err != nil {
		t.Fatal(err)
	}
	files, err := actions.Read(project)
	if err != nil {
		t.Fatal(err)
	}
	documents, _, err := spec.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	found := false
	for _, d := range documents {
		if d.Kind != spec.KindTest {
			continue
		}
		found = true
		t.Run(d.Name, func(t *testing.T) {
			if err := scenario.RunWith(t.Context(), documents, d, options.Postgres, actions); err != nil {
				t.Error(err)
			}
		})
	}
	if !found {
		t.Error(`the project has no test, which is a document with "kind: test"`)
	}
}
