// Package newdata_test gives a database newer zones and holidays. A process never goes back to
// older ones, so these tests have one to themselves.
package newdata_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/platform/tzdb"
	"github.com/morrow-engine/morrow/internal/report/doctor"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// The rig's clock starts on Monday 4 January 2100, at 09:00 UTC.
const project = `
{kind: settings, zone: Asia/Tokyo, sweep: "off"}
---
{kind: calendar, name: office, country: US}
---
{kind: object, name: item, fields: {day: date}}
---
{kind: object, name: note, fields: {what: text, at: datetime}}
---
kind: flow
name: remind
object: item
trigger: {change: [created, updated]}
paths:
  - {name: zone, at: day, time: "20:00", steps: [{create: note, fields: {what: "path ${record.id}", at: "${now()}"}}]}
  - {name: holiday, at: 1 business day after day, zone: UTC, calendar: office, steps: [{create: note, fields: {what: "holiday ${record.id}", at: "${now()}"}}]}
---
kind: flow
name: pause
object: item
trigger: {change: created, if: record.id == "a"}
steps:
  - {start: later, record: "${record}", at: day, time: "21:00"}
  - wait: [{at: day, time: "22:00"}]
  - {create: note, fields: {what: wait, at: "${now()}"}}
---
{kind: flow, name: later, object: item, steps: [{create: note, fields: {what: start, at: "${now()}"}}]}
---
{kind: flow, name: tick, schedule: {every: week, days: [wed], at: "23:00"}, steps: [{create: note, fields: {what: schedule, at: "${now()}"}}]}
`

// editions counts the versions that the tests have made up, so that each is newer than the last.
var editions int

// zones returns a new release in which Tokyo keeps another zone's time.
func zones(tokyo string) (version string, packed []byte) {
	editions++
	release := tzdb.Release{Version: fmt.Sprintf("%da", 3000+editions), Files: maps.Clone(tzdb.BuiltIn().Files)}
	release.Files["Asia/Tokyo"] = release.Files[tokyo]
	return release.Version, release.Pack()
}

// holidays returns a new table in which the US has one holiday, in January 2100.
func holidays(t *testing.T, day int) (version string, packed []byte) {
	editions++
	version = fmt.Sprint(3000 + editions)
	var out bytes.Buffer
	table := zip.NewWriter(&out)
	file, err := table.Create("US")
	if err == nil {
		_, err = fmt.Fprintf(file, "US 2000 2100 %d\n", calendar.NewDate(2100, time.January, day))
	}
	if err != nil || table.SetComment(version) != nil || table.Close() != nil {
		t.Fatal("cannot make a table of holidays")
	}
	return version, out.Bytes()
}

// adopt has this process use a release in which Tokyo keeps another zone's time, and a table with one holiday.
func adopt(t *testing.T, tokyo string, holiday int) {
	_, release := zones(tokyo)
	_, table := holidays(t, holiday)
	if calendar.ZoneData.Adopt(release) != nil || calendar.HolidayData.Adopt(table) != nil {
		t.Fatal("cannot adopt the data")
	}
}

func TestANodeWithNewerDataMovesWhatIsPending(t *testing.T) {
	for _, url := range []string{"", pgtest.URL(t)} {
		adopt(t, "Etc/GMT-9", 7)
		r := rig.New(t, url, project)
		r.Save("item", `{"id": "a", "day": "2100-01-06"}`, `{"id": "ran", "day": "2100-01-04"}`)
		r.Elapse(150 * time.Minute)

		adopt(t, "Etc/GMT-7", 5)
		r.Node()
		_, err := deploy.Sweep(t.Context(), r.Catalog, store.Production)
		r.Must(err)
		r.Elapse(5 * 24 * time.Hour)
		r.Expect("note", "what at",
			"path ran 2100-01-04T11:00:00Z", "holiday ran 2100-01-06T00:00:00Z",
			"path a 2100-01-06T13:00:00Z", "holiday a 2100-01-07T00:00:00Z",
			"start 2100-01-06T14:00:00Z", "wait 2100-01-06T15:00:00Z", "schedule 2100-01-06T16:00:00Z")
	}
}

// Work that is late is put right as it comes due. Work that is to be earlier must be found.
func TestWorkMovesEarlierWithoutASweep(t *testing.T) {
	for _, url := range []string{"", pgtest.URL(t)} {
		adopt(t, "Etc/GMT-9", 7)
		r := rig.New(t, url, project)
		r.Save("item", `{"id": "a", "day": "2100-01-06"}`)
		r.Drain()

		adopt(t, "Etc/GMT-11", 20)
		r.Node()
		r.Elapse(5 * 24 * time.Hour)
		r.Expect("note", "what at", "path a 2100-01-06T09:00:00Z", "holiday a 2100-01-07T00:00:00Z",
			"start 2100-01-06T10:00:00Z", "wait 2100-01-06T11:00:00Z", "schedule 2100-01-06T12:00:00Z")
	}
}

func TestANodeWithOlderDataUsesTheDatabases(t *testing.T) {
	for _, url := range []string{"", pgtest.URL(t)} {
		adopt(t, "Etc/GMT-9", 7)
		r := rig.New(t, url, project)
		r.Drain()

		// This is what another process leaves, which has newer data than this one.
		publish := func(name, version string, packed []byte) {
			r.Exec(fmt.Sprintf(`UPDATE %s SET version = '%s', packed = '%s' WHERE name = '%s'`,
				table(url, "datasets"), version, base64.StdEncoding.EncodeToString(packed), name))
			r.Exec(`UPDATE ` + table(url, "environments") + ` SET generation = generation + 1`)
		}
		zoneVersion, packed := zones("Etc/GMT-11")
		publish("zones", zoneVersion, packed)
		holidayVersion, packed := holidays(t, 20)
		publish("holidays", holidayVersion, packed)

		r.Save("item", `{"id": "b", "day": "2100-01-06"}`)
		r.Drain()
		r.Expect("morrow.pending", "path due", "zone 2100-01-06T09:00:00Z", "holiday 2100-01-07T00:00:00Z")

		findings, err := doctor.Examine(t.Context(), r.Node(), store.Production)
		r.Must(err)
		var got []string
		for _, f := range findings {
			if f.Check == "dates" {
				got = append(got, string(f.Status)+": "+f.Detail)
			}
		}
		want := "ok: tzdata " + zoneVersion + ", holidays " + holidayVersion + "; warning: the public holidays of US are known only from 2000 to 2100"
		if strings.Join(got, "; ") != want {
			t.Errorf("the doctor found %q; want %q", got, want)
		}
	}
}

func TestOlderDataIsNeverAdopted(t *testing.T) {
	_, older := zones("Etc/GMT-1")
	adopt(t, "Etc/GMT-9", 7)
	before := calendar.DataVersions()
	if err := calendar.ZoneData.Adopt(older); err != nil || calendar.DataVersions() != before {
		t.Errorf("got %s, %v; want %s", calendar.DataVersions(), err, before)
	}
}

// table returns the name of one of Morrow's own tables.
func table(url, name string) string {
	if url == "" {
		return "morrow_" + name
	}
	return name
}
