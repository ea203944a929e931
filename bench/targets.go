package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// A target is a row of the table of what Morrow aims for.
type target struct {
	name, work, goal string
	databases        []string
	measure          func(ctx context.Context, p plan, database string) (finding, error)
}

// A finding is what was measured, as a phrase, and whether that meets the goal.
type finding struct {
	figures string
	met     bool
}

var (
	onBoth     = []string{postgres, sqlite}
	onPostgres = onBoth[:1]
	onSQLite   = onBoth[1:]
)

var targets = []target{
	{
		name:      "burst",
		work:      "N due timers on attached tables",
		goal:      "2 × batched River, and half the floor",
		databases: onPostgres,
		measure:   versus(plan{job: attached}, peer{"river-batched", 2}, peer{"floor", 0.5}, peer{"river", 0}, peer{"river-tx", 0}),
	},
	{
		name:      "burst",
		work:      "N due timers on attached tables",
		goal:      "20 × River",
		databases: onSQLite,
		measure:   versus(plan{job: attached}, peer{"river", 20}, peer{"floor", 0}),
	},
	{
		name:      "shuffled",
		work:      "the same, due in random order",
		goal:      "half the floor",
		databases: onBoth,
		measure:   versus(plan{job: attached, shuffle: true}, peer{"floor", 0.5}),
	},
	{
		name:      "large",
		work:      "10 N due among 100 N pending",
		goal:      "75% of the small rate, in 150 MB",
		databases: onBoth,
		measure:   measureLarge,
	},
	{
		name:      "rich",
		work:      "a ref, children, a loop, a branch and an email",
		goal:      "2 × the best River",
		databases: onPostgres,
		measure:   versus(plan{job: rich}, peer{"river-batched", 2}, peer{"river", 2}),
	},
	{
		name:      "parents",
		work:      "each run updates one of 100 parents",
		goal:      "exactly-once River",
		databases: onPostgres,
		measure:   versus(plan{job: parents}, peer{"river-tx", 1}),
	},
	{
		name:      "lateness",
		work:      "1,000 timers a second among 10 N pending",
		goal:      "half River's p99; 1% of a core when idle",
		databases: onPostgres,
		measure:   measureLateness,
	},
	{
		name:      "prompt",
		work:      "from an application's commit to its run",
		goal:      "p99 under 100 ms",
		databases: onBoth,
		measure:   alone(measurePromptness),
	},
	{
		name:      "import",
		work:      "importing 10 N rows, with timers",
		goal:      "a third of the bulk load",
		databases: onBoth,
		measure:   alone(measureImport),
	},
	{
		name:      "api",
		work:      "writes through the API, from 32 clients",
		goal:      "half the driver's rate; 20,000 a second in bulk",
		databases: onBoth,
		measure:   alone(measureAPI),
	},
	{
		name:      "snapshot",
		work:      "a burst behind 6 N that a snapshot still sees",
		goal:      "half the usual rate",
		databases: onBoth,
		measure:   measureSnapshot,
	},
	{
		name:      "start",
		work:      "a test of a year; starting a command",
		goal:      "50 ms each",
		databases: onSQLite,
		measure:   alone(measureStart),
	},
	{
		name:      "start",
		work:      "a test of a year of daily firings",
		goal:      "50 ms",
		databases: onSQLite,
		measure:   alone(measureDailyYear),
	},
	{name: featuresStudy}, // It has a table of its own.
}

// chooseTargets takes "all" or a list of names.
func chooseTargets(list string) (chosen []target, err error) {
	var names []string
	for _, t := range targets {
		names = append(names, t.name)
		if list == "all" || slices.Contains(strings.Split(list, ","), t.name) {
			chosen = append(chosen, t)
		}
	}
	for name := range strings.SplitSeq(list, ",") {
		if name != "all" && !slices.Contains(names, name) {
			return nil, fmt.Errorf("choose all, or from %s", strings.Join(slices.Compact(names), ", "))
		}
	}
	return chosen, nil
}

// runTargets prints a Markdown table, a row at a time, since the whole takes long.
func (p plan) runTargets(ctx context.Context, chosen []contender, w io.Writer) error {
	fmt.Fprintf(w, "N is %d, on %s\n\n| Work | Database | Target | Measured | Met |\n|---|---|---|---|---|\n", p.n, machine())
	for _, t := range p.targets {
		for _, database := range t.databases {
			if !slices.ContainsFunc(chosen, func(c contender) bool { return c.database == database && c.name == morrow }) {
				continue
			}
			found, err := t.measure(ctx, p, database)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", t.name, database, err)
			}
			met := "no"
			if found.met {
				met = "yes"
			}
			fmt.Fprintf(w, "| %s | %s | %s | %s | %s |\n", t.work, database, t.goal, found.figures, met)
		}
	}
	if !slices.ContainsFunc(p.targets, func(t target) bool { return t.name == featuresStudy }) {
		return nil
	}
	fmt.Fprintln(w)
	p.n /= 10
	return p.runFeatures(ctx, chosen, w)
}

func contenderOn(database, name string) contender {
	return contenders[slices.IndexFunc(contenders, func(c contender) bool { return c.database == database && c.name == name })]
}

// alone measures Morrow on one fixture.
func alone(measure func(context.Context, *fixture) (finding, error)) func(context.Context, plan, string) (finding, error) {
	return func(ctx context.Context, p plan, database string) (found finding, err error) {
		_, err = p.measure(ctx, contender{database: database, tuning: poolTuning{size: apiClients}, run: func(ctx context.Context, f *fixture) (_ result, err error) {
			found, err = measure(ctx, f)
			return result{}, err
		}})
		return found, err
	}
}

// A peer is a contender, and how many times its rate Morrow aims for.
type peer struct {
	name  string
	times float64
}

// versus compares Morrow with peers on the job and order of a shape.
func versus(shape plan, peers ...peer) func(context.Context, plan, string) (finding, error) {
	return func(ctx context.Context, p plan, database string) (finding, error) {
		p.job, p.shuffle = shape.job, shape.shuffle
		chosen := []contender{contenderOn(database, morrow)}
		for _, other := range peers {
			chosen = append(chosen, contenderOn(database, other.name))
		}
		rows, err := p.measureAll(ctx, chosen, io.Discard)
		if err != nil {
			return finding{}, err
		}
		found := finding{fmt.Sprintf("%.0f a second in %s", p.rate(rows[0]), rows[0].peakMemory()), true}
		for i, other := range peers {
			ratio := p.rate(rows[0]) / p.rate(rows[i+1])
			found.figures += fmt.Sprintf("; %.2f × %s (%.0f)", ratio, other.name, p.rate(rows[i+1]))
			found.met = found.met && ratio >= other.times
		}
		return found, nil
	}
}

func (p plan) rate(r row) float64 { return float64(p.n) / r.medianSeconds() }

// versusUsual compares a burst that run makes harder with the plain one, and returns its share of that rate.
func (p plan) versusUsual(ctx context.Context, harder plan, c contender) (figures string, share float64, r result, err error) {
	p.job, harder.job = attached, attached
	usual, err := p.measureAll(ctx, []contender{contenderOn(c.database, morrow)}, io.Discard)
	if err == nil {
		r, err = harder.measure(ctx, c)
	}
	if err != nil {
		return "", 0, r, err
	}
	hard := row{results: []result{r}}
	share = harder.rate(hard) / p.rate(usual[0])
	return fmt.Sprintf("%.0f a second in %s; %.0f%% of %.0f", harder.rate(hard), hard.peakMemory(), 100*share, p.rate(usual[0])), share, r, nil
}

func measureLarge(ctx context.Context, p plan, database string) (finding, error) {
	large := p
	large.n, large.later = 10*p.n, 90*p.n
	figures, share, r, err := p.versusUsual(ctx, large, contenderOn(database, morrow))
	return finding{figures, share >= 0.75 && r.peakBytes < 150e6}, err
}

// What a snapshot costs is the dead rows that it keeps, so this makes as many as
// ten minutes of 1,000 timers a second would, without waiting that long.
func measureSnapshot(ctx context.Context, p plan, database string) (finding, error) {
	behind := p
	behind.later = 6 * p.n
	figures, share, _, err := p.versusUsual(ctx, behind, contender{database: database, run: burstBehindSnapshot})
	return finding{figures, share >= 0.5}, err
}

func percentile(sorted []time.Duration, percent int) time.Duration {
	return sorted[(len(sorted)*percent-1)/100].Round(100 * time.Microsecond)
}
