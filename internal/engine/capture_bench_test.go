package engine_test

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// plainTrigger is the usual way to log a table's changes, which Morrow's trigger is measured against.
const plainTrigger = `
	CREATE TABLE logged (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, tbl text, old_row jsonb, new_row jsonb);
	CREATE FUNCTION log() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
		INSERT INTO logged (tbl, old_row, new_row) VALUES (TG_TABLE_NAME, to_jsonb(OLD), to_jsonb(NEW)); RETURN NULL; END $$;
	CREATE TRIGGER log AFTER UPDATE ON plain FOR EACH ROW EXECUTE FUNCTION log()`

// round is how many rows are timed at once.
const round = 200

// A writer updates a round of rows from an id on, and returns how long that took.
type writer func(b *testing.B, r *rig.Rig, table string, low int) time.Duration

var writers = map[string]writer{"8_clients": eightClients, "server_cpu": serverCPU(1), "server_cpu_bulk": serverCPU(round)}

// moveDates updates some rows from the id $1 on.
func moveDates(table string, rows int) string {
	where := `id = $1`
	if rows > 1 {
		where = fmt.Sprintf(`id >= $1 AND id < $1 + %d`, rows)
	}
	return `UPDATE ` + table + ` SET end_date = end_date + 1 WHERE ` + where
}

// serverCPU writes step rows to a transaction, and counts the processor time of the server's
// process, which other work on the machine disturbs little. The server must be on this machine, under Linux.
func serverCPU(step int) writer {
	return func(b *testing.B, r *rig.Rig, table string, low int) time.Duration {
		conn, err := r.SQL.Conn(b.Context())
		r.Must(err)
		defer conn.Close()
		var pid int
		r.Must(conn.QueryRowContext(b.Context(), `SELECT pg_backend_pid()`).Scan(&pid))
		before := processorTime(b, pid)
		for id := low; id < low+round; id += step {
			_, err := conn.ExecContext(b.Context(), moveDates(table, step), id)
			r.Must(err)
		}
		return processorTime(b, pid) - before
	}
}

// processorTime waits for a process to be idle, since only then is its count up to date.
func processorTime(b *testing.B, pid int) (used time.Duration) {
	read := func(file string) string {
		text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
		if err != nil {
			b.Skip(err)
		}
		return string(text)
	}
	for strings.Contains(read("stat"), ") R ") {
		runtime.Gosched()
	}
	if _, err := fmt.Sscan(read("schedstat"), &used); err != nil {
		b.Fatal(err)
	}
	return used
}

// eightClients writes as an application does: each row in a transaction of its own, over several connections.
func eightClients(b *testing.B, r *rig.Rig, table string, low int) time.Duration {
	const clients = 8
	var group sync.WaitGroup
	elapsed := clock.Stopwatch()
	for client := range clients {
		group.Go(func() {
			for id := low + client; id < low+round; id += clients {
				if _, err := r.SQL.ExecContext(b.Context(), moveDates(table, 1), id); err != nil {
					b.Error(err)
				}
			}
		})
	}
	group.Wait()
	return elapsed()
}

// A width is what a row has besides its six small columns: more of those, or kilobytes of text in one.
type width struct{ columns, kilobytes int }

// BenchmarkWatchedWrite reports what Morrow's trigger adds to an update, what a plain one adds, and their ratio.
// The tables take short rounds in turn, and the median differences count. The clients need a quiet machine.
//
//	go test ./internal/engine -run '^$' -bench WatchedWrite -benchtime 100x
func BenchmarkWatchedWrite(b *testing.B) {
	flows := map[string]string{
		"date":       `paths: [{name: remind, at: end_date, while: record.status == "active", steps: [{stop: true}]}]`,
		"any_update": `steps: [{stop: true}], paths: [{name: remind, at: end_date, while: record.status == "active", steps: [{stop: true}]}]`,
	}
	widths := map[string]width{"6_columns": {}, "16_columns": {columns: 10}, "56_columns": {columns: 50}, "20KB": {kilobytes: 20}}
	for _, row := range []string{"6_columns", "16_columns", "56_columns", "20KB"} {
		for _, watch := range []string{"date", "any_update"} {
			for _, name := range slices.Sorted(maps.Keys(writers)) {
				b.Run(row+"/"+watch+"/"+name, func(b *testing.B) { benchmarkWatchedWrite(b, widths[row], flows[watch], writers[name]) })
			}
		}
	}
}

func benchmarkWatchedWrite(b *testing.B, w width, flow string, write writer) {
	rows := max(20000/(1+10*w.kilobytes)/round*round, round)
	tables := []string{"bare", "plain", "watched"}
	r := rig.Unused(b, pgtest.URL(b))
	r.SQL.SetMaxIdleConns(8)
	r.Exec(`CREATE SCHEMA ` + strings.TrimSuffix(r.App, "."))
	var more strings.Builder
	for i := range w.columns {
		fmt.Fprintf(&more, ", extra%d %s", i, []string{"text DEFAULT 'some words'", "integer DEFAULT 7"}[i%2])
	}
	for _, name := range tables {
		r.Exec(fmt.Sprintf(`CREATE TABLE %[1]s (id bigint PRIMARY KEY, status text, owner text, amount numeric, end_date date, reminded bool%[2]s) WITH (fillfactor = 40);
			INSERT INTO %[1]s SELECT i, 'active', 'owner' || repeat(md5(i::text), %[3]d), 1000.5 + i, '2101-01-01', false FROM generate_series(1, %[4]d) AS i;
			ANALYZE %[1]s`, name, more.String(), 32*w.kilobytes, rows))
	}
	r.Exec(plainTrigger)
	r.Stage = &scenario.Stage{Clock: clock.NewVirtual(rig.Start)}
	r.Catalog = r.Node()
	r.Engine = engine.New(r.Catalog, engine.Options{})
	r.Apply(`{kind: object, name: contract, table: APP.watched}
---
{kind: flow, name: renew, object: contract, trigger: {change: [created, updated]}, ` + strings.Replace(flow, "at: end_date", "existing: false, at: end_date", 1) + `}`)
	added := map[string][]float64{}
	for low := 1; b.Loop(); low = (low + round) % rows {
		bare := write(b, r, "bare", low)
		for _, name := range tables[1:] {
			added[name] = append(added[name], float64(write(b, r, name, low)-bare)/round/float64(time.Microsecond))
		}
	}
	median := func(name string) float64 { return slices.Sorted(slices.Values(added[name]))[len(added[name])/2] }
	plain, morrow := median("plain"), median("watched")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain, "plain-µs")
	b.ReportMetric(morrow, "morrow-µs")
	b.ReportMetric(morrow/plain, "ratio")
}
