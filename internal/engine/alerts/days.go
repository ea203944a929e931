package alerts

import (
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

const keptDays = int(store.KeepOutcomes/(24*time.Hour)) - 2

// compareYesterday compares each flow's last whole day with those before it, once.
func (l *look) compareYesterday() error {
	zone := l.deployed.Settings.Zone
	today, _ := calendar.Wall(l.tx.Now, zone)
	yesterday := today - 1
	if l.Compared >= yesterday {
		return nil
	}
	l.Compared = yesterday
	flows := map[string]history{}
	err := l.tx.OutcomesSince((today-calendar.Date(keptDays)).At(0, zone), func(o store.FlowOutcomes) {
		day, _ := calendar.Wall(o.Hour, zone)
		back := int(yesterday - day)
		if back >= 0 && o.Attempts+o.Retried+o.Failed > 0 {
			h := flows[o.Flow]
			h = append(h, make(history, max(0, back+1-len(h)))...)
			h[back].Add(o.Outcomes)
			flows[o.Flow] = h
		}
	})
	maps.DeleteFunc(flows, func(flow string, _ history) bool {
		d, _ := l.deployed.Definition(spec.KindFlow, flow)
		return !d.Live || d.Paused
	})
	monthAgo := int(yesterday.UTC().Sub(yesterday.UTC().AddDate(0, -1, 0)).Hours() / 24)
	for _, flow := range slices.Sorted(maps.Keys(flows)) {
		h := flows[flow]
		if most, jumped := h.jumped(); jumped {
			l.raise(VolumeJump, flow, flow, "%s started %d runs on %s. On no other recent day did it start more than %d.", flow, h[0].Started, yesterday, most)
		}
		if least, dropped := h.dropped(monthAgo); dropped && !l.holiday(yesterday) {
			l.raise(VolumeDrop, flow, flow, "%s started no runs on %s. On each of the last four %ss it started at least %d.", flow, yesterday, yesterday.UTC().Weekday(), least)
		}
		if h.beganFailing() {
			l.raise(FailureRate, flow, flow, "%.0f%% of the attempts of %s failed on %s, against %.0f%% in the weeks before. To see why: morrow failures --flow %s --env %s",
				100*rate(h[0]), flow, yesterday, 100*rate(h.usual()), flow, l.tx.Env)
		}
	}
	l.resolve(VolumeJump, func(a *store.Alert) bool { return a.SeenAt.Before(l.tx.Now) })
	l.resolve(VolumeDrop, func(a *store.Alert) bool { return flows[a.Flow] == nil || flows[a.Flow][0].Started > 0 })
	l.resolve(FailureRate, func(a *store.Alert) bool { return flows[a.Flow] == nil || flows[a.Flow].recovered() })
	return err
}

// holiday reports whether any of the project's calendars has a day off that it usually works.
func (l *look) holiday(day calendar.Date) bool {
	for _, c := range l.deployed.Calendars {
		works := func(d calendar.Date) bool {
			next, err := c.AddBusinessDays(d-1, 1)
			return err == nil && next == d
		}
		if !works(day) && (works(day-7) || works(day-14)) {
			return true
		}
	}
	return false
}
