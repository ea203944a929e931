package upgrade_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/drift"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/report/doctor"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/upgrade"
)

const day = 24 * time.Hour

func TestEveryKeptDatabaseFinishesItsWork(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		files, _ := filepath.Glob("testdata/format-*." + filepath.Base(t.Name()) + ".sql")
		if len(files) == 0 {
			t.Fatal("no database is kept")
		}
		for _, file := range files {
			t.Run(filepath.Base(file), func(t *testing.T) {
				k := open(t, server, file)
				k.readsWhatWasLeft()
				k.replacesItsTriggers()
				k.finishesWhatIsNear()
				k.finishesWhatIsFar()
				k.redeploysAndDetaches()
			})
		}
	})
}

// failedRun is the path of the run that had failed.
func (k *kept) failedRun() string {
	return "runs/" + k.Rows("morrow.runs", `row.record == "failed"`, "id")[0]
}

func (k *kept) readsWhatWasLeft() {
	k.Expect("morrow.firings", "status completed", "running 2")
	k.Expect("morrow.emails", "status", "unsent", "unsent")
	k.expect("status", "attention.[failed_runs,retrying_runs,unsent_emails]", "[1,2,2]")
	k.expect("failures", `causes.#(flow=="split_once").[failed,record]`, `[1,"failed"]`)
	k.expect("forecast?days=7", "flows.#.[flow,runs]", `[["charge",1],["instalments",1],["renewal",2],["split",1],["visit",5]]`)
	k.expect(k.failedRun()+"/trace", "[flow,status]", `["split_once","failed"]`)
	k.expect("why/contract/moved", `paths.#(path=="remind").[timeline.0.what,pending.#.due]`, `["armed",["2100-03-16T09:00:00+01:00"]]`)
	k.expect("why/bill/failed", `paths.#(flow=="split_once").timeline.@reverse.0.what`, `"failed"`)
	k.expect("why/bill/paid", `paths.#(flow=="collect").pending.0.arms.#.kind`, `["event","condition","time"]`)
	k.expect("records/morrow.runs?fields=record&order_by=id+desc&limit=1", "records.#.record", `["unanswered"]`)
	k.expect("count/morrow.runs", "count", "13")
}

// What the old triggers have logged stays to be matched.
func (k *kept) replacesItsTriggers() {
	_, _, err := drift.Repair(k.t.Context(), k.Catalog, store.Production)
	k.Must(err)
	k.Must(k.Catalog.Transact(k.t.Context(), store.Read, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
		states, err := drift.Inspect(tx, deployed)
		if err == nil && states[0].Triggers != store.TriggersInPlace {
			k.t.Errorf("the triggers have the state %d", states[0].Triggers)
		}
		return err
	}))
}

func (k *kept) finishesWhatIsNear() {
	k.call(http.MethodPatch, "records/bill", `[{"id": "retrying", "parts": 2}, {"id": "approved", "approved": true}]`)
	k.call(http.MethodPost, "events/payment", `{"bill": "paid", "amount": 3.25}`)
	k.call(http.MethodPost, k.failedRun()+"/retry", `{}`)
	k.Drain()
	k.expect(k.failedRun()+"/trace", "[status,segments.@reverse.0.failed.step]", `["failed","create"]`)
	k.call(http.MethodPatch, "records/bill/failed", `{"parts": 4}`)
	k.call(http.MethodPost, k.failedRun()+"/retry", `{}`)
	k.Elapse(10 * day)

	k.Expect("note", "text",
		"check in kept as ana@example.com", "check in moved as system@example.com", "check in unmatched as system@example.com",
		"split 4.5", "split once 2", "paid paid 3.25", "paid paid_early 2.5", "approved approved",
		"instalment 1", "instalment 2", "instalment 3", `instalments 7.60 2100-02-28 2100 a "b" ü`,
		"charged refused 201", "charged unanswered 201")
	k.Expect("site", "visits", slices.Repeat([]string{"1"}, 7)...)
	k.Expect("morrow.firings", "status matched started completed totals", `completed 7 7 7 {"visits":7}`)
	k.same("unfinished runs", k.Rows("morrow.runs", `row.status != "completed"`, "record status"), "overdue waiting")
	k.same("calls", k.bank.calls, `refused Bearer open-sesame {"amount":12.5}`, `unanswered Bearer open-sesame {"amount":7.5}`)
	keys := k.Rows("morrow.requests", `row.url contains "refused"`, "key")
	if len(keys) != 2 || keys[0] != keys[1] {
		k.t.Errorf("a call and its retry have the keys %q", keys)
	}
	var emails []string
	for _, m := range k.inbox.Messages() {
		emails = append(emails, m.Subject+": "+m.Body)
	}
	k.same("emails", emails, "Welcome, kept: Grüße, it's in force.", "Welcome, moved: Grüße, it's in force.", "Welcome, unmatched: Grüße, it's in force.")
	k.expect("why/bill/loan", `paths.#(flow=="instalments").timeline.@reverse.0.what`, `"completed"`)
	k.expect("status?last=30&flow=split", "total.completed", "1")
}

// The database stamps plain SQL by its own clock, so that waits until the virtual one is surely ahead.
func (k *kept) finishesWhatIsFar() {
	k.passUntil("2100-01-01")
	k.Exec("UPDATE trials SET ends_on = '2100-02-05' WHERE id = 1", "INSERT INTO trials VALUES (3, 'open', '2100-02-20')")
	k.call(http.MethodPatch, "records/bill/overdue", `{"due": "2100-03-09"}`)
	k.passUntil("2100-07-01")
	k.same("notes", k.Rows("note", `year(row.created_at) == 2100`, "text"),
		"remind kept of 2100-03-31", "remind moved of 2100-04-15", "remind unmatched of 2100-05-01", "overdue overdue on 2100-03-09",
		"trial 1 expired on 2100-02-05", "trial 2 expired on 2100-02-12", "trial 3 expired on 2100-02-20")
	k.Expect("site", "visits", slices.Repeat([]string{"2"}, 7)...)
	k.Expect("morrow.pending", "flow record")
	k.Expect("morrow.waits", "flow record")
	k.healthy()
}

func (k *kept) redeploysAndDetaches() {
	project, err := os.ReadFile("testdata/project.yaml")
	k.Must(err)
	k.Exec("INSERT INTO trials VALUES (4, 'open', '2100-08-10')")
	// Any change to an object has its triggers made again, over the old ones.
	edits := strings.NewReplacer("at: ends_on", "at: 1 day after ends_on", "table: trials", "table: trials\ndescription: A free month.", "end_date: date}", "end_date: date, seats: integer}")
	var changed []string
	for _, c := range k.Apply(edits.Replace(string(project))).Changes {
		if c.Action != deploy.Unchanged {
			changed = append(changed, c.Name)
		}
	}
	k.same("changed definitions", changed, "expiry", "trial", "contract")
	k.call(http.MethodPatch, "records/contract/kept", `{"end_date": "2100-08-31", "seats": 3}`)
	k.Exec("INSERT INTO trials VALUES (5, 'open', '2100-08-01')", "UPDATE trials SET ends_on = '2100-08-20' WHERE id = 5")
	k.passUntil("2100-09-01")
	k.same("notes", k.Rows("note", `row.text contains "2100-08"`, "text"),
		"trial 4 expired on 2100-08-11", "trial 5 expired on 2100-08-21", "remind kept of 2100-08-31")
	k.healthy()

	production := deploy.Options{Envs: []string{store.Production}}
	_, err = deploy.Undeploy(k.t.Context(), k.Catalog, "expiry", production)
	k.Must(err)
	_, err = deploy.Detach(k.t.Context(), k.Catalog, "trials", production)
	k.Must(err)
	leftovers := `SELECT count(*) FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'trials'`
	if store.IsPostgres(k.URL) {
		leftovers = `SELECT (SELECT count(*) FROM pg_trigger WHERE tgrelid = 'trials'::regclass) + (SELECT count(*) FROM pg_proc WHERE proname LIKE '%production.trial%')`
	}
	var left int
	if k.Must(k.SQL.QueryRowContext(k.t.Context(), leftovers).Scan(&left)); left != 0 {
		k.t.Errorf("detaching left %d triggers and functions", left)
	}
	k.Exec("DELETE FROM trials")
}

func (k *kept) passUntil(date string) {
	until, err := time.Parse(time.DateOnly, date)
	k.Must(err)
	k.Elapse(until.Sub(k.Clock.Now()))
}

func (k *kept) healthy() {
	k.t.Helper()
	findings, err := doctor.Examine(k.t.Context(), k.Catalog, store.Production)
	k.Must(err)
	for _, f := range findings {
		if f.Status == doctor.Problem {
			k.t.Errorf("the doctor finds %+v", f)
		}
	}
}

func (k *kept) same(what string, got []string, want ...string) {
	k.t.Helper()
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		k.t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func TestTheNewestFormatIsKept(t *testing.T) {
	migrations, _ := filepath.Glob("../../store/migrations/*.sql")
	for _, engine := range upgrade.Engines {
		if _, err := os.Stat(upgrade.File(len(migrations), engine)); err != nil {
			t.Errorf("%v\nA new migration needs its databases: go run ./internal/testing/upgrade/keep", err)
		}
	}
}
