package generate

import "time"

// The names of the project's calendars. Only records choose shop.
const (
	office = "office"
	shop   = "shop"
)

// settings returns a version of the project's settings.
func (g *generator) settings() *mapping {
	settings := pairs("kind", "settings")
	if g.sometimes(Zones, 60) {
		settings.set("zone", pick(g, zones))
	}
	if g.sometimes(Users, 50) {
		settings.set("default_user", "default@example.com")
	}
	if g.sometimes(Failures, 25) {
		settings.put("error_emails", scalars("errors@example.com"))
	}
	if g.has(Vars) {
		production := pairs("notice", g.number(1, 3), "least", g.number(1, 2), "api", api)
		settings.put("vars", nest("production", production))
	}
	if g.has(Quotas) || g.has(BatchLimits) {
		settings.put("limits", g.limits())
	}
	if g.sometimes(HostRates, 90) {
		host := pairs("rate", g.oneOf("1 per minute", "2 per hour", "1 per day", "3 per 2 days"))
		if g.chance(30) {
			host.set("concurrency", g.number(1, 3))
		}
		settings.put("hosts", nest(meteredHost, host))
	}
	return settings
}

func (g *generator) limits() *mapping {
	limits := pairs()
	if g.chance(25) {
		limits.set("preset", "salesforce").set("licenses", "10")
	}
	if g.sometimes(Quotas, 40) {
		limits.set("daily_runs", g.number(1, 4))
	}
	if g.sometimes(Quotas, 40) {
		limits.set("hourly_resumes", g.number(1, 3))
	}
	if g.sometimes(Quotas, 30) {
		limits.set("active_schedules", "4")
	}
	// These are more than a run uses alone, so they split batches and fail nothing.
	if g.has(BatchLimits) {
		limits.set("queries", "60").set("writes", "60").set("rows_read", "200").set("rows_written", "30")
	}
	return limits
}

func (g *generator) calendars() []*mapping {
	if !g.has(Calendars) {
		return nil
	}
	calendars := []*mapping{g.calendar(office, g.start)}
	if g.choosesCalendars() {
		calendars = append(calendars, g.calendar(shop, g.start))
	}
	return calendars
}

func (g *generator) choosesCalendars() bool { return g.has(Calendars) && g.has(ChosenCalendars) }

// someCalendar returns the name of one of the project's calendars.
func (g *generator) someCalendar() string {
	if g.choosesCalendars() {
		return g.oneOf(office, shop)
	}
	return office
}

// calendar returns a version of one of the project's calendars, whose holidays come soon after from.
func (g *generator) calendar(name string, from time.Time) *mapping {
	return pairs("kind", "calendar", "name", name).merge(g.calendarKeys(from))
}

func (g *generator) calendarKeys(from time.Time) *mapping {
	calendar := pairs()
	byWeekday := g.chance(25)
	if byWeekday {
		calendar.put("hours", pairs("mon-thu", "09:00-17:00", "fri", "20:00-02:00").put("sat", scalars("09:00-11:00", "12:00-13:00")))
	} else if g.chance(35) {
		calendar.put("workdays", pick(g, []list{scalars("mon", "wed", "fri", "sat"), scalars("sun", "mon", "tue", "wed", "thu")}))
	}
	if g.chance(30) {
		calendar.set("country", g.oneOf("US", "GB", "DE", "MX", "GB-SCT"))
	}
	if g.chance(50) {
		holiday := from.AddDate(0, 0, g.between(1, 6))
		calendar.put("holidays", scalars(holiday.Format(time.DateOnly)))
	}
	if g.chance(30) {
		calendar.put("extra_workdays", scalars(from.AddDate(0, 0, g.between(1, 6)).Format(time.DateOnly)))
	}
	if !byWeekday && g.chance(75) {
		calendar.put("hours", pick(g, []list{scalars("09:00-17:00"), scalars("09:00-12:00", "13:00-17:30"), scalars("22:00-06:00")}))
	}
	if g.sometimes(Zones, 40) {
		calendar.set("zone", pick(g, zones))
	}
	return calendar
}
