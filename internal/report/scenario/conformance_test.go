package scenario_test

import (
	"path/filepath"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// Each file is a project with its tests, which state the engine's behaviour.
func TestBehaviour(t *testing.T) {
	paths, err := filepath.Glob("../../../testdata/*/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no projects: %v", err)
	}
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		for _, path := range paths {
			runProject(t, path, url)
		}
	})
}

// Behind PgBouncer no two transactions need have one session.
func TestBehaviourThroughAPooler(t *testing.T) {
	url := pgtest.Pooled(t, pgtest.URL(t))
	for _, name := range []string{"batches", "waits", "schedules"} {
		runProject(t, "../../../testdata/conformance/"+name+".yaml", url)
	}
}

func runProject(t *testing.T, path, url string) {
	t.Helper()
	files, err := spec.ReadPath(path)
	if err != nil {
		t.Fatal(err)
	}
	documents, _, err := spec.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range documents {
		if d.Kind == spec.KindTest {
			t.Run(filepath.Base(path)+"/"+d.Name, func(t *testing.T) {
				t.Parallel()
				if err := scenario.Run(t.Context(), documents, d, url); err != nil {
					t.Error(err)
				}
			})
		}
	}
}
