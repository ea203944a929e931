package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"text/tabwriter"
)

// A row is a contender with its runs.
type row struct {
	contender
	results []result
}

func (r row) medianSeconds() float64 {
	seconds := make([]float64, len(r.results))
	for i, result := range r.results {
		seconds[i] = result.elapsed.Seconds()
	}
	slices.Sort(seconds)
	return (seconds[(len(seconds)-1)/2] + seconds[len(seconds)/2]) / 2
}

func (r row) peakMemory() string {
	var peak int64
	for _, result := range r.results {
		peak = max(peak, result.peakBytes)
	}
	if peak == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f MB", float64(peak)/1e6)
}

func machine() string {
	return fmt.Sprintf("%d cores (%s/%s)", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
}

func report(w io.Writer, p plan, rows []row) error {
	order := "key"
	if p.shuffle {
		order = "random"
	}
	fmt.Fprintf(w, "%d %s in %s order, median of %d, on %s\n\n", p.n, jobs[p.job].about, order, p.runs, machine())
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "database\tcontender\t  jobs/s\tMorrow ÷ this\tpeak memory\thow")
	for _, r := range rows {
		ratio := "-"
		if i := slices.IndexFunc(rows, func(m row) bool { return m.name == morrow && m.database == r.database }); i >= 0 {
			ratio = fmt.Sprintf("%.2f", r.medianSeconds()/rows[i].medianSeconds())
		}
		fmt.Fprintf(table, "%s\t%s\t%8.0f\t%13s\t%11s\t%s\n",
			r.database, r.name, float64(p.n)/r.medianSeconds(), ratio, r.peakMemory(), r.about)
	}
	return table.Flush()
}
