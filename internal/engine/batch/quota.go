package batch

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// The lanes under a quota take turns at it, by their locks, so it is exact across
// nodes. Anything slow enough to have one can afford that.

// A quota is so many in a period.
type quota struct {
	name   string
	size   int
	period calendar.Span
	meter  store.Meter
	// room is what the batch has not yet given out.
	room int
}

// readQuota returns nil for a size of 0, which is no quota.
func (b *batch) readQuota(name string, size int, period calendar.Span, after time.Time) (q *quota, err error) {
	if size == 0 {
		return nil, nil
	}
	q = &quota{name: name, size: size, period: period}
	q.meter, err = b.tx.Meter(name, after)
	q.room = max(0, size-q.meter.Used())
	return q, err
}

func (b *batch) rolling(name string, size int, period calendar.Span) (*quota, error) {
	// A window that reaches back past the year 1 has everything in it.
	after, _ := period.Negated().AddTo(b.tx.Now, time.UTC)
	return b.readQuota(name, size, period, after)
}

// starts reports whether a task is the beginning of a run.
func (b *batch) starts(t *task) bool { return b.lane.Kind != catalog.Paused && t.Attempt == 1 }

// daily reports whether a task is a run that a path or a schedule starts.
func (b *batch) daily(t *task) bool {
	return b.starts(t) && (b.lane.Kind == catalog.Path || t.Firing != "")
}

// ration returns the tasks for which there is room. The others wait, except that
// a firing passes over what comes once the day's runs are used up.
func (b *batch) ration(tasks []*task) (_ []*task, err error) {
	if slices.ContainsFunc(tasks, b.daily) {
		day := calendar.Span{N: 24, Unit: calendar.Hour}
		if b.dailyRuns, err = b.rolling(catalog.DailyRuns, b.deployed.Settings.Limits.DailyRuns, day); err != nil {
			return nil, err
		}
	}
	if rate := b.lane.Def.Rate; slices.ContainsFunc(tasks, b.starts) {
		if b.rate, err = b.rolling(catalog.RateOf(b.lane.Flow), rate.N, rate.Period); err != nil {
			return nil, err
		}
	}
	var blocking *quota
	tasks = slices.DeleteFunc(tasks, func(t *task) bool {
		var needs []*quota
		if q := b.dailyRuns; q != nil && b.daily(t) {
			if t.overQuota = t.Firing != "" && q.meter.Used() >= q.size; t.overQuota {
				return false
			}
			needs = append(needs, q)
		}
		if b.rate != nil && b.starts(t) {
			needs = append(needs, b.rate)
		}
		if i := slices.IndexFunc(needs, func(q *quota) bool { return q.room == 0 }); i >= 0 {
			blocking = needs[i]
			return true
		}
		for _, q := range needs {
			q.room--
		}
		return false
	})
	if b.rationed = blocking != nil; !b.rationed || blocking.meter.Used() < blocking.size {
		return tasks, nil
	}
	oldest, err := b.tx.OldestCharge(blocking.meter, blocking.size)
	if err != nil {
		return nil, err
	}
	if until, err := blocking.period.AddTo(oldest, time.UTC); err == nil {
		b.tx.RestLane(b.lane.ID, until)
	}
	return tasks, nil
}

// rationResumes puts off to the next clock hour the runs that time would resume
// beyond this one's quota, and returns the others.
func (b *batch) rationResumes(tasks []*task) ([]*task, error) {
	hour := worklog.Hour(b.tx.Now, b.deployed.Settings.Zone)
	q, err := b.readQuota(catalog.HourlyResumes, b.deployed.Settings.Limits.HourlyResumes, calendar.Span{}, hour.Add(-calendar.Tick))
	if err != nil {
		return nil, err
	}
	tasks = slices.DeleteFunc(tasks, func(t *task) bool {
		if first := t.Winner(); first == nil || first.Met {
			return false
		}
		if q != nil && b.resumes == q.room {
			t.Due = hour.Add(time.Hour)
			t.MarkChanged()
			return true
		}
		b.resumes++
		return false
	})
	b.charge(q, b.resumes)
	return tasks, nil
}

func (b *batch) charge(q *quota, n int) {
	if q == nil {
		return
	}
	b.tx.Charge(q.meter, n)
	// A flow's own rate is there to be reached.
	if used := q.meter.Used(); q != b.rate && !nearly(used, q.size) && nearly(used+n, q.size) {
		b.warn(q.name, used+n, q.size)
	}
}

// nearly reports whether more than 80% of a limit is used.
func nearly(used, limit int) bool { return int64(used)*5 > int64(limit)*4 }

func (b *batch) warn(limit string, used, allowed int) {
	b.writer.Events = append(b.writer.Events, &store.Event{Name: spec.LimitWarning, Data: value.NewMap(map[string]value.Value{
		"flow": value.NewText(b.lane.Flow), "path": value.NewTextOrNull(b.lane.Path), "limit": value.NewText(limit),
		"used": value.NewInteger(int64(used)), "allowed": value.NewInteger(int64(allowed)),
	})})
}
