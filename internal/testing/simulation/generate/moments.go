package generate

import "slices"

// dateField returns a field of an object for a moment to follow, and has the history move it.
func (g *generator) dateField(object string) string {
	if g.sometimes(Rollups, 35) {
		return g.about("", g.rolledUpDate(object))
	}
	if object == account {
		return g.about("", reading("renews", renewsField))
	}
	return g.about("", choose(g, []choice[condition]{
		{8, true, reading("due", dueField, dueField)},
		{4, g.has(Refs), reading("account.renews", renewsField, accountField)},
		{1, g.has(Refs), reading("account.parent.renews", renewsField, parentField)},
		{3, g.has(Formulas), reading("grace", dueField, noticeField)},
		{3, g.has(Formulas) && g.has(Refs), reading("ends", renewsField, dueField)},
	}))
}

// offset returns the span of a moment. If the record is an invoice, its number may be a field.
func (g *generator) offset(object string) string {
	switch {
	case object == invoice && g.chance(12):
		g.cueChanges(noticeField)
		return "${record.notice} " + g.tempo.unit
	case g.sometimes(Vars, 25):
		return "${vars.notice} " + g.tempo.unit
	default:
		return g.businessSpan(1, 3)
	}
}

// around returns an at that is on, before or after a field.
func (g *generator) around(object, field string) string {
	switch {
	case g.chance(35):
		return field
	case g.tempo.tick > day && g.chance(50):
		// An offset shorter than a month shows whether repeats drift.
		return g.number(1, 5) + " days " + g.oneOf("before", "before", "after") + " " + field
	default:
		return g.offset(object) + " " + g.oneOf("before", "after") + " " + field
	}
}

// refine adds the keys that any moment may have. The object is that of the flow.
func (g *generator) refine(moment *mapping, object string) *mapping {
	if g.countsDays() && g.chance(35) {
		moment.set("time", g.timeOfDay())
	}
	if object == invoice && g.sometimes(Zones, 25) {
		g.cueChanges(zoneField)
		moment.set("zone", "${record.zone}")
	} else if g.sometimes(Zones, 25) {
		moment.set("zone", pick(g, zones))
	}
	if g.sometimes(Calendars, 45) {
		moment.put("calendar", g.calendarChoice(object))
	}
	if g.sometimes(Calendars, 30) {
		moment.put("within", g.calendarChoice(object))
	}
	return moment
}

// calendarChoice returns a moment's calendar, which an invoice may choose.
func (g *generator) calendarChoice(object string) node {
	if object != invoice || !g.choosesCalendars() || g.chance(20) {
		return scalar(office)
	}
	g.cueChanges(deskField)
	if g.chance(70) {
		return scalar("${record.desk}")
	}
	return g.calendarKeys(g.now).set("hours", `${record.desk == "shop" ? "10:00-14:00" : null}`)
}

// ladder returns a few rungs around one field, in any order.
func (g *generator) ladder(object string) list {
	field := g.dateField(object)
	if g.sometimes(Timestamps, 40) {
		field = g.timestamp(object)
	}
	var (
		rungs list
		taken []int
	)
	for range g.between(2, 4) {
		ticks := g.between(-4, 3)
		switch {
		case slices.Contains(taken, ticks):
		case ticks < 0:
			rungs = append(rungs, scalar(g.businessSpan(-ticks, -ticks)+" before "+field))
		case ticks > 0:
			rungs = append(rungs, scalar(g.businessSpan(ticks, ticks)+" after "+field))
		default:
			rungs = append(rungs, scalar(field))
		}
		taken = append(taken, ticks)
	}
	return rungs
}

// pathMoment returns when a path of a flow is due.
func (g *generator) pathMoment(f *flow) *mapping {
	switch {
	case g.sometimes(Ladders, 60):
		return g.refine(nest("at", g.ladder(f.object)), f.object)
	case !f.startsOnce && g.sometimes(PausedClocks, 50):
		return g.refine(pairs("at", g.offset(f.object)+" after "+g.dateField(f.object)), f.object)
	case f.startsOnce && (g.chance(35) || g.sometimes(PausedClocks, 50)):
		return g.refine(pairs("after", g.offset(f.object)), f.object)
	case g.sometimes(Timestamps, 40), g.hasTableKeys(f.object) && g.chance(20):
		return g.refine(pairs("at", g.span(2, 4)+" after "+g.timestamp(f.object)), f.object)
	default:
		return g.refine(pairs("at", g.around(f.object, g.dateField(f.object))), f.object)
	}
}

// stepMoment returns the moment of an arm or a start, which by default follows a record of subject.
func (b *body) stepMoment(subject string) *mapping {
	object := b.flow.object
	moment := choose(b.generator, []choice[func() *mapping]{
		{5, true, func() *mapping { return pairs("after", b.offset(object)) }},
		{6, subject == invoice || subject == account, func() *mapping {
			return pairs("at", b.around(object, b.dateField(subject)))
		}},
		{3, b.on(invoice) && b.has(Refs), func() *mapping {
			return pairs("at", b.around(object, b.dateField(account)), "of", "${record.account}")
		}},
		{1, true, func() *mapping { return pairs("at", "${"+b.present()+" + "+b.spanExpression(1, 3)+"}") }},
		{1, b.on(invoice), func() *mapping { return pairs("at", "${record.due}") }},
		{1, true, func() *mapping { return pairs("at", b.oneOf(b.date(2, 8), b.wallTime(2, 8))) }},
	})
	return b.refine(moment(), object)
}
