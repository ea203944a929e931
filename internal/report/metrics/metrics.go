// Package metrics serves Prometheus metrics, from a registry of its own.
//
// Counters and histograms are this process's, and take one observation for each
// transaction. Gauges are the database's, and so the same on every node. No label
// holds a record's values, and the totals hold no name from a project either.
package metrics

import (
	"context"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

var (
	durations = []float64{.001, .005, .025, .1, .5, 2.5, 10}
	lateness  = []float64{.01, .1, .5, 1, 5, 30, 60, 300, 1800, 3600}
	sizes     = []float64{1, 5, 20, 50, 100, 200, 500, 2000}
)

// totals stands for every environment together.
const totals = ""

// Metrics are one node's. They are safe for concurrent use.
type Metrics struct {
	catalog *catalog.Catalog
	process func() *processMetrics

	mu   sync.Mutex
	runs map[string]*runMetrics

	// anonymous keeps callers without a token from loading the database.
	anonymous cachedReading
}

type processMetrics struct {
	*prometheus.Registry
	tasks, requests *prometheus.HistogramVec
	failures        *prometheus.CounterVec
}

// runMetrics have a registry for each environment, so that a caller can be shown only some.
type runMetrics struct {
	*prometheus.Registry
	started, outcomes *prometheus.CounterVec
	lateness, sizes   *prometheus.HistogramVec
}

// New returns the metrics of a catalog, which cost nothing until they are used.
func New(c *catalog.Catalog) *Metrics {
	return &Metrics{catalog: c, process: sync.OnceValue(newProcessMetrics), runs: map[string]*runMetrics{}}
}

func newProcessMetrics() *processMetrics {
	r := prometheus.NewRegistry()
	r.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(r)
	return &processMetrics{
		Registry: r,
		tasks: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "morrow_chore_duration_seconds", Help: "How long each batch, match, delivery and other chore took.", Buckets: durations,
		}, []string{"chore"}),
		requests: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "morrow_http_request_duration_seconds", Help: "How long the API took to answer.", Buckets: durations,
		}, []string{"route", "status"}),
		failures: with.NewCounterVec(prometheus.CounterOpts{
			Name: "morrow_chore_failures_total", Help: "Transactions that failed and will be tried again, and HTTP calls that got no answer.",
		}, []string{"chore"}),
	}
}

func (m *Metrics) runsOf(env string) *runMetrics {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.runs[env] == nil {
		r := prometheus.NewRegistry()
		with := promauto.With(prometheus.WrapRegistererWith(prometheus.Labels{"env": env}, r))
		m.runs[env] = &runMetrics{
			Registry: r,
			started:  with.NewCounterVec(prometheus.CounterOpts{Name: "morrow_runs_started_total", Help: "Runs that started."}, []string{"flow"}),
			outcomes: with.NewCounterVec(prometheus.CounterOpts{Name: "morrow_run_outcomes_total", Help: "What became of runs and timers."}, []string{"flow", "outcome"}),
			lateness: with.NewHistogramVec(prometheus.HistogramOpts{
				Name: "morrow_batch_lateness_seconds", Help: "How late the latest run of each batch was.", Buckets: lateness,
			}, []string{"flow"}),
			sizes: with.NewHistogramVec(prometheus.HistogramOpts{Name: "morrow_batch_size", Help: "The runs in each batch.", Buckets: sizes}, []string{"flow"}),
		}
	}
	return m.runs[env]
}

// Outcomes observes what a transaction has committed.
func (m *Metrics) Outcomes(outcomes []*store.FlowOutcomes) {
	for _, o := range outcomes {
		m.runsOf(o.Env).observe(o.Flow, &o.Outcomes)
		m.runsOf(totals).observe("", &o.Outcomes)
	}
}

func (r *runMetrics) observe(flow string, o *store.Outcomes) {
	r.started.WithLabelValues(flow).Add(float64(o.Started))
	// Those that are 0 are added too, since Prometheus sees no increase in a series' first sample.
	for outcome, n := range map[string]int64{"completed": o.Completed, "retried": o.Retried, "failed": o.Failed, "cancelled": o.Cancelled, "skipped": o.Skipped} {
		r.outcomes.WithLabelValues(flow, outcome).Add(float64(n))
	}
	if o.Attempts > 0 {
		r.lateness.WithLabelValues(flow).Observe(float64(o.LateMost) / 1000)
		r.sizes.WithLabelValues(flow).Observe(float64(o.Attempts))
	}
}

// ObserveTask records how long an engine task took, and whether it failed.
func (m *Metrics) ObserveTask(name string, took time.Duration, failed bool) {
	p := m.process()
	p.tasks.WithLabelValues(name).Observe(took.Seconds())
	failures := p.failures.WithLabelValues(name) // This creates the series, at 0.
	if failed {
		failures.Inc()
	}
}

// Request observes an answer of the API.
func (m *Metrics) Request(route string, status int, took time.Duration) {
	m.process().requests.WithLabelValues(route, strconv.Itoa(status/100)+"xx").Observe(took.Seconds())
}

// Totals returns the handler of one scrape that shows all environments and flows as one.
func (m *Metrics) Totals(ctx context.Context) http.Handler {
	return m.handler(m.anonymous.get(func() *gauges { return m.read(context.WithoutCancel(ctx), nil) }), []string{totals})
}

// Of returns the handler of one scrape that shows some environments, flow by flow.
func (m *Metrics) Of(ctx context.Context, envs []string) http.Handler {
	return m.handler(m.read(ctx, append([]string{}, envs...)), envs)
}

func (m *Metrics) handler(g *gauges, envs []string) http.Handler {
	all := prometheus.Gatherers{m.process(), g}
	for _, env := range envs {
		all = append(all, m.runsOf(env))
	}
	return promhttp.HandlerFor(all, promhttp.HandlerOpts{})
}
