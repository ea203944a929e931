package cli_test

import (
	"context"
	"database/sql"
	"errors"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/morrow-engine/morrow"
	"github.com/morrow-engine/morrow/internal/cli"
	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"morrow": func() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

const project = `kind: object
name: contract
fields:
  name: text
  end_date: date
  amount: decimal
  tags: list
  data: json
---
kind: flow
name: renewal
object: contract
retry: []
trigger: {change: [created, updated]}
paths:
  - name: remind
    at: 30 days after end_date
    steps:
      - if: record.amount == 0
        then: [{fail: no amount}]
      - email: {to: owner@example.com, subject: "${record.name} has ended", body: Renew it.}
`

// Each script starts with project.yaml, and a mail server at $SMTP.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SMTP", mailtest.Start(t).URL)
			return os.WriteFile(env.WorkDir+"/project.yaml", []byte(project), 0o600)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "serve": serve, "repeat": repeat, "sqlite": sqlite},
	})
}

// exits STATUS ARGS… runs morrow, which must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("morrow", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// serve FILE serves the API of that database at $SERVER, and sets $TOKEN.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	m, err := morrow.Open(context.Background(), morrow.Options{DB: ts.MkAbs(args[0])})
	ts.Check(err)
	server := httptest.NewServer(m.Handler())
	ts.Defer(func() {
		server.Close()
		ts.Check(m.Close())
	})
	ts.Check(ts.Exec("morrow", "token", "create", "--db", args[0], "--user", "ops@example.com"))
	ts.Setenv("SERVER", server.URL)
	ts.Setenv("TOKEN", strings.TrimSpace(ts.ReadFile("stdout")))
}

// repeat N LINE FILE adds a line to a file N times.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[0])
	ts.Check(err)
	before, _ := os.ReadFile(ts.MkAbs(args[2]))
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), append(before, strings.Repeat(args[1]+"\n", n)...), 0o600))
}

// sqlite runs a statement on a file, as another program would.
func sqlite(ts *testscript.TestScript, _ bool, args []string) {
	db, err := sql.Open("sqlite", ts.MkAbs(args[0]))
	ts.Check(err)
	_, err = db.Exec(args[1])
	ts.Check(err)
	ts.Check(db.Close())
}
