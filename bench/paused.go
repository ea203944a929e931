package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// maxProbes leaves ten delays beyond the 99th percentile.
const maxProbes = 1000

func parseSizes(list string) (sizes []int, err error) {
	for word := range strings.SplitSeq(list, ",") {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 {
			return nil, errors.New("each number must be at least 1")
		}
		sizes = append(sizes, n)
	}
	return sizes, nil
}

// runPaused measures Morrow on each chosen database, with each number of paused runs.
func (p plan) runPaused(ctx context.Context, chosen []contender, w, progress io.Writer) error {
	if p.morrow == "" {
		return errors.New("-paused measures only morrow, which -only leaves out")
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "From one event to the end of its run, on %s\n\ndatabase\tpaused runs\tmedian\tp99\tpeak memory\n", machine())
	for _, c := range chosen {
		if c.name != morrow {
			continue
		}
		c.run = probePaused
		p.shuffle = true
		for _, n := range p.paused {
			p.n = n
			r, err := p.measure(ctx, c)
			if err != nil {
				return fmt.Errorf("%d paused runs on %s: %w", p.n, c.database, err)
			}
			fmt.Fprintf(progress, "%d runs on %s: paused in %.2f s\n", p.n, c.database, r.elapsed.Seconds())
			milliseconds := func(percent int) float64 { return percentile(r.delays, percent).Seconds() * 1000 }
			fmt.Fprintf(table, "%s\t%11d\t%.1f ms\t%.1f ms\t%11s\n", c.database, p.n, milliseconds(50), milliseconds(99), row{results: []result{r}}.peakMemory())
		}
	}
	return table.Flush()
}

// probePaused has a server pause a run for every contract, which is the result's
// elapsed time, and then resumes some of them one by one.
func probePaused(ctx context.Context, f *fixture) (result, error) {
	if err := f.deploy(ctx, events, yesterday()); err != nil {
		return result{}, err
	}
	s, err := f.serve(ctx)
	if err != nil {
		return result{}, err
	}
	start := time.Now()
	// Counting takes longer with more runs, and must not compete with pausing them.
	pause := time.Duration(f.n) * 5 * time.Microsecond
	if err := s.poll(ctx, "count/"+waitsView, pause, func(a answer) bool { return a.Count == f.n }); err != nil {
		return result{}, err
	}
	// This returns once the last of the new arms has been checked against earlier events.
	if _, _, err := f.command(ctx, work...); err != nil {
		return result{}, err
	}
	r := result{elapsed: time.Since(start)}
	if err := f.flushAndAnalyze(ctx); err != nil {
		return r, err
	}
	for _, id := range f.ids()[:min(maxProbes, (f.n+1)/2)] {
		delay, err := f.probe(ctx, s, id)
		if err != nil {
			return r, err
		}
		r.delays = append(r.delays, delay)
	}
	slices.Sort(r.delays)
	r.peakBytes = s.peakBytes()
	if err := f.expectListed(ctx, f.n-len(r.delays), waitsView); err != nil {
		return r, err
	}
	return r, f.verifyMorrow(ctx, len(r.delays))
}

// probe returns how long a contract's run takes to complete, from when its event is sent.
func (f *fixture) probe(ctx context.Context, s *server, id int64) (time.Duration, error) {
	where := fmt.Sprintf(`row.record == %q and row.status == "waiting"`, f.contractID(id))
	found, err := s.call(ctx, http.MethodGet, "records/morrow.runs?where="+url.QueryEscape(where), "")
	if err != nil || len(found.Records) != 1 {
		return 0, errors.Join(fmt.Errorf("%d runs meet %s", len(found.Records), where), err)
	}
	start := time.Now()
	if _, err := s.call(ctx, http.MethodPost, "events/due", f.dueEvent(id)); err != nil {
		return 0, err
	}
	// The API's own wait looks ever less often, which would round the delay up.
	err = s.poll(ctx, "runs/"+found.Records[0].ID, 500*time.Microsecond, func(a answer) bool { return a.Status != "waiting" })
	return time.Since(start), err
}
