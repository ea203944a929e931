package main

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

//go:embed project
var project embed.FS

// These name the jobs, and the files of their flows.
const (
	timers   = "timers"
	attached = "attached"
	waits    = "waits"
	events   = "events"
	firing   = "firing"
)

// A job is one way to bring Morrow to each contract.
type job struct {
	about string
	// view has a row for each contract that is still to do.
	view string
	// prepare returns the commands that are to be timed.
	prepare func(*fixture, context.Context) ([][]string, error)
}

const pendingView, waitsView = "morrow.pending", "morrow.waits"

var jobs = map[string]job{
	timers:   {about: "timers due", view: pendingView, prepare: (*fixture).armTimers},
	attached: {about: "timers due on attached tables", view: pendingView, prepare: (*fixture).armAttached},
	rich:     {about: "timers due for a richer flow", view: pendingView, prepare: (*fixture).armAttached},
	parents:  {about: "timers due that share 100 parents", view: pendingView, prepare: (*fixture).armAttached},
	waits:    {about: "runs resumed by time", view: waitsView, prepare: (*fixture).armWaits},
	events:   {about: "runs resumed by events", view: waitsView, prepare: (*fixture).armEvents},
	firing:   {about: "runs of one firing", view: pendingView, prepare: (*fixture).armFiring},
}

var work = []string{"work", "--until-idle"}

func yesterday() time.Time { return time.Now().AddDate(0, 0, -1) }

func nextYear() time.Time { return time.Now().AddDate(1, 0, 0) }

func (f *fixture) armTimers(ctx context.Context) ([][]string, error) {
	if err := f.deploy(ctx, timers, yesterday()); err != nil {
		return nil, err
	}
	return [][]string{work}, f.expectListed(ctx, f.n, pendingView)
}

func (f *fixture) armFiring(ctx context.Context) ([][]string, error) {
	return [][]string{{"fire", "renewal"}, work}, f.deploy(ctx, firing, yesterday())
}

// armWaits moves the dates, since it cannot move the clock.
func (f *fixture) armWaits(ctx context.Context) ([][]string, error) {
	if err := f.pause(ctx, waits); err != nil {
		return nil, err
	}
	if err := f.importContracts(ctx, yesterday()); err != nil {
		return nil, err
	}
	return [][]string{work}, f.expectListed(ctx, f.n, waitsView)
}

func (f *fixture) armEvents(ctx context.Context) ([][]string, error) {
	if err := f.pause(ctx, events); err != nil {
		return nil, err
	}
	var lines []byte
	for _, id := range f.ids() {
		lines = append(append(lines, f.dueEvent(id)...), '\n')
	}
	file, err := f.write("events.jsonl", lines)
	return [][]string{{"publish", "due", "--file", file}, work}, err
}

func (p plan) dueEvent(id int64) string {
	return fmt.Sprintf(`{"$id":"due-%s","contract":%[1]q}`, p.contractID(id))
}

// pause leaves a run paused for every contract.
func (f *fixture) pause(ctx context.Context, job string) error {
	if err := f.deploy(ctx, job, nextYear()); err != nil {
		return err
	}
	if _, _, err := f.command(ctx, work...); err != nil {
		return err
	}
	return f.expectListed(ctx, f.n, waitsView)
}

// deploy applies a job's flow, and imports contracts that are to be reminded from a time on.
func (f *fixture) deploy(ctx context.Context, job string, first time.Time) error {
	if err := f.apply(ctx, job); err != nil {
		return err
	}
	return f.importContracts(ctx, first)
}

// apply deploys a job's flow, on tables of Morrow's own.
func (f *fixture) apply(ctx context.Context, job string) error {
	text, err := readProject("objects", job)
	if err != nil {
		return err
	}
	return f.applyText(ctx, text)
}

func (f *fixture) applyText(ctx context.Context, text []byte, flags ...string) error {
	file, err := f.write("project.yaml", text)
	if err == nil {
		_, _, err = f.command(ctx, append([]string{"apply", file}, flags...)...)
	}
	return err
}

// readProject joins files of the project's folder.
func readProject(names ...string) ([]byte, error) {
	texts := make([][]byte, len(names))
	for i, name := range names {
		var err error
		if texts[i], err = project.ReadFile("project/" + name + ".yaml"); err != nil {
			return nil, err
		}
	}
	return bytes.Join(texts, []byte("---\n")), nil
}

func (f *fixture) importContracts(ctx context.Context, first time.Time) error {
	file, err := f.write("contracts.csv", f.contractsCSV(first))
	if err == nil {
		_, _, err = f.command(ctx, "import", "contract", file, "--run-past")
	}
	return err
}

// write makes a file that lasts as long as the fixture.
func (f *fixture) write(name string, content []byte) (path string, err error) {
	dir, err := os.MkdirTemp("", "morrow-bench-")
	if err != nil {
		return "", err
	}
	f.cleanups = append(f.cleanups, func() error { return os.RemoveAll(dir) })
	path = filepath.Join(dir, name)
	return path, os.WriteFile(path, content, 0o600)
}
