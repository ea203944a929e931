package spec

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/timetable"
)

// A Schedule is a checked schedule, or a flow's own, with the defaults filled in.
type Schedule struct {
	Name      string
	Pos       Pos
	Timetable *timetable.Timetable
	Zone      *time.Location

	// Flow is "" for an export.
	Flow string
	// Where is a source for Project.Condition, since a firing outlives the project
	// that it began under. It is "" if the flow has no object.
	Where string
	// With gives a map with some of the flow's inputs. It may be nil.
	With *formula.Expr
	// MaxRecords is 0 for no limit.
	MaxRecords int

	// Export names a query.
	Export     string
	Recipients []string

	// Overlap is never OverlapQueueAll.
	Overlap Overlap
	// SkipIfLate works out the default only when it is asked, since that can take a walk through many years.
	SkipIfLate func() calendar.Span
	CatchUpAll bool

	// Own is set if the schedule is part of its flow. No other can be without
	// Enabled, or have OnlyScheduled or APIAfterEnd.
	Own, Enabled, OnlyScheduled, APIAfterEnd bool

	// Timing is a digest of all that decides when it fires, with its zone and calendar.
	Timing string
	// Problem says why what it fires no longer fits the other definitions. Such a
	// schedule is kept so that its firings can say so; it has no Where and no With.
	Problem error
}

var (
	scheduleKeys = []string{
		"every", "cron", "dialect", "once", "days", "months", "at", "zone", "start", "end", "calendar", "jitter",
		"where", "with", "max_records", "overlap", "skip_if_late", "catch_up",
	}
	scheduleForm    = documentForm("a schedule", nil, scheduleKeys).with("flow", "export", "recipients")
	ownScheduleForm = form{what: "a flow's own schedule", optional: scheduleKeys}.with("enabled", "only_scheduled", "api_after_end")

	catchUps         = []string{"latest", "all"}
	scheduleOverlaps = []Overlap{OverlapAllow, OverlapSkip, OverlapStopPrevious, OverlapQueue}
)

// schedule reads all of a stand-alone schedule that does not depend on a flow or a
// query. That is all that a flow which switches it depends on.
func (c *checker) schedule(d *Document) scheduleDraft {
	draft := scheduleDraft{Schedule: &Schedule{Name: d.Name, Pos: d.Pos, Enabled: true}}
	passed := c.passes(d, func() {
		c.name(d)
		draft.keys = c.mapping(d.root, scheduleForm)
		c.timeKeys(draft.Schedule, draft.keys, c.project.Settings.Zone)
		c.targetKeys(draft.Schedule, draft.keys)
	})
	if passed {
		c.project.Schedules[d.Name] = draft.Schedule
	} else {
		c.markBroken(d)
	}
	return draft
}

func (c *flowChecker) ownSchedule(n *node) *Schedule {
	if n == nil {
		return nil
	}
	f := c.flow
	m := c.mapping(n, ownScheduleForm)
	s := &Schedule{
		Name: f.Name, Pos: n.pos, Flow: f.Name, Own: true,
		Enabled:       c.boolean(m["enabled"], true),
		OnlyScheduled: c.boolean(m["only_scheduled"], false),
		APIAfterEnd:   c.boolean(m["api_after_end"], false),
	}
	c.timeKeys(s, m, f.Zone)
	if s.APIAfterEnd && m["end"] == nil {
		c.problem(m["api_after_end"].pos, "api_after_end says what happens after end, so the schedule needs an end")
	}
	if !f.hasSteps && !isEmpty(c.keys["paths"]) {
		c.problem(n.pos, "a schedule runs the flow's own steps, and this flow has only paths")
	}
	if !c.declared {
		f = nil
	}
	c.runKeys(s, m, f, c.flow.uses)
	return s
}

// timeKeys reads when a schedule fires, and what becomes of a firing that is late or overlaps.
func (c *checker) timeKeys(s *Schedule, m mapping, zone *time.Location) {
	s.Zone = c.zone(m["zone"], zone)
	s.Timetable, s.Timing = c.timetable(s.Pos, m, s.Zone)
	given := c.span(m["skip_if_late"])
	s.SkipIfLate = func() calendar.Span { return given }
	if m["skip_if_late"] == nil && s.Timetable != nil {
		s.SkipIfLate = sync.OnceValue(s.Timetable.DefaultLateness)
	}
	s.CatchUpAll = c.oneOf(m["catch_up"], "catch_up", catchUps) == "all"
	fallback := OverlapAllow
	if m["where"] != nil || m["export"] != nil {
		fallback = OverlapSkip
	}
	s.Overlap = c.overlapOf(m["overlap"], fallback, scheduleOverlaps)
}

// timetable returns nil if it has a problem, and otherwise its digest too.
func (c *checker) timetable(owner Pos, m mapping, zone *time.Location) (*timetable.Timetable, string) {
	before := c.errorCount
	written := c.timetableKeys(func(key string) *node { return m[key] })
	written.Jitter = c.span(m["jitter"])
	written.Zone = zone
	written.Calendar = c.calendarNamed(m["calendar"])
	calendarName, _ := c.text(m["calendar"])
	// Without a key that could not be read, the rest may seem wrong when it is not.
	if c.errorCount != before || slices.ContainsFunc(scheduleKeys, func(key string) bool { return m[key].is(brokenNode) }) {
		c.errorCount++
		return nil, ""
	}
	t, err := timetable.New(written)
	if err != nil {
		at := owner
		message := err.Error()
		if e, ok := errors.AsType[*timetable.Error](err); ok {
			message = e.Message
			if m[e.Key] != nil {
				at = m[e.Key].pos
			}
		}
		c.problem(at, "%s", message)
		return nil, ""
	}
	return t, digest(fmt.Sprintf("%q %q %q", []string{
		written.Every, written.Cron, written.Dialect, written.Once, written.At, written.Start, written.End,
		written.Jitter.String(), zone.String(), c.project.calendars[calendarName],
	}, written.Days, written.Months))
}

// Timetable returns the keys that say when a schedule, or a flow's own, fires. They are
// as written, and without the zone, the calendar and the jitter.
func (d *Document) Timetable() timetable.Spec {
	keys := d.root
	if d.Kind != KindSchedule {
		keys = d.root.get("schedule")
	}
	if !keys.is(mapNode) {
		return timetable.Spec{}
	}
	return new(reader).timetableKeys(keys.get)
}

func (r *reader) timetableKeys(get func(key string) *node) timetable.Spec {
	text := func(key string) string {
		text, _ := r.text(get(key))
		return text
	}
	return timetable.Spec{
		Every: text("every"), Cron: text("cron"), Dialect: text("dialect"), Once: text("once"),
		Days: r.words(get("days"), "days"), Months: r.words(get("months"), "months"), At: text("at"),
		Start: text("start"), End: text("end"),
	}
}

// words reads a list that, if it is there, may not be empty.
func (r *reader) words(n *node, what string) (words []string) {
	for _, item := range r.oneOrMore(n, what) {
		if word, ok := r.text(item); ok {
			words = append(words, word)
		}
	}
	if n != nil && isEmpty(n) {
		r.problem(n.pos, "the list of %s is empty; add one, or leave the key out", what)
	}
	return words
}

// Ended reports whether the schedule has an end, which has passed.
func (s *Schedule) Ended(now time.Time) bool {
	end, ok := s.Timetable.End()
	return ok && now.After(end)
}

// OnlyScheduled reports whether, at a time, neither the API nor an event may start the flow.
func (f *Flow) OnlyScheduled(now time.Time) bool {
	s := f.Schedule
	return s != nil && s.OnlyScheduled && (!s.APIAfterEnd || !s.Ended(now))
}
