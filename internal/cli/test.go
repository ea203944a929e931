package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/store"
)

// A trial is one test, or a project that did not load, which fails like one.
type trial struct {
	Name   string `json:"name"`
	File   string `json:"file"`
	Passed bool   `json:"passed"`
	Error  string `json:"error,omitempty"`

	documents []*spec.Document
	test      *spec.Document
	took      time.Duration
	done      chan struct{}
}

func (a *app) test() *cobra.Command {
	var pattern, junit string
	cmd := &cobra.Command{
		Use:   "test PATH...",
		Short: "Run a project's tests",
		Long: `Run the tests of each PATH, which is a project of its own. Each test has the real
engine, an empty database and a clock that it moves. That database is SQLite, or
with a postgres:// --db a throwaway schema there.`,
		Example: examplesOf("morrow test myproject", "morrow test myproject --run 'end date'", "morrow test myproject --junit report.xml"),
		Args:    asDeclared, Annotations: marked(direct),
		RunE: func(cmd *cobra.Command, paths []string) error {
			filter, err := regexp.Compile(pattern)
			if err != nil {
				return wrongCall("--run: %w", err)
			}
			if err := node.CheckDB(a.db); err != nil {
				return usageError{err}
			}
			// A signal must leave the tests time to drop their databases.
			ctx, release := a.untilSignal(cmd.Context())
			defer release()
			trials := trialsOf(paths, filter)
			go a.runTrials(ctx, trials)
			outcome := a.printTrials(ctx, trials)
			if junit != "" && ctx.Err() == nil {
				if err := writeJUnit(junit, trials); err != nil {
					return fmt.Errorf("--junit: %w", err)
				}
			}
			return outcome
		},
	}
	cmd.Flags().StringVar(&pattern, "run", "", "run only the tests whose names match this regular expression")
	cmd.Flags().StringVar(&junit, "junit", "", "also write the results to this file, as JUnit XML")
	return cmd
}

func trialsOf(paths []string, filter *regexp.Regexp) (trials []*trial) {
	for _, path := range paths {
		documents, _, err := load(path)
		if err != nil {
			trials = append(trials, &trial{Name: path + " does not load", File: path, Error: err.Error(), done: make(chan struct{})})
			continue
		}
		for _, test := range testsOf(documents) {
			if filter.MatchString(test.Name) {
				trials = append(trials, &trial{Name: test.Name, File: test.Pos.File, documents: documents, test: test, done: make(chan struct{})})
			}
		}
	}
	return trials
}

func (a *app) runTrials(ctx context.Context, trials []*trial) {
	// On a server, each test has a pool of connections to itself.
	url, most := "", runtime.GOMAXPROCS(0)
	if store.IsPostgres(a.db) {
		url, most = a.db, min(most, 4)
	}
	var group errgroup.Group
	group.SetLimit(most)
	for _, t := range trials {
		group.Go(func() error {
			defer close(t.done)
			if t.test == nil || ctx.Err() != nil {
				return nil
			}
			elapsed := clock.Stopwatch()
			err := scenario.Run(ctx, t.documents, t.test, url)
			t.took = elapsed()
			if t.Passed = err == nil; err != nil {
				t.Error = hidePasswords(err.Error())
			}
			return nil
		})
	}
}

// printTrials prints each trial as soon as it and those before it are done.
func (a *app) printTrials(ctx context.Context, trials []*trial) error {
	passed := 0
	for _, t := range trials {
		if <-t.done; t.Passed {
			passed++
		}
		if a.format == tableFormat && ctx.Err() == nil {
			fmt.Fprintln(a.stdout, printableLines(t.String()))
		}
	}
	if ctx.Err() != nil {
		return errors.New("the tests were interrupted")
	}
	if len(trials) == 0 {
		a.say("There is no test to run. A test is a document with \"kind: test\".")
	}
	summary := fmt.Sprintf("%d passed, %d failed", passed, len(trials)-passed)
	if err := report(a, summary+"\n", trials, "name", "file", "passed", "error"); err != nil {
		return err
	}
	if a.format != tableFormat {
		a.say("%s", summary)
	}
	if passed == 0 || passed < len(trials) {
		return errReported
	}
	return nil
}

func (t *trial) String() string {
	if t.Passed {
		return "ok    " + t.Name
	}
	const indent = "\n      "
	return "FAIL  " + t.Name + indent + strings.ReplaceAll(strings.TrimRight(t.Error, "\n"), "\n", indent)
}
