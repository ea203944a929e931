package forecast

import (
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/store"
)

// The limits that put work off, or leave it out.
const (
	dailyRuns     = "daily_runs"
	hourlyResumes = "hourly_resumes"
	rate          = "rate"
	within        = "within"
	maxRecords    = "max_records"
)

// A quota allows size runs in a window of time. It starts from what has really been used.
type quota struct {
	limit string
	size  int
	// expiry returns when a charge leaves the window.
	expiry func(charged time.Time) time.Time
	// charges are those in the window, each dated by its expiry, and used is their sum.
	charges []store.Charge
	used    int
}

// quota returns the quota whose meter has that name. It returns nil for a size of 0, which means
// no limit.
func (m *model) quota(limit, name string, size int, expiry func(time.Time) time.Time) (*quota, error) {
	if q := m.quotas[name]; q != nil || size == 0 {
		return q, nil
	}
	q := &quota{limit: limit, size: size, expiry: expiry}
	m.quotas[name] = q
	meter, err := m.tx.Meter(name, time.Time{})
	if err != nil {
		return nil, err
	}
	charges, err := m.tx.Charges(meter)
	// The oldest charge also includes the pruned ones. That does no harm, since it has then expired.
	for _, c := range charges {
		q.charge(c.At, c.N)
	}
	return q, err
}

func rolling(period calendar.Span) func(time.Time) time.Time {
	return func(charged time.Time) time.Time {
		if expiry, err := period.LeavesWindow(charged); err == nil {
			return expiry
		}
		return store.Never
	}
}

// attachQuotas gives a queue the quotas that apply to its lane.
func (m *model) attachQuotas(l *laneQueue) (err error) {
	limits := m.deployed.Settings.Limits
	if l.Kind == catalog.Paused {
		l.resumes, err = m.quota(hourlyResumes, catalog.HourlyResumes, limits.HourlyResumes, func(charged time.Time) time.Time {
			return worklog.Hour(charged, m.deployed.Settings.Zone).Add(time.Hour)
		})
		return err
	}
	if l.daily, err = m.quota(dailyRuns, catalog.DailyRuns, limits.DailyRuns, rolling(calendar.Span{N: 24, Unit: calendar.Hour})); err != nil {
		return err
	}
	if l.Def.RateKey != nil {
		return nil // A forecast does not know the keys of the runs to come.
	}
	l.rate, err = m.quota(rate, catalog.RateOf(l.Flow), l.Def.Rate.N, rolling(l.Def.Rate.Period))
	return err
}

// room returns how many more there can be now. Time must not go back between calls.
func (q *quota) room(now time.Time) int {
	for len(q.charges) > 0 && !q.charges[0].At.After(now) {
		q.used -= q.charges[0].N
		q.charges = q.charges[1:]
	}
	return max(0, q.size-q.used)
}

// frees returns when a quota that is full next changes.
func (q *quota) frees() time.Time { return q.charges[0].At }

func (q *quota) charge(at time.Time, n int) {
	expiry := q.expiry(at)
	q.used += n
	if len(q.charges) > 0 && q.charges[len(q.charges)-1].At.Equal(expiry) {
		q.charges[len(q.charges)-1].N += n
	} else {
		q.charges = append(q.charges, store.Charge{At: expiry, N: n})
	}
}
