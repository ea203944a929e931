package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

// Lateness runs from a contract's remind_at until its task is inserted, both by the database's clock.

// riverLead lets River's scheduler, which looks every five seconds, make the first jobs available in time.
const riverLead = 8 * time.Second

func measureLateness(ctx context.Context, p plan, _ string) (finding, error) {
	p.later = 10 * p.n
	p.n /= 10
	p.job = attached
	ours, err := p.measure(ctx, contender{database: postgres, run: morrowLateness})
	if err != nil {
		return finding{}, err
	}
	theirs, err := p.measure(ctx, contender{database: postgres, tuning: poolTuning{size: 16}, run: riverLateness})
	if err != nil {
		return finding{}, err
	}
	p99, riverP99 := percentile(ours.delays, 99), percentile(theirs.delays, 99)
	figures := fmt.Sprintf("median %v, p99 %v; River %v, %v; idle %.2f%%", percentile(ours.delays, 50), p99, percentile(theirs.delays, 50), riverP99, ours.idlePercent)
	return finding{figures, p99 <= riverP99/2 && ours.idlePercent < 1}, nil
}

// loadRamp gives the contracts dates that are far off, and each task the time of its insertion.
func (f *fixture) loadRamp(ctx context.Context) error {
	if err := f.loadContracts(ctx); err != nil {
		return err
	}
	return f.exec(ctx, `ALTER TABLE task ADD at timestamptz DEFAULT clock_timestamp()`, f.ramp(nextYear()))
}

// ramp has the contracts come due a millisecond apart.
func (f *fixture) ramp(first time.Time) string {
	return fmt.Sprintf(`UPDATE contract SET remind_at = %s WHERE id <= %d`, f.instant(first, "id"), f.n)
}

func (f *fixture) rampStart() time.Time {
	return time.Now().Add(min(riverLead, f.window)).Truncate(time.Millisecond)
}

// rampDelays waits for the ramp to be run, and returns how late each job was.
func (f *fixture) rampDelays(ctx context.Context, first time.Time) (delays []time.Duration, err error) {
	<-time.After(time.Until(first.Add(time.Duration(f.n) * time.Millisecond)))
	for f.verify(ctx) != nil && ctx.Err() == nil {
		<-time.After(100 * time.Millisecond)
	}
	rows, err := f.db.QueryContext(ctx, `SELECT (extract(epoch FROM at - remind_at) * 1e9)::bigint FROM task JOIN contract AS c ON c.id = contract_id ORDER BY 1`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var delay time.Duration
		if err := rows.Scan(&delay); err != nil || delay < 0 {
			return nil, fmt.Errorf("a job was late by %v: %w", delay, err)
		}
		delays = append(delays, delay)
	}
	return delays, rows.Err()
}

func morrowLateness(ctx context.Context, f *fixture) (r result, err error) {
	if err := f.loadRamp(ctx); err != nil {
		return r, err
	}
	s, err := f.serveAttached(ctx, timers)
	if err != nil {
		return r, err
	}
	if r.idlePercent, err = s.idlePercent(ctx, f.window/6); err != nil {
		return r, err
	}
	first := f.rampStart()
	if err := f.exec(ctx, f.ramp(first)); err != nil {
		return r, err
	}
	r.delays, err = f.rampDelays(ctx, first)
	return r, err
}

func (f *fixture) serveAttached(ctx context.Context, flow string) (*server, error) {
	if err := f.attach(ctx, flow); err != nil {
		return nil, err
	}
	// This does what would otherwise meet the server as it starts.
	if _, err := f.commands(ctx, work); err != nil {
		return nil, err
	}
	if err := f.flushAndAnalyze(ctx); err != nil {
		return nil, err
	}
	return f.serve(ctx)
}

func riverLateness(ctx context.Context, f *fixture) (r result, err error) {
	if err := f.loadRamp(ctx); err != nil {
		return r, err
	}
	tuned := riverPeer{workers: 2000, cooldown: 5 * time.Millisecond, poll: 10 * time.Millisecond, work: postgresAsync}
	client, _, err := newRiver(ctx, f, tuned, riverpgxv5.New(f.pool))
	if err != nil {
		return r, err
	}
	schedule := func(from, to int, first time.Time) error {
		var jobs []river.InsertManyParams
		for id := from; id <= to; id++ {
			due := first.Add(time.Duration(id) * time.Millisecond)
			jobs = append(jobs, river.InsertManyParams{Args: remindArgs{int64(id)}, InsertOpts: &river.InsertOpts{ScheduledAt: due}})
		}
		return insertJobs(ctx, client, jobs)
	}
	if err := schedule(f.n+1, f.n+f.later, nextYear()); err != nil {
		return r, err
	}
	if err := f.flushAndAnalyze(ctx); err != nil {
		return r, err
	}
	first := f.rampStart()
	if err := errors.Join(f.exec(ctx, f.ramp(first)), schedule(1, f.n, first), client.Start(ctx)); err != nil {
		return r, err
	}
	r.delays, err = f.rampDelays(ctx, first)
	return r, errors.Join(err, client.Stop(ctx))
}

// measurePromptness times each run from before the write that starts it until its task can be read.
func measurePromptness(ctx context.Context, f *fixture) (finding, error) {
	if err := f.loadContracts(ctx); err != nil {
		return finding{}, err
	}
	if _, err := f.serveAttached(ctx, "prompt"); err != nil {
		return finding{}, err
	}
	delays := make([]time.Duration, f.n/500+1)
	for i := range delays {
		// A write must not fall in step with the server's polling.
		<-time.After(rand.N(50 * time.Millisecond))
		start := time.Now()
		if err := f.exec(ctx, fmt.Sprint(`UPDATE contract SET reminded = true WHERE id = `, i+1)); err != nil {
			return finding{}, err
		}
		for f.expect(ctx, i+1, outcomes("")[1]) != nil && ctx.Err() == nil {
			<-time.After(time.Millisecond)
		}
		delays[i] = time.Since(start)
	}
	slices.Sort(delays)
	p99 := percentile(delays, 99)
	return finding{fmt.Sprintf("median %v, p99 %v", percentile(delays, 50), p99), p99 < 100*time.Millisecond}, f.expect(ctx, len(delays), outcomes("")...)
}

func measureStart(ctx context.Context, f *fixture) (finding, error) {
	const tests, repeats = 20, 9
	text, err := readProject("objects", timers)
	if err != nil {
		return finding{}, err
	}
	year, err := readProject("year")
	for i := range tests {
		text = fmt.Appendf(text, "---\n%s", bytes.Replace(year, []byte("passes"), fmt.Append(nil, "passes ", i), 1))
	}
	file, writeErr := f.write("project.yaml", text)
	if err = errors.Join(err, writeErr); err != nil {
		return finding{}, err
	}
	var medians []time.Duration
	for _, args := range [][]string{{"apply", file}, {"test", file}, {"list", pendingView}} {
		var times []time.Duration
		for range repeats {
			r, err := f.commands(ctx, args)
			if err != nil {
				return finding{}, err
			}
			times = append(times, r.elapsed)
		}
		slices.Sort(times)
		medians = append(medians, percentile(times, 50))
	}
	test, list := medians[1]/tests, medians[2]
	figures := fmt.Sprintf("%v a test; %v to list, %v to apply", test.Round(100*time.Microsecond), list, medians[0])
	return finding{figures, max(test, list) < 50*time.Millisecond}, nil
}

// measureDailyYear is the hard case for a test: the clock stops 365 times, and each firing takes several transactions.
func measureDailyYear(ctx context.Context, f *fixture) (finding, error) {
	r, err := f.commands(ctx, []string{"test", "project/daily.yaml"})
	return finding{r.elapsed.Round(time.Millisecond).String(), r.elapsed < 50*time.Millisecond}, err
}
