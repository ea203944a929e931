package store

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/timetable"
)

// Up to format 12 some timetables were read in another way. A day or a weekday of cron such as */2 counted as
// restricted, a ? could stand where it marks a line of AWS's, and a day that came from start skipped shorter months.

// rereadTimetables keeps every stored timetable loading, and tells of those whose times change.
func (tx *Tx) rereadTimetables() error {
	if err := tx.respellRefusedLines(); err != nil {
		return err
	}
	return tx.InEachEnvironment(tx.noteChangedSchedules)
}

// respellRefusedLines rewrites each cron line that would now be refused, so that it fires as it did.
func (tx *Tx) respellRefusedLines() error {
	versions, err := tx.versionsWhere(compose(`kind IN ('flow', 'schedule') AND source LIKE %s`, tx.text("%cron%")))
	for _, v := range versions {
		written := parseSource(v)[0].Timetable()
		if _, refusal := timetable.New(written); written.Cron == "" || refusal == nil {
			continue
		}
		v.Source = strings.ReplaceAll(v.Source, written.Cron, formerCron(written))
		v.Digest = parseSource(v)[0].Digest
		versionsTable.update(tx, []*Version{&v})
	}
	return err
}

// formerCron returns a line that now means what a timetable's used to.
func formerCron(written timetable.Spec) string {
	fields := strings.Fields(written.Cron)
	if len(fields) < 5 {
		return written.Cron // It is a macro.
	}
	day, weekday := 2, 4
	if len(fields) > 5 {
		day, weekday = 3, 5
	}
	for i, field := range fields {
		items := strings.Split(field, ",")
		for j, item := range items {
			first, step, stepped := strings.Cut(item, "/")
			isWildcard := first == "*" || first == "?"
			switch {
			case i != day && i != weekday:
				items[j] = strings.ReplaceAll(item, "?", "*")
			case !isWildcard || !stepped || step == "1":
			case i == day:
				items[j] = "1-31/" + step
			default:
				items[j] = "SUN-SAT/" + step
			}
		}
		fields[i] = strings.Join(items, ",")
	}
	return strings.Join(fields, " ")
}

// formerTimetable returns the times that a schedule used to have, or nil if it is read as it was.
func formerTimetable(written timetable.Spec, s *spec.Schedule, deployed time.Time) *timetable.Timetable {
	switch {
	case written.Cron != "":
		written.Cron = formerCron(written)
	case written.Every != "" && written.Days == nil:
		day, _ := calendar.Wall(s.Timetable.Start(deployed), s.Zone)
		written.Days = []string{strconv.Itoa(day.UTC().Day())}
	default:
		return nil
	}
	former, _ := timetable.New(written) // It refuses days for the spans that have none.
	return former
}

func (tx *Tx) noteChangedSchedules() error {
	project, err := tx.deployedProject()
	if err != nil {
		return err
	}
	deployments, err := tx.Deployments()
	if err != nil {
		return err
	}
	deployments = slices.DeleteFunc(deployments, func(d Deployment) bool {
		s := project.Schedules[d.Name]
		return s == nil || s.Own != (d.Kind == spec.KindFlow) || !s.Own && d.Kind != spec.KindSchedule
	})
	for _, d := range deployments {
		states, err := tx.Schedules([]string{d.Name}, NoLock)
		if err != nil {
			return err
		}
		for _, state := range states {
			tx.noteIfChanged(d, project.Schedules[d.Name], state)
		}
	}
	return nil
}

// noteIfChanged has a schedule whose times change go on from now, and leaves a notice if it is deployed.
func (tx *Tx) noteIfChanged(d Deployment, s *spec.Schedule, state *Schedule) {
	written := parseSource(d.Version)[0].Timetable()
	written.Zone = s.Zone
	present, err := timetable.New(written)
	former := formerTimetable(written, s, state.DeployedAt)
	if err != nil || former == nil {
		return
	}
	// One set of times holds the other, so they differ only if their sizes do.
	until := tx.Now.AddDate(8, 0, 0)
	_, had := former.Last(state.Since, until, state.DeployedAt)
	_, has := present.Last(state.Since, until, state.DeployedAt)
	if had == has {
		return
	}
	// A time that has passed, and that it did not have then, must not fire now.
	since := tx.Now
	if owed, ok := former.Next(state.Since, state.DeployedAt); ok && !owed.After(since) {
		since = owed.Add(-calendar.Tick)
	}
	state.Since = since
	if !state.Due.IsZero() {
		state.Due = tx.Now
	}
	tx.SaveSchedules([]*Schedule{state})
	if d.Live {
		tx.AddNotice(Notice{Subject: d.Name, Message: fmt.Sprintf("The upgrade has changed the times of %s. It was: %s. It is now: %s. To see them: morrow next %[1]s --env %[4]s",
			d.Name, former.Describe(), present.Describe(), tx.Env)})
	}
}
