package alerts

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/store"
)

// HolidaysUnknown is the kind of alert for what has run out of public holidays.
const HolidaysUnknown = "holidays_unknown"

// checkHolidays raises an alert for each calendar that is past its last year, and for
// each schedule that has no next time for want of holidays.
func (l *look) checkHolidays() error {
	const remedy = "Upgrade Morrow, or list the calendar's holidays in place of its country."
	lacking := map[string]bool{}
	today, _ := calendar.Wall(l.tx.Now, l.deployed.Settings.Zone)
	hasCountry := false
	for _, name := range slices.Sorted(maps.Keys(l.deployed.Calendars)) {
		known := l.deployed.Calendars[name].Coverage()
		hasCountry = hasCountry || known.Country != ""
		if today > known.Last {
			lacking[name] = true
			l.raise(HolidaysUnknown, name, "", "What needs the calendar %s waits or fails, since %s. %s", name, known, remedy)
		}
	}
	var (
		idle []*store.Schedule
		err  error
	)
	if hasCountry {
		idle, err = l.tx.SchedulesWithNoTime()
	}
	for _, state := range idle {
		s := l.deployed.Schedules[state.Name]
		if definition, _ := l.deployed.Scheduled(state.Name); s == nil || !definition.Live || definition.Paused {
			continue
		}
		if known, lacks := s.Timetable.LacksHolidays(l.tx.Now, state.DeployedAt); lacks {
			lacking[s.Name] = true
			l.raise(HolidaysUnknown, s.Name, s.Flow, "The schedule %s has no next time, since %s. %s", s.Name, known, remedy)
		}
	}
	l.resolve(HolidaysUnknown, func(a *store.Alert) bool { return !lacking[a.Subject] })
	return err
}
