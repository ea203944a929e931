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

const (
	// readTimeout is short enough to answer a scrape before it gives up.
	readTimeout = 5 * time.Second
	// cacheFor is how long a reading of the totals is reused.
	cacheFor = 5 * time.Second
)

// A gauge is a metric that is read from the database.
type gauge struct {
	name, help string
	// label is the name of its label other than env, or "".
	label string
	// takeMax has values with the same labels give their maximum, and not their sum.
	takeMax bool
}

var (
	backlog = gauge{
		name:  "morrow_backlog_runs",
		help:  "Work that is due and has not run, leaving out paused flows.",
		label: "flow",
	}
	backlogAge = gauge{
		name:    "morrow_backlog_seconds",
		help:    "How long the first of that work has waited.",
		label:   "flow",
		takeMax: true,
	}
	changes = gauge{
		name:  "morrow_unmatched_changes",
		help:  "Changes that are logged and not yet matched.",
		label: "object",
	}
	captureLag = gauge{
		name:    "morrow_capture_lag_seconds",
		help:    "How long the first of those changes has waited.",
		label:   "object",
		takeMax: true,
	}
	quotaUse = gauge{
		name:    "morrow_quota_used_ratio",
		help:    "The share of a quota that is used.",
		label:   "quota",
		takeMax: true,
	}
	openAlerts = gauge{
		name:  "morrow_open_alerts",
		help:  "Alerts that are not resolved.",
		label: "kind",
	}
	troubledRuns = gauge{
		name:  "morrow_troubled_runs",
		help:  "Runs that are failed or retrying.",
		label: "status",
	}
	erroredFirings = gauge{
		name: "morrow_errored_firings",
		help: "Firings that errored in the last 7 days.",
	}
	emails = gauge{
		name:  "morrow_undelivered_emails",
		help:  "Emails that are unsent, or failed in the last 7 days.",
		label: "status",
	}
	sendingHeld = gauge{
		name: "morrow_sending_held",
		help: "Whether emails and calls are held, because sending is off or the database is a copy.",
	}
	suspended = gauge{
		name: "morrow_suspended_flows",
		help: "Flows that need something that an attached table has lost.",
	}
)

// gauges are one reading.
type gauges struct {
	*prometheus.Registry
	vectors map[gauge]*prometheus.GaugeVec
	values  map[prometheus.Gauge]float64
}

// read reads some environments, or with nil the totals of all.
func (m *Metrics) read(ctx context.Context, envs []string) *gauges {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	g := &gauges{
		Registry: prometheus.NewRegistry(),
		vectors:  map[gauge]*prometheus.GaugeVec{},
		values:   map[prometheus.Gauge]float64{},
	}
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

// addVitals adds one environment's values. Unless named is set, the names of environments, flows
// and objects are left out of the labels.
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
		if b.Held != "paused" && b.Held != "braked" {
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
	add(sendingHeld, "", 0)
	if a.Sending.Held() {
		add(sendingHeld, "", 1)
	}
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
	if of.takeMax {
		g.values[series] = max(g.values[series], n)
	} else {
		g.values[series] += n
	}
	series.Set(g.values[series])
}

// A cachedReading is a reading that callers share while it is fresh.
type cachedReading struct {
	mu     sync.Mutex
	gauges *gauges
	age    func() time.Duration
}

func (r *cachedReading) get(read func() *gauges) *gauges {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gauges == nil || r.age() > cacheFor {
		r.gauges = read()
		r.age = clock.Stopwatch()
	}
	return r.gauges
}
