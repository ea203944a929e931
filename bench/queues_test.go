package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/morrow-engine/morrow/internal/testing/manual"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// These tests hold docs/guide/job-queues.md to the queues' real workers.

type collectInvoice struct {
	InvoiceID int64 `json:"invoice_id"`
}

func (collectInvoice) Kind() string { return "collect_invoice" }

func TestRiverRunsTheGuidesJob(t *testing.T) {
	db := pgtest.NewDatabase(t)
	pool, err := pgxpool.New(t.Context(), db.URL)
	must(t, err)
	defer pool.Close()
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), nil)
	must(t, err)
	_, err = migrator.Migrate(t.Context(), rivermigrate.DirectionUp, nil)
	must(t, err)

	worked := make(chan string, 10)
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, job *river.Job[collectInvoice]) error {
		worked <- strconv.FormatInt(job.Args.InvoiceID, 10)
		return nil
	}))
	client, err := river.NewClient(riverpgxv5.New(pool), &river.Config{
		Queues:  map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 2}},
		Workers: workers,
	})
	must(t, err)
	must(t, client.Start(t.Context()))
	defer func() { must(t, client.Stop(t.Context())) }()

	followGuide(t, db, "River", "river_job", worked)
}

func TestPgBossRunsTheGuidesJob(t *testing.T) {
	const folder = "testdata/pg-boss"
	if _, err := os.Stat(folder + "/node_modules"); err != nil {
		t.Skip("run npm ci in bench/" + folder)
	}
	db := pgtest.NewDatabase(t)
	worker := exec.CommandContext(t.Context(), "node", folder+"/worker.mjs", db.URL)
	worker.Stderr = t.Output()
	output, err := worker.StdoutPipe()
	must(t, err)
	must(t, worker.Start())
	t.Cleanup(func() { _ = worker.Wait() }) // It is killed, so it always fails.
	lines := make(chan string, 10)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	if line := receive(t, lines); line != "ready" {
		t.Fatalf("the worker said %q", line)
	}
	followGuide(t, db, "pg-boss", "pgboss.job", lines)
}

// followGuide applies a part of the guide as a role with only the rights that it names. It
// expects one job for each invoice that is still due, and the worker to report those invoices.
func followGuide(t *testing.T, db pgtest.Database, part, table string, worked <-chan string) {
	role := pgtest.NewRole(t, db)
	pgtest.Exec(t, db.URL,
		"CREATE TABLE invoices (id bigint PRIMARY KEY, status text, due_date date)",
		"GRANT CREATE ON SCHEMA public TO "+role.Name,
		"GRANT SELECT, UPDATE, TRIGGER ON invoices TO "+role.Name,
		"CREATE SCHEMA IF NOT EXISTS pgboss",
		"GRANT USAGE ON SCHEMA pgboss TO "+role.Name,
		"GRANT SELECT, INSERT ON "+table+" TO "+role.Name,
		"GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO "+role.Name)

	blocks := manual.Read(t, "docs/guide/job-queues.md").Blocks
	queue := blocks[slices.IndexFunc(blocks, func(b manual.Block) bool { return b.Part == part })]
	r := rig.At(t, role.URL, blocks[0].Text+"---\n"+queue.Text)
	pgtest.Exec(t, db.URL,
		"INSERT INTO invoices SELECT n, 'sent', '2100-01-10' FROM generate_series(1, 4) AS n",
		"UPDATE invoices SET status = 'paid' WHERE id = 2",
		"UPDATE invoices SET due_date = '2101-01-10' WHERE id = 3")
	r.Elapse(30 * 24 * time.Hour)
	r.Expect("morrow.runs", "record status", "1 completed", "2 cancelled", "4 completed")

	got := []string{receive(t, worked), receive(t, worked)}
	if slices.Sort(got); !slices.Equal(got, []string{"1", "4"}) {
		t.Errorf("the worker collected %v", got)
	}
	var jobs int
	must(t, r.SQL.QueryRowContext(t.Context(), "SELECT count(*) FROM "+table).Scan(&jobs))
	if jobs != 2 {
		t.Errorf("the queue has %d jobs", jobs)
	}
}

func receive(t *testing.T, lines <-chan string) string {
	t.Helper()
	select {
	case line := <-lines:
		return line
	case <-time.After(time.Minute):
		t.Fatal("the worker said nothing")
		return ""
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
