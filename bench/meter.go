package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
)

// A result is what one run measured.
type result struct {
	elapsed time.Duration
	// peakBytes is 0 where it was not measured.
	peakBytes int64
	// delays are from each single event to the end of its run, sorted.
	delays []time.Duration
	// idlePercent is the share of a core that a server used with nothing to do.
	idlePercent float64
	// findings are those of a study, as a phrase.
	findings string
}

// errorsOnly is the peers' log: writing more would slow them.
var errorsOnly = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))

// time flushes the database and then times drain.
func (f *fixture) time(ctx context.Context, drain func() error) (result, error) {
	if err := f.flushAndAnalyze(ctx); err != nil {
		return result{}, err
	}
	runtime.GC()
	start := time.Now()
	err := drain()
	return result{elapsed: time.Since(start)}, err
}

// await waits until a peer has done every job and the query for unfinished ones
// finds no row. The counter keeps that query from competing with the work.
func (f *fixture) await(ctx context.Context, done *atomic.Int64, unfinished string) error {
	for {
		if done.Load() >= int64(f.n) {
			var busy bool
			if err := f.db.QueryRowContext(ctx, `SELECT EXISTS (`+unfinished+`)`).Scan(&busy); err != nil || !busy {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("after %d jobs: %w", done.Load(), ctx.Err())
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// watchMemory follows a process's peak resident memory until the function it returns
// is called. It needs Linux, and gives 0 elsewhere. The figure that comes with the
// exit status will not do: Linux starts it from the parent's own peak.
func watchMemory(pid int) (peakBytes func() int64) {
	peak := make(chan int64)
	go func() {
		var kilobytes int64
		for {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
			_, line, _ := strings.Cut(string(status), "VmHWM:")
			_, _ = fmt.Sscan(line, &kilobytes) // Once the process is gone, the last reading stands.
			select {
			case peak <- kilobytes << 10:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	}()
	return func() int64 { return <-peak }
}
