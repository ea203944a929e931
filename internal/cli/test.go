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

// A testCase is one test and its result. A project that does not load counts as one failed test.
type testCase struct {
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
		Example:     examplesOf("morrow test myproject", "morrow test myproject --run 'end date'", "morrow test myproject --junit report.xml"),
		Args:        argsFromUse,
		Annotations: annotate(direct),
		RunE: func(cmd *cobra.Command, paths []string) error {
			filter, err := regexp.Compile(pattern)
			if err != nil {
				return usageErrorf("--run: %w", err)
			}
			if err := node.CheckDB(a.db); err != nil {
				return usageError{err}
			}
			// A signal must leave the tests time to drop their databases.
			ctx, release := a.untilSignal(cmd.Context())
			defer release()
			cases := loadTestCases(paths, filter)
			go a.runTestCases(ctx, cases)
			outcome := a.printTestCases(ctx, cases)
			if junit != "" && ctx.Err() == nil {
				if err := writeJUnit(junit, cases); err != nil {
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

func loadTestCases(paths []string, filter *regexp.Regexp) (cases []*testCase) {
	for _, path := range paths {
		documents, _, err := load(path)
		if err != nil {
			cases = append(cases, &testCase{Name: path + " does not load", File: path, Error: err.Error(), done: make(chan struct{})})
			continue
		}
		for _, test := range testsOf(documents) {
			if filter.MatchString(test.Name) {
				cases = append(cases, &testCase{Name: test.Name, File: test.Pos.File, documents: documents, test: test, done: make(chan struct{})})
			}
		}
	}
	return cases
}

func (a *app) runTestCases(ctx context.Context, cases []*testCase) {
	// On a server, each test has a pool of connections to itself.
	url := ""
	parallel := runtime.GOMAXPROCS(0)
	if store.IsPostgres(a.db) {
		url = a.db
		parallel = min(parallel, 4)
	}
	var group errgroup.Group
	group.SetLimit(parallel)
	for _, t := range cases {
		group.Go(func() error {
			defer close(t.done)
			if t.test == nil || ctx.Err() != nil {
				return nil
			}
			elapsed := clock.Stopwatch()
			err := scenario.Run(ctx, t.documents, t.test, url)
			t.took = elapsed()
			t.Passed = err == nil
			if err != nil {
				t.Error = hidePasswords(err.Error())
			}
			return nil
		})
	}
}

// printTestCases prints each result as soon as its test and all earlier tests are done.
func (a *app) printTestCases(ctx context.Context, cases []*testCase) error {
	passed := 0
	for _, t := range cases {
		<-t.done
		if t.Passed {
			passed++
		}
		if a.format == tableFormat && ctx.Err() == nil {
			fmt.Fprintln(a.stdout, printableLines(t.String()))
		}
	}
	if ctx.Err() != nil {
		return errors.New("the tests were interrupted")
	}
	if len(cases) == 0 {
		a.say("There is no test to run. A test is a document with \"kind: test\".")
	}
	summary := fmt.Sprintf("%d passed, %d failed", passed, len(cases)-passed)
	if err := report(a, summary+"\n", cases, "name", "file", "passed", "error"); err != nil {
		return err
	}
	if a.format != tableFormat {
		a.say("%s", summary)
	}
	if passed == 0 || passed < len(cases) {
		return errReported
	}
	return nil
}

func (t *testCase) String() string {
	if t.Passed {
		return "ok    " + t.Name
	}
	const indent = "\n      "
	return "FAIL  " + t.Name + indent + strings.ReplaceAll(strings.TrimRight(t.Error, "\n"), "\n", indent)
}
