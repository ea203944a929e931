package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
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
	var pattern, junit, schema string
	cmd := &cobra.Command{
		Use:   "test PATH...",
		Short: "Run a project's tests",
		Long: `Run the tests of each PATH, which is a project of its own. Each test has the real
engine, an empty database and a clock that it moves. That database is SQLite, or
with a postgres:// --db a throwaway schema there. MORROW_DB is never used.

With --schema, each test has a throwaway database with the application's own tables,
and the objects attach to those.`,
		Example: examplesOf(
			"morrow test myproject",
			"morrow test myproject --run 'end date'",
			"morrow test myproject --junit report.xml",
			"morrow test myproject --schema db/structure.sql --db postgres://localhost/postgres"),
		Args:        argsFromUse,
		Annotations: annotate(direct),
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			filter, err := regexp.Compile(pattern)
			if err != nil {
				return usageErrorf("--run: %w", err)
			}
			var on testDatabase
			// MORROW_DB is likely to name production.
			if cmd.Flags().Changed("db") {
				if err := node.CheckDB(a.db); err != nil {
					return usageError{err}
				}
				if store.IsPostgres(a.db) {
					on.server = a.db
				}
			}
			// A signal must leave the tests time to drop their databases.
			ctx, release := a.untilSignal(cmd.Context())
			defer release()
			if cmd.Flags().Changed("schema") {
				if on.template, err = loadSchema(ctx, on.server, schema); err != nil {
					return err
				}
				defer func() {
					if dropping := on.template.Close(); dropping != nil {
						err = dropping // Joined to errReported, it would not be printed.
					}
				}()
			}
			cases := on.loadTestCases(paths, filter)
			go on.runTestCases(ctx, cases)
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
	cmd.Flags().StringVar(&schema, "schema", "", "a `FILE` of SQL, such as a dump, that makes the application's tables")
	return cmd
}

// A testDatabase says what each test's own database is made on, and from.
type testDatabase struct {
	// server is "" for SQLite.
	server string
	// template is nil unless a schema was given.
	template *store.Template
}

func loadSchema(ctx context.Context, server, file string) (*store.Template, error) {
	script, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("--schema: %w", err)
	}
	template, err := store.NewTemplate(ctx, server, string(script))
	failed, ok := errors.AsType[*store.ScriptError](err)
	switch {
	case ok && server == "":
		return nil, fmt.Errorf("%s:%d: %w\nThis ran on SQLite. For a schema of PostgreSQL's, name a server with --db", file, failed.Line, failed.Err)
	case ok:
		return nil, fmt.Errorf("%s:%d: %w", file, failed.Line, failed.Err)
	case err != nil:
		return nil, fmt.Errorf("--schema %s: %w", file, err)
	default:
		return template, nil
	}
}

// load leaves the checking of a project to its tests if that takes the application's tables.
func (db testDatabase) load(path string) ([]*spec.Document, error) {
	if db.template == nil {
		documents, _, err := load(path)
		return documents, err
	}
	files, err := spec.ReadPath(path)
	if err != nil {
		return nil, err
	}
	return spec.Parse(files)
}

func (db testDatabase) loadTestCases(paths []string, filter *regexp.Regexp) (cases []*testCase) {
	for _, path := range paths {
		documents, err := db.load(path)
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

func (db testDatabase) runTestCases(ctx context.Context, cases []*testCase) {
	// On a server, each test has a pool of connections to itself.
	parallel := runtime.GOMAXPROCS(0)
	if db.server != "" {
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
			err := scenario.RunOn(ctx, t.documents, t.test, db.server, db.template, nil)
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
