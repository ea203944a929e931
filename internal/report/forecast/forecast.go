// Package forecast says what the coming days hold if no record changes.
//
// It runs the work that is pending, and the schedules' firings, through a model
// of the lanes and their quotas, asking the engine's own evaluator and timelines
// about each. It runs no steps, so it does not know what a run goes on to cause.
// It reads one snapshot, changes nothing, and takes no more memory for a million
// timers than for ten thousand.
package forecast

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/store"
)

// The lengths that a period can have.
const (
	Day  = "day"
	Hour = "hour"
)

var maxDays = map[string]int{Day: 366, Hour: 31}

// A Request says what to forecast.
type Request struct {
	Env string
	// Days counts from today, and By is Day or Hour.
	Days int
	By   string
	// Zone is "" for that of the settings, and Flow for all.
	Zone, Flow string
}

// A Forecast is the runs to come.
type Forecast struct {
	From     time.Time    `json:"from" doc:"Now. Overdue work counts at this time."`
	Until    time.Time    `json:"until" doc:"Where it ends, which is left out."`
	CutShort bool         `json:"cut_short" doc:"Set if it ends early, because very short repeats or rates would take too long to follow."`
	Zone     string       `json:"zone"`
	By       string       `json:"by" enum:"day,hour"`
	Periods  []time.Time  `json:"periods" nullable:"false" doc:"The start of every period."`
	Flows    []FlowTotal  `json:"flows" nullable:"false" doc:"Each flow that has anything to come, by name."`
	Rows     []FlowPeriod `json:"rows" nullable:"false" doc:"Each period and flow that has anything, in that order."`
}

// Figures count what becomes of a flow's work.
type Figures struct {
	Runs      int      `json:"runs" doc:"The sum of the next four, counted when they run."`
	Timers    int      `json:"timers" doc:"Paths with their repeats, later starts, and runs that are queued."`
	Retries   int      `json:"retries"`
	Resumes   int      `json:"resumes" doc:"Paused runs whose wait ends at a time."`
	Scheduled int      `json:"scheduled" doc:"Runs that firings start."`
	PutOff    int      `json:"put_off" doc:"Runs that a limit makes late, counted when they were due."`
	Skipped   int      `json:"skipped" doc:"Runs that a firing leaves out because of a limit."`
	Limits    []string `json:"limits" nullable:"false" enum:"daily_runs,hourly_resumes,rate,within,max_records" doc:"The limits that do so."`
}

// A FlowPeriod is one flow's figures for one period.
type FlowPeriod struct {
	Start time.Time `json:"start"`
	Flow  string    `json:"flow"`
	Figures
}

// A FlowTotal is one flow's figures for all the periods.
type FlowTotal struct {
	Flow string `json:"flow"`
	Figures
	Held      int  `json:"held" doc:"Work that comes due, and waits because the flow is paused or suspended."`
	Estimated bool `json:"estimated" doc:"Set if repeats or limits were worked out for groups of timers, and not for each, or if a schedule's present matches stand for those of later days."`
}

// Make returns the forecast for an environment.
func Make(ctx context.Context, c *catalog.Catalog, r Request) (f *Forecast, err error) {
	if most, known := maxDays[r.By]; !known {
		return nil, store.Rejectedf("a forecast goes by day or by hour, not by %q", r.By)
	} else if r.Days < 1 || r.Days > most {
		return nil, store.Rejectedf("a forecast by %s covers 1 to %d days, not %d", r.By, most, r.Days)
	}
	err = c.Transact(ctx, store.Read, r.Env, func(tx *store.Tx, deployed *catalog.Deployed) (err error) {
		zone := deployed.Settings.Zone
		if r.Zone != "" {
			if zone, err = calendar.LoadZone(r.Zone); err != nil {
				return store.Rejectedf("%w", err)
			}
		}
		if r.Flow != "" && deployed.Flows[r.Flow] == nil {
			return deployed.NoSuchFlow(r.Flow)
		}
		// The other flows are simulated too, since they share the quotas.
		m := newModel(tx, deployed, newCollector(tx.Now, r.Days, r.By, zone))
		if err := m.addWork(); err != nil {
			return err
		}
		if err := m.addSchedules(); err != nil {
			return err
		}
		if err := m.simulate(ctx); err != nil {
			return err
		}
		f = m.collector.forecast(r.Flow)
		return nil
	})
	return f, err
}

func (f *Figures) add(more Figures) {
	f.Timers += more.Timers
	f.Retries += more.Retries
	f.Resumes += more.Resumes
	f.Scheduled += more.Scheduled
	f.Runs = f.Timers + f.Retries + f.Resumes + f.Scheduled
	f.PutOff += more.PutOff
	f.Skipped += more.Skipped
	for _, limit := range more.Limits {
		if i, found := slices.BinarySearchFunc(f.Limits, limit, cmp.Compare); !found {
			f.Limits = slices.Insert(f.Limits, i, limit)
		}
	}
}
