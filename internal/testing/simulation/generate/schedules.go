package generate

// A schedule is a schedule's definition as it now stands.
type schedule struct {
	name string
	flow *flow
	// own is set if it is written inside its flow, whose name it has.
	own                bool
	timetable, options *mapping
	// once is set if its timetable fires once, which no later version can change.
	once bool
}

func (s *schedule) keys() *mapping { return pairs().merge(s.timetable).merge(s.options) }

// document returns the definition that holds the schedule.
func (s *schedule) document() *mapping {
	if s.own {
		s.flow.keys.put("schedule", s.keys())
		return s.flow.document()
	}
	return pairs("kind", "schedule", "name", s.name, "flow", s.flow.name).merge(s.keys()).copy()
}

func (g *generator) addScheduledFlow() {
	f := g.addFlow("periodic", g.oneOf(invoice, invoice, ""), anyEffect)
	f.scheduled = true
	s := &schedule{name: f.name, flow: f, own: g.chance(45), once: g.chance(12)}
	if !s.own {
		s.name = g.name("schedule")
	}
	s.timetable = g.timetable(s.once)
	s.options = g.scheduleOptions(f)
	g.schedules = append(g.schedules, s)
	if s.own {
		g.addOwnScheduleOptions(s)
		f.keys.put("schedule", s.keys())
	}
	b := g.takeInputs(f)
	b.pauses = 1
	f.steps = b.steps(1, 3)
	if s.options.has("overlap") && g.sometimes(Waits, 60) {
		// A run that outlasts the gap between firings is what makes them overlap.
		f.steps = append(list{pairs("wait", g.span(3, 7))}, f.steps...)
	}
	g.addOptions(f)
	if g.chance(25) {
		g.cueStart(1, f)
	}
	if g.has(Outages) {
		g.cue(1, func() list { return g.outage(4, 7) })
	}
}

func (g *generator) scheduleOptions(f *flow) *mapping {
	options := pairs()
	if f.object != "" {
		options.set("where", g.oneOf("true", g.usual(invoice, "row"), g.usual(invoice, "row")))
		if g.chance(15) {
			options.set("max_records", g.number(2, 8))
		}
	}
	if g.chance(40) {
		options.put("with", pairs("n", g.oneOf("3", "${day(today())}", "${int(6 / (day(today()) % 3))}")))
	}
	if g.sometimes(Overlap, 85) || g.chance(20) {
		options.set("overlap", g.oneOf("allow", "skip", "stop_previous", "queue"))
	}
	if g.sometimes(Lateness, 60) {
		options.set("skip_if_late", g.oneOf("10 minutes", g.span(1, 3)))
	}
	if g.sometimes(Outages, 55) {
		options.set("catch_up", g.oneOf("all", "all", "latest"))
	}
	return options
}

func (g *generator) addOwnScheduleOptions(s *schedule) {
	if g.chance(15) {
		s.options.set("enabled", "false")
		starter := g.addFlow("starter", "", evidenceOnly)
		starter.steps = list{pairs("start_schedule", s.name)}
		g.cueStart(4, starter)
	}
	if g.chance(25) {
		s.options.set("only_scheduled", "true")
		if g.has(Events) {
			trigger := pairs("event", g.listenTo())
			if s.flow.object != "" {
				trigger.set("where", "row.id == event.invoice")
			}
			s.flow.keys.put("trigger", trigger)
		}
	}
	if s.timetable.has("end") && g.chance(60) {
		s.options.set("api_after_end", "true")
		g.cueStart(2, s.flow)
	}
}

// timetable fires every two ticks or so.
func (g *generator) timetable(once bool) *mapping {
	var timetable *mapping
	if once {
		timetable = pairs("once", g.wallTime(-1, 6))
	} else {
		timetable = g.recurringTimetable()
		if g.chance(25) {
			timetable.set("start", g.wallTime(-2, 2))
		}
		if g.chance(25) {
			timetable.set("end", g.wallTime(9, 11))
		}
		// On few days, or up to an end, the calendar could leave it no firing, which is refused.
		fewDays := g.tempo.tick > day || timetable.has("days") || timetable.has("dialect")
		if !fewDays && !timetable.has("end") && g.sometimes(Calendars, 80) {
			timetable.set("calendar", office)
		}
	}
	if g.sometimes(Zones, 50) {
		timetable.set("zone", pick(g, zones))
	}
	if g.chance(12) {
		timetable.set("jitter", "20 minutes")
	}
	return timetable
}

func (g *generator) recurringTimetable() *mapping {
	at := g.timeOfDay()
	switch g.tempo.unit {
	case hourly.unit:
		return pick(g, []*mapping{
			pairs("every", "150 minutes"),
			pairs("every", "2 hours"),
			pairs("every", "3 hours", "at", at),
			pairs("cron", "30 */2 * * *"),
			pairs("cron", "0 15 1/3 * * ?", "dialect", "quartz"),
		})
	case daily.unit:
		return pick(g, []*mapping{
			pairs("every", "2 days"),
			pairs("every", "3 days", "at", at),
			pairs("every", "50 hours"),
			pairs("every", "2 business days", "at", at),
			pairs("every", "week", "at", at).put("days", scalars("sun", "tue", "fri")),
			pairs("cron", "30 2 * * 0,3,5", "dialect", "unix"),
			pairs("cron", "30 1 ? * 1,3,5 *", "dialect", "aws"),
		})
	case monthly.unit:
		return pick(g, []*mapping{
			pairs("every", "2 months"),
			pairs("every", "month", "at", at).put("days", scalars("31")),
			pairs("every", "2 months", "at", at).put("days", scalars(g.oneOf("last", "2nd business day", "last fri"))),
			pairs("every", "year").put("months", scalars("feb", "may", "aug", "nov")).put("days", scalars("last")),
			pairs("every", "month", "at", at).put("months", scalars("mar", "apr", "sep", "dec")).put("days", scalars("15", "last")),
			pairs("cron", "0 9 L */2 *"),
		})
	default:
		return pick(g, []*mapping{
			pairs("every", "2 years"),
			pairs("every", "year").put("months", scalars("feb")).put("days", scalars("29")),
		})
	}
}

func (b *body) tally() list {
	return list{nest("tally", pairs("runs", "1", "amount", "${"+b.amount()+"}"))}
}

func (b *body) switchSchedule() list {
	verb := b.oneOf("stop_schedule", "start_schedule")
	return list{only(b.branchCondition(), pairs(verb, pick(b.generator, b.schedules).name))}
}
