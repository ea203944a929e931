package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
)

// These studies measure what an application pays for having Morrow attached to its table.

const (
	clients = 8
	// rounds is how often the kinds of write take turns, so that a slow spell falls on all alike.
	rounds = 5
)

// writeKinds are the updates to compare: with no trigger, on a watched column, on another
// column, and with a bare trigger.
var writeKinds = [...]struct{ table, column string }{{"plain", "due"}, {"orders", "due"}, {"orders", "note"}, {"logged", "due"}}

// loadOrders makes tables that are alike. Morrow is only ever attached to the one named orders.
func (f *fixture) loadOrders(ctx context.Context, tables ...string) error {
	for _, table := range tables {
		err := f.exec(ctx,
			`CREATE TABLE `+f.appTable(table)+` (id integer PRIMARY KEY, status text NOT NULL, due date, amount numeric, customer text, note text)`,
			fmt.Sprintf(`INSERT INTO %s WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
				SELECT i, 'open', '2100-01-01', i %% 9000, 'customer ' || i %% 100, NULL FROM n`, f.appTable(table), f.n))
		if err != nil {
			return err
		}
	}
	return f.flushAndAnalyze(ctx)
}

// appTable names a table of the application's.
func (f *fixture) appTable(table string) string { return f.schema("public") + table }

func (f *fixture) attachOrders(ctx context.Context) (peakBytes int64, err error) {
	text, _ := project.ReadFile("project/orders.yaml") // Apply refuses an empty project.
	file, err := f.write("orders.yaml", text)
	if err == nil {
		_, peakBytes, err = f.command(ctx, "apply", file)
	}
	return peakBytes, err
}

// change gives one column of a random row a new value, in a transaction of its own.
func (f *fixture) change(ctx context.Context, table, column string) error {
	day := time.Date(2100, time.January, 1+rand.IntN(30_000), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	_, err := f.db.ExecContext(ctx, `UPDATE `+f.appTable(table)+` SET `+column+` = $1 WHERE id = $2`, day, 1+rand.IntN(f.n))
	return err
}

// countWrites has every client write for a while.
func (f *fixture) countWrites(ctx context.Context, table, column string) (int64, error) {
	var (
		writers sync.WaitGroup
		count   atomic.Int64
	)
	errs := make([]error, clients)
	end := time.Now().Add(f.window / time.Duration(2*len(writeKinds)*rounds))
	for i := range clients {
		writers.Go(func() {
			for {
				errs[i] = f.change(ctx, table, column)
				count.Add(1)
				if errs[i] != nil || !time.Now().Before(end) {
					return
				}
			}
		})
	}
	writers.Wait()
	return count.Load(), errors.Join(errs...)
}

// compareWrites measures each of writeKinds, and words their rates as shares of the first.
func (f *fixture) compareWrites(ctx context.Context) (string, error) {
	var counts [len(writeKinds)]float64
	for range rounds {
		for i, kind := range writeKinds {
			n, err := f.countWrites(ctx, kind.table, kind.column)
			if err != nil {
				return "", err
			}
			counts[i] += float64(n)
		}
	}
	return fmt.Sprintf("of %.0f writes a second, %.0f%% on a watched column, %.0f%% on another, %.0f%% with a bare trigger",
		counts[0]*2*float64(len(counts))/f.window.Seconds(), 100*counts[1]/counts[0], 100*counts[2]/counts[0], 100*counts[3]/counts[0]), nil
}

// addBareTrigger is the least that any capture by triggers can cost: it logs each row's key, and nothing else.
func (f *fixture) addBareTrigger(ctx context.Context) error {
	if f.pool == nil {
		return f.exec(ctx, `CREATE TABLE log (id integer PRIMARY KEY, record integer)`,
			`CREATE TRIGGER log AFTER UPDATE ON logged BEGIN INSERT INTO log (record) VALUES (NEW.id); END`)
	}
	return f.exec(ctx, `CREATE TABLE public.log (id bigserial PRIMARY KEY, record integer)`,
		`CREATE FUNCTION public.log() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO public.log (record) VALUES (NEW.id); RETURN NULL; END $$`,
		`CREATE TRIGGER log AFTER UPDATE ON public.logged FOR EACH ROW EXECUTE FUNCTION public.log()`)
}

// studyWrites measures how much Morrow's trigger slows writes, with Morrow stopped and then
// running.
func studyWrites(ctx context.Context, f *fixture) (result, error) {
	if err := f.loadOrders(ctx, "orders", "plain", "logged"); err != nil {
		return result{}, err
	}
	if err := f.addBareTrigger(ctx); err != nil {
		return result{}, err
	}
	if _, err := f.attachOrders(ctx); err != nil {
		return result{}, err
	}
	stopped, err := f.compareWrites(ctx)
	if err != nil {
		return result{}, err
	}
	if _, _, err := f.command(ctx, work...); err != nil {
		return result{}, err
	}
	s, err := f.serve(ctx)
	if err != nil {
		return result{}, err
	}
	running, err := f.compareWrites(ctx)
	return result{peakBytes: s.peakBytes(), findings: "Morrow stopped: " + stopped + "; running: " + running}, err
}

// studyUpdate times one UPDATE of every row, and then Morrow moving their timers.
func studyUpdate(ctx context.Context, f *fixture) (result, error) {
	if err := f.loadOrders(ctx, "orders"); err != nil {
		return result{}, err
	}
	if _, err := f.attachOrders(ctx); err != nil {
		return result{}, err
	}
	start := time.Now()
	if err := f.exec(ctx, `UPDATE `+f.appTable("orders")+` SET due = '2101-01-04'`); err != nil {
		return result{}, err
	}
	updating := time.Since(start)
	r, err := f.timeCommands(ctx, work)
	if err != nil {
		return r, err
	}
	r.findings = fmt.Sprintf("the UPDATE took %.2f s; its timers moved in %.2f s, %.0f a second",
		updating.Seconds(), r.elapsed.Seconds(), float64(f.n)/r.elapsed.Seconds())
	return r, f.expectListed(ctx, f.n, "morrow.pending", "--where", `row.due == datetime("2101-01-01T00:00:00Z")`)
}

// studyDeploy measures how long attaching a table holds up the application's writes.
func studyDeploy(ctx context.Context, f *fixture) (result, error) {
	if err := f.loadOrders(ctx, "orders"); err != nil {
		return result{}, err
	}
	var (
		writer   sync.WaitGroup
		over     atomic.Bool
		writes   int
		longest  time.Duration
		writeErr error
	)
	writer.Go(func() {
		for writeErr == nil && !over.Load() {
			start := time.Now()
			writeErr = f.change(ctx, "orders", "due")
			writes++
			longest = max(longest, time.Since(start))
			<-time.After(5 * time.Millisecond)
		}
	})
	start := time.Now()
	peak, err := f.attachOrders(ctx)
	applying := time.Since(start)
	over.Store(true)
	writer.Wait()
	err = errors.Join(err, writeErr)
	if err == nil {
		_, _, err = f.command(ctx, work...)
	}
	if err != nil {
		return result{}, err
	}
	findings := fmt.Sprintf("applied in %.2f s; the longest of %d writes meanwhile took %v", applying.Seconds(), writes, longest.Round(time.Millisecond))
	return result{peakBytes: peak, findings: findings}, f.expectListed(ctx, f.n, "morrow.pending")
}
