//go:build unix

package cli_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestAFirstDryRunCountsTimersAndInstallsNothing(t *testing.T) {
	const project = `{kind: object, name: account, table: APP.accounts}
---
kind: flow
name: expire
object: account
trigger: {change: [created, updated]}
paths: [{name: end, at: ends, steps: [{stop: true}]}]
`
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r, triggers := rig.Unused(t, server), `SELECT count(*) FROM sqlite_schema WHERE tbl_name <> 'accounts' OR type = 'trigger'`
		if server != "" {
			r.Exec("CREATE SCHEMA " + strings.TrimSuffix(r.App, "."))
			triggers = `SELECT count(*) FROM pg_trigger WHERE tgrelid = 'accounts'::regclass`
		}
		r.Exec(`CREATE TABLE accounts (id integer PRIMARY KEY, ends date)`,
			`INSERT INTO accounts VALUES (1, '2999-01-01'), (2, '2999-02-01'), (3, '1999-01-01'), (4, NULL)`)
		p := prepare(t, strings.ReplaceAll(project, "APP.", r.App), "MORROW_DB="+r.URL, "HOME="+t.TempDir())
		if plan := p.run("apply", "project.yaml", "--dry-run"); !strings.Contains(plan, "timers of expire/end: 2 armed, 1 past") {
			t.Errorf("the plan lacks the timers:\n%s", plan)
		}
		var installed int
		if r.Must(r.SQL.QueryRowContext(t.Context(), triggers).Scan(&installed)); installed > 0 {
			t.Errorf("it installed %d things", installed)
		}
		p.launch("definitions").await("not set up")
	})
}
