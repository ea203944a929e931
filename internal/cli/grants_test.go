package cli_test

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/morrow-engine/morrow/internal/cli"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestAMissingGrantComesWithItsRemedy(t *testing.T) {
	name := "t" + value.NewID()[16:]
	owner, err := pgx.Connect(t.Context(), pgtest.URL(t))
	if err != nil {
		t.Fatal(err)
	}
	defer owner.Close(t.Context())
	db, _ := url.Parse(pgtest.URL(t))
	db.User, db.RawQuery = url.UserPassword(name, name), db.RawQuery+"&schema="+name+"_morrow"
	project := filepath.Join(t.TempDir(), "project.yaml")
	text := "kind: object\nname: thing\ntable: " + name + "\nfields: {n: integer}\n---\nkind: flow\nname: f\nobject: thing\ntrigger: {change: created}\nsteps: [{stop: true}]\n"
	if err := os.WriteFile(project, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{
		{"CREATE ROLE NAME LOGIN PASSWORD 'NAME'; CREATE TABLE NAME (id int PRIMARY KEY, n int)", "needs GRANT CREATE ON DATABASE"},
		{"GRANT CREATE ON DATABASE " + pgx.Identifier{owner.Config().Database}.Sanitize() + " TO NAME", "GRANT TRIGGER ON public." + name + " TO " + name + ";"},
	} {
		if _, err := owner.Exec(t.Context(), strings.ReplaceAll(step[0], "NAME", name)); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if status := cli.Main([]string{"apply", project, "--db", db.String()}, nil, &out, &out); status != 1 || !strings.Contains(out.String(), step[1]) {
			t.Errorf("got %d and %s, want %s", status, &out, step[1])
		}
	}
}
