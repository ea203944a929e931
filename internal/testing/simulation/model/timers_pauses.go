package model

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A pause is a stretch in which a timer's pause_while held. to is never while it still does.
type pause struct{ from, to time.Time }

func isPaused(pauses []pause) bool { return len(pauses) > 0 && pauses[len(pauses)-1].to.Equal(never) }

// pausesNow returns some pauses, with one begun or ended now if a row calls for that.
func (m *Morrow) pausesNow(flow *spec.Flow, path *spec.Path, pauses []pause, row *value.Row) []pause {
	if path.PauseWhile == nil {
		return nil
	}
	pauses = slices.Clone(pauses)
	switch pausing := holds(path.PauseWhile, m.recordEnv(flow.Zone, row)); {
	case pausing && !isPaused(pauses):
		pauses = append(pauses, pause{m.now, never})
	case !pausing && isPaused(pauses):
		pauses[len(pauses)-1].to = m.now
	}
	return pauses
}

// timeAround returns the time of a moment that some pauses put off, or never while one holds it.
func timeAround(moment calendar.Moment, pauses []pause) (time.Time, error) {
	within := moment.Within
	moment.Within = nil
	end, err := moment.First()
	if err != nil {
		return end, err
	}
	start, _ := calendar.Moment{Anchor: moment.Anchor, Zone: moment.Zone}.First()
	for _, p := range pauses {
		from := laterOf(p.from, start)
		switch {
		case !from.Before(end):
		case p.to.Equal(never):
			return never, nil
		case p.to.After(from):
			if end, err = putOffBy(moment, end, from, p.to); err != nil {
				return end, err
			}
		}
	}
	moment.Within = within
	return moment.Open(end)
}

// putOffBy returns the end of a moment's span, later by as much as counts between two times.
func putOffBy(moment calendar.Moment, end, from, to time.Time) (_ time.Time, err error) {
	if !moment.Offset.Unit.Business() {
		return end.Add(to.Sub(from)), nil
	}
	counted := moment.Calendar
	if moment.Offset.Unit == calendar.BusinessDay {
		if counted, err = counted.WithHours(nil, nil); err != nil {
			return end, err
		}
	}
	micros, err := counted.OpenMicroseconds(from, to, moment.Zone)
	if err != nil {
		return end, err
	}
	// Histories keep to whole minutes.
	lost := calendar.Span{N: micros / time.Minute.Microseconds(), Unit: calendar.BusinessMinute}
	return calendar.Moment{Anchor: calendar.AtInstant(end), Offset: lost, Zone: moment.Zone, Calendar: counted}.First()
}
