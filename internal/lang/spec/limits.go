package spec

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// Limits bound what an environment's flows may use. A quota of 0 is none.
type Limits struct {
	// These are for each batch.
	Queries, Writes, RowsRead, RowsWritten int
	// Memory is in bytes, for the records that a batch gets and for the variables of a run.
	Memory int
	// CPU is for each run, in seconds, and StateSize for each paused one, in bytes.
	CPU, StateSize                            int
	DailyRuns, HourlyResumes, ActiveSchedules int
}

const (
	megabyte      = 1 << 20
	defaultMemory = 128 * megabyte
)

var (
	defaultLimits = Limits{
		Queries: 10_000, Writes: 10_000, RowsRead: 1_000_000, RowsWritten: 1_000_000, Memory: defaultMemory, CPU: 10, StateSize: megabyte,
	}

	limitsForm = form{what: "the limits", optional: []string{
		"preset", "licenses", "queries", "writes", "rows_read", "rows_written", "memory", "cpu", "state_size",
		"daily_runs", "hourly_resumes", "active_schedules",
	}}
	presets = []string{"salesforce"}
)

func salesforce(licenses int) Limits {
	return Limits{
		Queries: 200, Writes: 150, RowsRead: 50_000, RowsWritten: 10_000, Memory: defaultMemory, CPU: 60, StateSize: megabyte,
		DailyRuns: max(250_000, 200*licenses), HourlyResumes: 1000, ActiveSchedules: 100,
	}
}

func (r *reader) limits(n *node) Limits {
	l := defaultLimits
	m := r.mapping(n, limitsForm)
	licenses := r.integer(m["licenses"], 1, 10_000_000, 0)
	if r.oneOf(m["preset"], "preset", presets) != "" {
		l = salesforce(licenses)
	} else if m.has("licenses") {
		r.problem(m["licenses"].pos, "licenses goes with preset: salesforce")
	}
	for key, limit := range map[string]*int{
		"queries": &l.Queries, "writes": &l.Writes, "rows_read": &l.RowsRead, "rows_written": &l.RowsWritten,
		"daily_runs": &l.DailyRuns, "hourly_resumes": &l.HourlyResumes, "active_schedules": &l.ActiveSchedules,
	} {
		*limit = r.integer(m[key], 1, math.MaxInt32-1, *limit)
	}
	if seconds, ok := parsed(r, m["cpu"], "a span, such as 10 seconds", parseCPU); ok {
		l.CPU = seconds
	}
	if bytes, ok := parsed(r, m["state_size"], "a size, such as 1 MB", sizeUpTo(16)); ok {
		l.StateSize = bytes
	}
	if bytes, ok := parsed(r, m["memory"], "a size, such as 256 MB", sizeUpTo(2000)); ok {
		l.Memory = bytes
	}
	return l
}

func parseCPU(s string) (int, error) {
	const most = 120
	span, err := calendar.ParseSpan(s)
	if seconds, bare := strconv.ParseInt(s, 10, 64); bare == nil {
		span = calendar.Span{N: seconds, Unit: calendar.Second}
		err = nil
	}
	if span.Unit == calendar.Minute && span.N <= most {
		span = calendar.Span{N: 60 * span.N, Unit: calendar.Second}
	}
	if err != nil || span.Unit != calendar.Second || span.N < 1 || span.N > most {
		return 0, fmt.Errorf("cpu is from 1 to %d seconds", most)
	}
	return int(span.N), nil
}

var sizeUnits = map[string]int{"": 1, "b": 1, "bytes": 1, "kb": 1 << 10, "kib": 1 << 10, "mb": megabyte, "mib": megabyte}

// sizeUpTo returns the parser of a size that is at most some megabytes.
func sizeUpTo(megabytes int) func(string) (int, error) {
	return func(s string) (int, error) {
		digits := strings.TrimRight(s, "KMBIYTESkmbiytes ")
		unit := sizeUnits[strings.ToLower(strings.TrimSpace(s[len(digits):]))]
		n, err := strconv.Atoi(digits)
		if err != nil || unit == 0 || n < 1 || n > megabytes*megabyte/unit {
			return 0, fmt.Errorf("write a whole number of bytes, kB or MB, up to %d MB", megabytes)
		}
		return n * unit, nil
	}
}

// A Rate holds a flow to N starts in any Period. The zero Rate is none.
type Rate struct {
	N      int
	Period calendar.Span
}

func parseRate(s string) (rate Rate, err error) {
	count, period, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(s), "/", " per "), " per ")
	if rate.Period, err = calendar.ParseSpan(period); err != nil {
		rate.Period, err = calendar.ParseSpan("1 " + period)
	}
	rate.N, _ = strconv.Atoi(strings.TrimSpace(count))
	if err != nil || rate.N < 1 || rate.Period.N < 1 || rate.Period.Unit.Business() {
		return Rate{}, fmt.Errorf("%q is not a rate, such as 100 per minute or 5 per 10 seconds", s)
	}
	return rate, nil
}
