package main

import (
	"bytes"
	"context"
	_ "embed"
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

//go:embed project.yaml
var project []byte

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

// runMorrow does only what a user could, and times the whole process: unlike the
// peers, Morrow pays for starting and stopping.
func runMorrow(ctx context.Context, f *fixture) (result, error) {
	if err := f.armMorrow(ctx); err != nil {
		return result{}, err
	}
	var peak int64
	r, err := f.time(ctx, func() (err error) {
		_, peak, err = f.command(ctx, "work", "--until-idle")
		return err
	})
	if err != nil {
		return r, err
	}
	r.peakBytes = peak

	if err := f.expectListed(ctx, 0, "morrow.pending"); err != nil {
		return r, err
	}
	if err := f.expectListed(ctx, f.n, "morrow.runs", "--where", `row.status == "completed"`); err != nil {
		return r, err
	}
	if f.pool != nil {
		return r, f.verify(ctx, "morrow_production.")
	}
	return r, f.verify(ctx, "")
}

// armMorrow leaves a timer overdue for every contract, and checks that none has run.
func (f *fixture) armMorrow(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "morrow-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	projectFile, contractsFile := filepath.Join(dir, "project.yaml"), filepath.Join(dir, "contracts.csv")
	if err := os.WriteFile(projectFile, project, 0o600); err != nil {
		return err
	}
	if err := os.WriteFile(contractsFile, f.contractsCSV(time.Now().AddDate(0, 0, -1)), 0o600); err != nil {
		return err
	}
	if _, _, err := f.command(ctx, "apply", projectFile); err != nil {
		return err
	}
	if _, _, err := f.command(ctx, "import", "contract", contractsFile, "--run-past"); err != nil {
		return err
	}
	return f.expectListed(ctx, f.n, "morrow.pending")
}

// contractsCSV has the peers' contracts in key order, due a millisecond apart from first.
func (p plan) contractsCSV(first time.Time) []byte {
	turns := make([]int, p.n)
	for turn, id := range p.ids() {
		turns[id-1] = turn
	}
	// Morrow's ids are text, so they are padded to sort as numbers.
	width := len(strconv.Itoa(p.n))
	csv := []byte("id,status,owner,amount,end_date,reminded,remind_at\n")
	for i, turn := range turns {
		id := i + 1
		end := time.Date(2027, time.February, 1+id%300, 0, 0, 0, 0, time.UTC)
		due := first.UTC().Truncate(time.Second).Add(time.Duration(turn) * time.Millisecond)
		csv = fmt.Appendf(csv, "%0*d,active,owner%d,%d.5,%s,false,%s\n",
			width, id, id%100, 1000+id%9000, end.Format(time.DateOnly), due.Format(time.RFC3339Nano))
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

// command runs morrow on the fixture's database.
func (f *fixture) command(ctx context.Context, args ...string) (output string, peakBytes int64, err error) {
	cmd := exec.CommandContext(ctx, f.morrow, append([]string{"--db", f.address}, args...)...)
	// The user's own settings could point it at a real server.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "MORROW_") })
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		return "", 0, err
	}
	peak := watchMemory(cmd.Process.Pid)
	err, peakBytes = cmd.Wait(), peak()
	if err != nil {
		return "", 0, fmt.Errorf("morrow %s: %w\n%s", args[0], err, &stderr)
	}
	return strings.TrimSpace(stdout.String()), peakBytes, nil
}
