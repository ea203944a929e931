package doctor

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// holidayNotice is how many years ahead a calendar should have its holidays.
const holidayNotice = 2

// dates shows the versions of the zones and holidays, and finds the calendars whose holidays run out.
func (e *examination) dates() error {
	e.add(Finding{Status: OK, Check: "dates", Detail: calendar.DataVersions()})
	for _, name := range slices.Sorted(maps.Keys(e.deployed.Calendars)) {
		known := e.deployed.Calendars[name].Coverage()
		end := (known.Last + 1).UTC()
		if known.Country == "" || end.After(e.tx.Now.AddDate(holidayNotice, 0, 0)) {
			continue
		}
		status := Warning
		if !end.After(e.tx.Now) {
			status = Problem
		}
		e.add(Finding{
			Status:  status,
			Check:   "dates",
			Subject: name,
			Detail:  known.String(),
			Remedy:  "upgrade Morrow, or list the calendar's holidays in place of its country",
		})
	}
	return nil
}
