package alerts

import (
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// aDay is long enough that what happens daily keeps its alert open, even when the clocks change.
	aDay = 26 * time.Hour
	// aWeek is long enough for what happens weekly. It ends the alert of a schedule that seldom fires, or never will again.
	aWeek = 8 * 24 * time.Hour
)

// readEvents raises the alerts that the engine's own events call for.
func (l *look) readEvents() error {
	last, err := l.tx.LastPlace()
	for more := last.Compare(l.Event) > 0; more && err == nil; {
		var events []*store.Event
		events, more, err = l.tx.EventsAfter(l.Event, []string{spec.LimitWarning, spec.FiringFinished}, match.Page)
		for _, e := range events {
			l.Event = e.Place
			if e.Name == spec.LimitWarning {
				l.onLimitWarning(e.Data.Map())
			} else {
				l.onFiringFinished(e.Data.Map())
			}
		}
	}
	if last.Compare(l.Event) > 0 {
		l.Event = last
	}
	l.resolve(Limit, func(a *store.Alert) bool { return l.tx.Now.Sub(a.SeenAt) > aDay })
	// A schedule that overlaps itself completes and skips by turns, so one good firing proves little.
	for kind, calm := range map[string]time.Duration{FiringSkipped: aDay, FiringErrored: time.Hour} {
		l.resolve(kind, func(a *store.Alert) bool {
			schedule, _ := l.deployed.Scheduled(a.Subject)
			quiet := l.tx.Now.Sub(a.SeenAt)
			return !schedule.Live || a.Recovered && quiet > calm || quiet > aWeek
		})
	}
	return err
}

// onLimitWarning raises the alert for a quota or a limit that is nearly used up.
func (l *look) onLimitWarning(data map[string]value.Value) {
	limit := data["limit"].Text()
	used, allowed := data["used"], data["allowed"]
	if limit == catalog.DailyRuns || limit == catalog.HourlyResumes {
		l.raise(Limit, limit, "", "The quota %s is over 80%% used: %s of %s. Work beyond it waits or is skipped.", limit, used, allowed)
		return
	}
	flow := data["flow"].Text()
	name := catalog.PathName(flow, data["path"].Text())
	l.raise(Limit, name+" "+limit, flow, "%s used over 80%% of the limit %s: %s of %s. A run that passes it alone fails.", name, limit, used, allowed)
}

// onFiringFinished raises an alert for a firing that was skipped or errored, and notes a recovery.
// The message leaves out the firing's error, which can quote a record.
func (l *look) onFiringFinished(data map[string]value.Value) {
	const message = "The firing of %s that was due at %s ended as %s (%s). It is %s in morrow.firings."
	name := data["schedule"].Text()
	status := store.Status(data["status"].Text())
	kind := FiringErrored
	switch status {
	case store.Skipped:
		kind = FiringSkipped
		fallthrough
	case store.Errored:
		var flow string
		if s := l.deployed.Schedules[name]; s != nil {
			flow = s.Flow
		}
		l.raise(kind, name, flow, message, name, data["due"], status, data["reason"], data["id"])
	case store.Completed:
		for _, a := range [...]*store.Alert{l.find(FiringSkipped, name), l.find(FiringErrored, name)} {
			if a != nil {
				a.Recovered = true
			}
		}
	default:
	}
}
