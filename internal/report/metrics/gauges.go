package metrics

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/report/monitor"
	"github.com/morrow-engine/morrow/internal/store"
)

// readTime is short enough to answer a scrape before it gives up, and fresh is how long the totals are reused.
const readTime, fresh = 5 * time.Second, 5 * time.Second

// A gauge is a metric that is read from the database. Parts with the same labels add up, unless it takes the most.
type gauge struct {
	name, help, label string
	most              bool
}

var (
	backlog        = gauge{"morrow_backlog_runs", "Work that is due and has not run, leaving out paused flows.", "flow", false}
	backlogAge     = gauge{"morrow_backlog_seconds", "How long the first of that work has waited.", "flow", true}
	changes        = gauge{"morrow_unmatched_changes", "Changes that are logged and not yet matched.", "object", false}
	captureLag     = gauge{"morrow_capture_lag_seconds", "How long the first of those changes has waited.", "object", true}
	quotaUse       = gauge{"morrow_quota_used_ratio", "The share of a quota that is used.", "quota", true}
	openAlerts     = gauge{"morrow_open_alerts", "Alerts that are not resolved.", "kind", false}
	troubledRuns   = gauge{"morrow_troubled_runs", "Runs that are failed or retrying.", "status", false}
	erroredFirings = gauge{"morrow_errored_firings", "Firings that errored in the last 7 days.", "", false}
	emails         = gauge{"morrow_undelivered_emails", "Emails that are unsent, or failed in the last 7 days.", "status", false}
	suspended      = gauge{"morrow_suspended_flows", "Flows that need something that an attached table has lost.", "", false}
)

// gauges are one reading.
type gauges struct {
	*prometheus.Registry
	vectors map[gauge]*prometheus.GaugeVec
	values  map[prometheus.Gauge]float64
}

// read reads some environments, or with nil the totals of all.
func (m *Metrics) read(ctx context.Context, envs []string) *gauges {
	ctx, cancel := context.WithTimeout(ctx, readTime)
	defer cancel()
	g := &gauges{prometheus.NewRegistry(), map[gauge]*prometheus.GaugeVec{}, map[prometheus.Gauge]float64{}}
	named := envs != nil
	err := m.catalog.Store.Transact(ctx, store.Read, "", func(tx *store.Tx) (err error) {
		if !named {
			envs, err = tx.Environments()
		}
		return err
	})
	for i := 0; i < len(envs) && err == nil; i++ {
		err = m.catalog.Transact(ctx, store.Read, envs[i], func(tx *store.Tx, deployed *catalog.Deployed) error {
			v, err := monitor.ReadVitals(tx, deployed)
			if err == nil {
				g.addVitals(v, deployed, named)
			}
			return err
		})
	}
	up := promauto.With(g).NewGauge(prometheus.GaugeOpts{Name: "morrow_database_up", Help: "Whether the gauges could be read from the database."})
	if err == nil {
		up.Set(1)
	}
	return g
}

func (g *gauges) addVitals(v monitor.Vitals, deployed *catalog.Deployed, named bool) {
	name := func(s string) string {
		if named {
			return s
		}
		return ""
	}
	add := func(of gauge, label string, n float64) { g.add(of, name(deployed.Env), label, n) }
	// With nothing waiting a series is 0, and not missing.
	for flow := range deployed.Flows {
		add(backlog, name(flow), 0)
		add(backlogAge, name(flow), 0)
	}
	for object := range deployed.Objects {
		add(changes, name(object), 0)
		add(captureLag, name(object), 0)
	}
	for _, b := range v.Backlog {
		if b.Held != "paused" {
			add(backlog, name(b.Flow), float64(b.Due))
			add(backlogAge, name(b.Flow), b.Seconds)
		}
	}
	for _, c := range v.Capture {
		add(changes, name(c.Object), float64(c.Changes))
		add(captureLag, name(c.Object), c.Seconds)
	}
	for _, q := range v.Quotas {
		// A flow's own rate is there to be reached.
		if q.Flow == "" {
			add(quotaUse, q.Name, float64(q.Used)/float64(q.Limit))
		}
	}
	a := v.Attention
	for _, alert := range a.Alerts {
		add(openAlerts, alert.Kind, 1)
	}
	add(troubledRuns, "failed", float64(a.FailedRuns))
	add(troubledRuns, "retrying", float64(a.RetryingRuns))
	add(erroredFirings, "", float64(a.ErroredFirings))
	add(emails, "unsent", float64(a.UnsentEmails))
	add(emails, "failed", float64(a.FailedEmails))
	add(suspended, "", float64(len(a.SuspendedFlows)))
}

func (g *gauges) add(of gauge, env, label string, n float64) {
	names := strings.Fields("env " + of.label)
	if g.vectors[of] == nil {
		g.vectors[of] = promauto.With(g).NewGaugeVec(prometheus.GaugeOpts{Name: of.name, Help: of.help}, names)
	}
	series := g.vectors[of].WithLabelValues([]string{env, label}[:len(names)]...)
	if of.most {
		g.values[series] = max(g.values[series], n)
	} else {
		g.values[series] += n
	}
	series.Set(g.values[series])
}

// A recent is a reading that callers share while it is fresh.
type recent struct {
	mu     sync.Mutex
	gauges *gauges
	age    func() time.Duration
}

func (r *recent) get(read func() *gauges) *gauges {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gauges == nil || r.age() > fresh {
		r.gauges = read()
		r.age = clock.Stopwatch()
	}
	return r.gauges
}
