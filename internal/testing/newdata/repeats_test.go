package newdata_test

import (
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/alerts"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const notes = `
{kind: settings, zone: Asia/Tokyo, sweep: "off"}
---
{kind: calendar, name: office, country: US}
---
{kind: object, name: item, fields: {day: date}}
---
{kind: object, name: note, fields: {what: text, at: datetime}}
---
`

func repeating(moment, timetable string) string {
	return notes + `
kind: flow
name: remind
object: item
trigger: {change: [created, updated]}
paths: [{name: again, ` + moment + `, steps: [{create: note, fields: {what: path, at: "${now()}"}}]}]
---
{kind: flow, name: tick, schedule: {` + timetable + `}, steps: [{create: note, fields: {what: schedule, at: "${now()}"}}]}
`
}

// In Tokyo it is 18:00 at the start, so the first time is two hours off.
func TestNewDataNeitherDoublesNorLosesATime(t *testing.T) {
	daily := repeating(`at: day, time: "20:00", repeat: 1 day`, `every: day, at: "20:00"`)
	monthly := repeating(`at: 2 business days after day, time: "20:00", calendar: office, repeat: 1 month`,
		`every: month, days: [2nd business day], at: "20:00", calendar: office`)
	for _, c := range []struct {
		name, project, day string
		// The data arrives after so long.
		after   time.Duration
		tokyo   string
		holiday int
		want    []string
	}{
		{"later, once it has run", daily, "2100-01-01", 150 * time.Minute, "Etc/GMT-8", 20, []string{"04T11:00", "05T12:00"}},
		{"earlier, to a time that has passed", daily, "2100-01-01", 90 * time.Minute, "Etc/GMT-10", 20, []string{"04T10:30", "05T10:00"}},
		{"to the next day, once it has run", monthly, "2099-12-31", 150 * time.Minute, "Etc/GMT-9", 1, []string{"04T11:00"}},
	} {
		for _, url := range []string{"", pgtest.URL(t)} {
			t.Run(c.name, func(t *testing.T) {
				adopt(t, "Etc/GMT-9", 20)
				r := rig.New(t, url, c.project)
				r.Save("item", `{"id": "a", "day": "`+c.day+`"}`)
				r.Elapse(c.after)

				adopt(t, c.tokyo, c.holiday)
				r.Node()
				r.Drain()
				_, err := deploy.Sweep(t.Context(), r.Catalog, store.Production)
				r.Must(err)
				r.Elapse(36 * time.Hour)
				var want []string
				for _, at := range c.want {
					want = append(want, "path 2100-01-"+at+":00Z", "schedule 2100-01-"+at+":00Z")
				}
				r.Expect("note", "what at", want...)
			})
		}
	}
}

func TestARepeatThatIsOverdueWhenDataArrivesStillRuns(t *testing.T) {
	for _, url := range []string{"", pgtest.URL(t)} {
		adopt(t, "Etc/GMT-9", 20)
		r := rig.New(t, url, repeating(`at: day, time: "20:00", repeat: 1 day`, `every: day, at: "20:00"`))
		r.Save("item", `{"id": "a", "day": "2100-01-01"}`)
		r.Drain()
		r.Clock.Set(rig.Start.Add(4 * time.Hour))

		adopt(t, "Etc/GMT-8", 20)
		r.Node()
		r.Elapse(24 * time.Hour)
		r.Expect("note", "what at", "path 2100-01-04T13:00:00Z", "path 2100-01-05T12:00:00Z",
			"schedule 2100-01-04T13:00:00Z", "schedule 2100-01-05T12:00:00Z")
	}
}

func TestWhatRunsOutOfHolidaysSaysSo(t *testing.T) {
	project := repeating(`at: 1 business day after day, calendar: office, repeat: 1 year`,
		`every: year, months: [jan], days: [5], at: "09:00", calendar: office`)
	for _, url := range []string{"", pgtest.URL(t)} {
		adopt(t, "Etc/GMT-9", 20)
		r := rig.New(t, url, project)
		r.Save("item", `{"id": "a", "day": "2100-01-04"}`)
		r.Elapse(48 * time.Hour)
		r.Expect("morrow.pending", "path due", "again 2101-01-01T03:00:00Z")
		look(t, r)
		r.Expect("morrow.alerts", "kind subject", "holidays_unknown tick")

		r.Elapse(365 * 24 * time.Hour)
		look(t, r)
		if failed := r.Rows("morrow.runs", `row.error contains "known only from 2000 to 2100"`, "path"); len(failed) != 1 {
			t.Errorf("the runs that failed are %q; want one", failed)
		}
		r.Expect("morrow.alerts", "kind subject", "holidays_unknown tick", "holidays_unknown office")
	}
}

func look(t *testing.T, r *rig.Rig) {
	r.Must(r.Catalog.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
		_, err := alerts.Look(tx, deployed)
		return err
	}))
}
