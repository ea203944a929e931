package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// buildMorrow builds in Morrow's own module, so that the peers' dependencies cannot
// change the versions of its own.
func buildMorrow(ctx context.Context, dir string) (string, error) {
	binary := filepath.Join(dir, "morrow")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	build := exec.CommandContext(ctx, "go", "build", "-C", "..", "-o", binary, "./cmd/morrow")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building ../cmd/morrow: %w\n%s", err, output)
	}
	return binary, nil
}

// runMorrow does only what a user could, and times whole processes: unlike the
// peers, Morrow pays for starting and stopping.
func runMorrow(ctx context.Context, f *fixture) (result, error) {
	commands, err := jobs[f.job].prepare(f, ctx)
	if err != nil {
		return result{}, err
	}
	r, err := f.timeCommands(ctx, commands...)
	if err != nil {
		return r, err
	}
	if err := f.expectListed(ctx, f.later, jobs[f.job].view); err != nil {
		return r, err
	}
	return r, f.verifyMorrow(ctx, f.n)
}

// timeCommands flushes the database, and then times commands.
func (f *fixture) timeCommands(ctx context.Context, commands ...[]string) (result, error) {
	if err := f.flushAndAnalyze(ctx); err != nil {
		return result{}, err
	}
	return f.commands(ctx, commands...)
}

// commands runs morrow once for each, and notes the time of all and the highest memory of any.
func (f *fixture) commands(ctx context.Context, commands ...[]string) (r result, err error) {
	start := time.Now()
	for _, args := range commands {
		_, bytes, err := f.command(ctx, args...)
		r.peakBytes = max(r.peakBytes, bytes)
		if err != nil {
			return r, err
		}
	}
	r.elapsed = time.Since(start)
	return r, nil
}

// verifyMorrow checks that n runs have completed, each having done the job once.
func (f *fixture) verifyMorrow(ctx context.Context, n int) error {
	if err := f.expectListed(ctx, n, "morrow.runs", "--where", `row.status == "completed"`); err != nil {
		return err
	}
	if f.attached {
		return f.expect(ctx, n, append(outcomes(""), f.variantChecks("morrow.emails")...)...)
	}
	return f.expect(ctx, n, outcomes(f.schema("morrow_production"))...)
}

// contractID pads an id, so that as Morrow's text it sorts like a number.
func (p plan) contractID(id int64) string { return fmt.Sprintf("%0*d", len(strconv.Itoa(p.n)), id) }

// contractsCSV has the peers' contracts in key order, due a millisecond apart from first.
func (p plan) contractsCSV(first time.Time) []byte {
	turns := make([]int, p.n)
	for turn, id := range p.ids() {
		turns[id-1] = turn
	}
	csv := []byte("id,status,owner,amount,end_date,reminded,remind_at\n")
	for i, turn := range turns {
		id := i + 1
		end := time.Date(2027, time.February, 1+id%300, 0, 0, 0, 0, time.UTC)
		due := first.UTC().Truncate(time.Second).Add(time.Duration(turn) * time.Millisecond)
		csv = fmt.Appendf(csv, "%s,active,owner%d,%d.5,%s,false,%s\n",
			p.contractID(int64(id)), id%100, 1000+id%9000, end.Format(time.DateOnly), due.Format(time.RFC3339Nano))
	}
	return csv
}

func (f *fixture) expectListed(ctx context.Context, want int, what ...string) error {
	count, _, err := f.command(ctx, slices.Concat([]string{"list"}, what, []string{"--count"})...)
	if err == nil && count != strconv.Itoa(want) {
		return fmt.Errorf("morrow list %s: got %s, want %d", strings.Join(what, " "), count, want)
	}
	return err
}

// process returns morrow on the fixture's database.
func (f *fixture) process(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, f.morrow, append([]string{"--db", f.address}, args...)...)
	// The user's own settings could point it at a real server.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "MORROW_") })
	return cmd
}

// command runs morrow to its end.
func (f *fixture) command(ctx context.Context, args ...string) (output string, peakBytes int64, err error) {
	cmd := f.process(ctx, args...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		return "", 0, err
	}
	peak := watchMemory(cmd.Process.Pid)
	err = cmd.Wait()
	peakBytes = peak()
	if err != nil {
		return "", 0, fmt.Errorf("morrow %s: %w\n%s", args[0], err, &stderr)
	}
	return strings.TrimSpace(stdout.String()), peakBytes, nil
}
