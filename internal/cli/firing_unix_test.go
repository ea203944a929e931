//go:build unix

package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const visiting = `kind: object
name: site
fields: {visits: {type: integer, default: 0}}
---
kind: flow
name: visit
object: site
batch: 50
schedule: {every: year, start: "2100-01-01 00:00", where: true}
steps:
  - {update: "${record}", fields: {visits: "${record.visits + 1}"}}
  - tally: {visits: 1}
`

func TestAKilledFiringCarriesOnAndRunsEachRecordOnce(t *testing.T) {
	const sites = 30_000
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		p, file := prepare(t, visiting, "MORROW_DB="+rig.Unused(t, server).URL, "HOME="+t.TempDir()), []byte("id\n")
		for i := range sites {
			file = fmt.Appendf(file, "s%d\n", i)
		}
		p.must(os.WriteFile(filepath.Join(p.Dir, "sites.csv"), file, 0o600))
		p.run("apply", "project.yaml")
		p.run("import", "site", "sites.csv")
		p.run("fire", "visit")
		firing := func() gjson.Result { return gjson.Get(p.run("list", "morrow.firings", "--format", "json"), "0") }

		first := p.launch("work")
		for begun := false; !begun; {
			f := firing()
			begun = f.Get("completed").Int() > 0 || f.Get("status").Str != "running"
		}
		p.must(first.Process.Kill())
		first.expectStatus(-1)
		if f := firing(); f.Get("status").Str != "running" {
			t.Fatalf("the firing was not under way when it was killed: %s", f.Raw)
		}

		// PostgreSQL may hold the dead worker's locks for a moment, and one that is idle then leaves.
		for firing().Get("status").Str == "running" {
			p.run("work", "--until-idle")
		}
		if got, want := firing().Get("[status,matched,started,completed,totals.visits]").Raw, fmt.Sprintf(`["completed",%d,%[1]d,%[1]d,%[1]d]`, sites); got != want {
			t.Errorf("the firing has %s, want %s", got, want)
		}
		if once := p.run("list", "site", "--where", "row.visits == 1", "--count"); once != strconv.Itoa(sites) {
			t.Errorf("%s of %d sites were visited just once", once, sites)
		}
	})
}
