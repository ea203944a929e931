package engine_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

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

// timedUpdates moves the dates of some rows, in one statement or in a transaction for each, and gives the microseconds that each took.
const timedUpdates = `CREATE PROCEDURE timed(name text, low int, high int, step int, INOUT micros float8) LANGUAGE plpgsql AS $$
	DECLARE began timestamptz := clock_timestamp();
	BEGIN
		SET plan_cache_mode = force_generic_plan;
		FOR i IN low .. high BY step LOOP
			CASE name
				WHEN 'bare' THEN UPDATE bare SET end_date = end_date + 1 WHERE id BETWEEN i AND i + step - 1;
				WHEN 'plain' THEN UPDATE plain SET end_date = end_date + 1 WHERE id BETWEEN i AND i + step - 1;
				ELSE UPDATE watched SET end_date = end_date + 1 WHERE id BETWEEN i AND i + step - 1;
			END CASE;
			COMMIT;
		END LOOP;
		micros := extract(epoch FROM clock_timestamp() - began) * 1e6 / (high - low + 1);
	END $$`

// round is how many rows are timed at once.
const round = 200

// A writer updates a round of rows from an id on, and returns the microseconds that each took.
type writer func(b *testing.B, r *rig.Rig, table string, low int) float64

var writers = map[string]writer{"8_clients": eightClients, "server_loop": inServer(1), "one_statement": inServer(round)}

func inServer(step int) writer {
	return func(b *testing.B, r *rig.Rig, table string, low int) (micros float64) {
		r.Must(r.SQL.QueryRowContext(b.Context(), fmt.Sprintf(`CALL timed('%s', %d, %d, %d, NULL)`, table, low, low+round-1, step)).Scan(&micros))
		return micros
	}
}

// eightClients writes as an application does: each row in a transaction of its own, over several connections.
func eightClients(b *testing.B, r *rig.Rig, table string, low int) float64 {
	const clients = 8
	var group sync.WaitGroup
	elapsed := clock.Stopwatch()
	for client := range clients {
		group.Go(func() {
			for id := low + client; id < low+round; id += clients {
				if _, err := r.SQL.ExecContext(b.Context(), `UPDATE `+table+` SET end_date = end_date + 1 WHERE id = $1`, id); err != nil {
					b.Error(err)
				}
			}
		})
	}
	group.Wait()
	return float64(elapsed().Microseconds()) / round
}

// BenchmarkWatchedWrite reports what Morrow's trigger adds to an update, what a plain one adds, and their ratio.
// The tables take short rounds in turn, and the quicker ones count. The clients need a quiet machine.
//
//	go test ./internal/engine -run '^$' -bench WatchedWrite -benchtime 200x
func BenchmarkWatchedWrite(b *testing.B) {
	flows := map[string]string{
		"date":       `paths: [{name: remind, at: end_date, while: record.status == "active", steps: [{stop: true}]}]`,
		"any_update": `steps: [{stop: true}], paths: [{name: remind, at: end_date, while: record.status == "active", steps: [{stop: true}]}]`,
	}
	for _, kilobytes := range []int{0, 20} {
		for _, watch := range []string{"date", "any_update"} {
			for _, name := range slices.Sorted(maps.Keys(writers)) {
				b.Run(fmt.Sprintf("%dKB/%s/%s", kilobytes, watch, name), func(b *testing.B) { benchmarkWatchedWrite(b, kilobytes, flows[watch], writers[name]) })
			}
		}
	}
}

func benchmarkWatchedWrite(b *testing.B, kilobytes int, flow string, write writer) {
	rows := 20000 / (1 + 10*kilobytes) / round * round
	rows = max(rows, round)
	tables := []string{"bare", "plain", "watched"}
	r := rig.Unused(b, pgtest.URL(b))
	r.SQL.SetMaxIdleConns(8)
	r.Exec(`CREATE SCHEMA ` + strings.TrimSuffix(r.App, "."))
	for _, name := range tables {
		r.Exec(fmt.Sprintf(`CREATE TABLE %[1]s (id bigint PRIMARY KEY, status text, owner text, amount numeric, end_date date, reminded bool) WITH (fillfactor = 40);
			INSERT INTO %[1]s SELECT i, 'active', 'owner' || repeat(md5(i::text), %d), 1000.5 + i, '2101-01-01', false FROM generate_series(1, %d) AS i;
			ANALYZE %[1]s`, name, 32*kilobytes, rows))
	}
	r.Exec(plainTrigger, timedUpdates)
	r.Stage = &scenario.Stage{Clock: clock.NewVirtual(rig.Start)}
	r.Catalog = r.Node()
	r.Engine = engine.New(r.Catalog, engine.Options{})
	r.Apply(`{kind: object, name: contract, table: APP.watched}
---
{kind: flow, name: renew, object: contract, trigger: {change: [created, updated]}, ` + strings.Replace(flow, "at: end_date", "existing: false, at: end_date", 1) + `}`)
	times := map[string][]float64{}
	for low := 1; b.Loop(); low = (low + round) % rows {
		for _, name := range tables {
			times[name] = append(times[name], write(b, r, name, low))
		}
	}
	typical := func(name string) float64 { return slices.Sorted(slices.Values(times[name]))[len(times[name])/5] }
	plain, morrow := typical("plain")-typical("bare"), typical("watched")-typical("bare")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain, "plain-µs")
	b.ReportMetric(morrow, "morrow-µs")
	b.ReportMetric(morrow/plain, "ratio")
}
