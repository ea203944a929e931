package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/report/doctor"
	"github.com/morrow-engine/morrow/internal/report/why"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func encodedTable(url string) string {
	return `CREATE TABLE chats (id integer PRIMARY KEY, status integer, seconds bigint, millis ` + either(url, "DATETIME", "bigint") +
		`, wall timestamp, changed timestamp)`
}

const encoded = `
kind: object
name: chat
table: APP.chats
writable: true
touch: changed
fields:
  status: {values: {open: 0, snoozed: 3, resolved: -1}}
  seconds: {type: datetime, unit: seconds}
  millis: {unit: milliseconds}
  wall: {zone: America/New_York}
`

func expectWhere(t *testing.T, r *rig.Rig, object string, cases map[string]string) {
	t.Helper()
	for where, want := range cases {
		if got := strings.Join(r.Rows(object, where, "id"), " "); got != want {
			t.Errorf("%s found %q, want %q", where, got, want)
		}
	}
}

func TestAColumnsZoneMayHaveAnyOfItsNames(t *testing.T) {
	for zone, want := range map[string]string{"+05:30": "2027-07-01T03:30:00Z", "-0800": "2027-07-01T17:00:00Z", "amsterdam": "2027-07-01T07:00:00Z"} {
		t.Run(zone, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				project := strings.Replace(encoded, "America/New_York", zone, 1)
				r := rig.Application(t, url, encodedTable(url)+`; INSERT INTO chats (id, wall) VALUES (1, '2027-07-01 09:00:00')`, project)
				r.Expect("chat", "wall", want)
				expectWhere(t, r, "chat", map[string]string{`row.wall == datetime("` + want + `")`: "1"})
			})
		})
	}
}

func TestEncodedColumnsAreReadFilteredAndSorted(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, encodedTable(url)+`; INSERT INTO chats (id, status, seconds, millis, wall) VALUES
			(1, 0, 1806483600, 1806483600123, '2027-03-14 01:59:00'), (2, 3, -1, -1, '2027-03-14 02:30:00'),
			(3, -1, 253402300799, 253402300799999, '2027-03-14 03:10:00'), (4, 7, NULL, NULL, '2027-11-07 01:30:00.25'),
			(5, NULL, 0, 0, '2027-11-07 02:00:00')`, encoded)
		r.Expect("chat", "id status seconds millis wall",
			"1 open 2027-03-31T09:00:00Z 2027-03-31T09:00:00.123Z 2027-03-14T06:59:00Z",
			"2 snoozed 1969-12-31T23:59:59Z 1969-12-31T23:59:59.999Z 2027-03-14T07:30:00Z",
			"3 resolved 9999-12-31T23:59:59Z 9999-12-31T23:59:59.999Z 2027-03-14T07:10:00Z",
			"4 7 - - 2027-11-07T05:30:00.25Z",
			"5 - 1970-01-01T00:00:00Z 1970-01-01T00:00:00Z 2027-11-07T07:00:00Z")
		expectWhere(t, r, "chat", map[string]string{
			`row.status == "snoozed"`:                       "2",
			`row.status in ["open", "resolved"]`:            "1 3",
			`row.status != "open"`:                          "2 3 4 5",
			`row.status == null`:                            "5",
			`row.status > "p"`:                              "2 3",
			`row.seconds == "2027-03-31T09:00:00Z"`:         "1",
			`row.seconds >= "2027-03-31T09:00:00.5Z"`:       "3",
			`row.seconds < "2027-03-31T09:00:00.5Z"`:        "1 2 5",
			`not (row.millis > "1969-12-31T23:59:59.999Z")`: "2 4",
			`row.millis > row.seconds`:                      "1 2 3",
			`row.wall > "2027-03-14T07:15:00Z"`:             "2 4 5",
			`row.wall <= "2027-03-14T07:10:00Z"`:            "1 3",
			`row.wall < "2027-11-07T06:10:00Z"`:             "1 2 3 4",
			`row.wall == "2027-03-14T07:30:00Z"`:            "2",
			`row.wall < row.seconds`:                        "1 3",
		})
		for order, want := range map[string]string{"wall": "1 3 2 4 5", "millis desc": "3 1 5 2 4", "status": "4 1 3 2 5"} {
			var got []string
			for request := (query.Request{OrderBy: order, Limit: 2}); len(got) == 0 || request.After != ""; {
				next, err := r.Records("chat", "").List(t.Context(), request, func(page query.Table) error {
					for _, row := range page.Rows {
						got = append(got, row[0].Text())
					}
					return nil
				})
				r.Must(err)
				request.After = next
			}
			if strings.Join(got, " ") != want {
				t.Errorf("by %s: %v, want %s", order, got, want)
			}
		}
	})
}

func TestEncodedColumnsAreCapturedAndWritten(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, encodedTable(url), encoded+`
---
{kind: object, name: seen, fields: {what: text, wall: datetime}}
---
kind: flow
name: wake
object: chat
trigger: {change: [created, updated], becomes: record.status == "snoozed"}
steps: [{create: seen, fields: {what: "${prior.status}>${record.status}", wall: "${prior.wall}"}}]
paths:
  - {name: seconds, at: seconds, steps: [{stop: true}]}
  - {name: millis, at: millis, steps: [{stop: true}]}
  - name: wall
    at: wall
    steps: [{update: "${record}", fields: {status: resolved, seconds: "${now()}", millis: "${now()}", wall: "${now() + hours(1)}"}}]`)
		later := rig.Start.Add(10 * day)
		r.Exec(`INSERT INTO chats (id, status, wall) VALUES (1, 0, '2099-07-01 08:00:00')`,
			fmt.Sprintf(`UPDATE chats SET status = 3, seconds = %d, millis = %d, wall = '2100-01-05 08:00:00'`, later.Unix(), later.UnixMilli()+1))
		r.Drain()
		r.Expect("seen", "what wall", "open>snoozed 2099-07-01T12:00:00Z")
		r.Expect("morrow.pending", "path due", "seconds 2100-01-14T09:00:00Z", "millis 2100-01-14T09:00:00.001Z", "wall 2100-01-05T13:00:00Z")
		r.Elapse(2 * day)
		ran := time.Date(2100, time.January, 5, 13, 0, 0, 0, time.UTC)
		if number(t, r, fmt.Sprintf(`SELECT count(*) FROM chats WHERE status = -1 AND seconds = %d AND millis = %d
			AND wall = '2100-01-05 09:00:00' AND changed = '2100-01-05 13:00:00'`, ran.Unix(), ran.UnixMilli())) != 1 {
			t.Fatalf("the flow wrote %q", r.Rows("chat", "", "status seconds millis wall changed"))
		}

		// A create is touched too, a write that changes nothing is not, and one that sets the field has its way.
		r.Save("chat", `{"id": 1, "status": "resolved"}`, `{"id": 2, "status": "open", "wall": "2100-07-01T12:00:00Z"}`, `{"id": 3, "changed": "2001-01-01T00:00:00Z"}`)
		r.Expect("chat", "id changed", "1 2100-01-05T13:00:00Z", "2 2100-01-06T09:00:00Z", "3 2001-01-01T00:00:00Z")
		if number(t, r, `SELECT id FROM chats WHERE status = 0 AND wall = '2100-07-01 08:00:00'`) != 2 {
			t.Fatal("the new row is not as the application spells it")
		}
	})
}

func TestAValueThatCannotBeReadIsReported(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		project := encoded + "---\n{kind: flow, name: wake, object: chat, trigger: {change: created}, paths: [{name: up, at: seconds, steps: [{stop: true}]}]}"
		r := rig.Application(t, url, encodedTable(url)+`; INSERT INTO chats (id, status, seconds) VALUES (1, 0, 0), (2, 7, 1806483600123), (3, NULL, 1806483600124)`, "")
		const (
			noLabel    = `status holds "7", which has no label under values`
			noDatetime = `seconds holds "1806483600123", which is no datetime, and so reads as null`
		)
		if warnings := strings.Join(r.Apply(project).Warnings, "\n"); !strings.Contains(warnings, "in chat 2, "+noDatetime) {
			t.Errorf("the deploy warned of %q", warnings)
		}
		findings, err := doctor.Examine(t.Context(), r.Catalog, store.Production)
		r.Must(err)
		var got []string
		for _, f := range findings {
			if f.Check == "values" {
				got = append(got, string(f.Status)+" "+strings.TrimPrefix(f.Detail, "rows with a value that cannot be read: "))
			}
		}
		if want := []string{"warning 1; in 2, " + noLabel, "problem 2; in 2, " + noDatetime}; !slices.Equal(got, want) {
			t.Errorf("doctor found %q, want %q", got, want)
		}
		for id, want := range map[string][]string{"1": nil, "2": {noLabel, noDatetime}} {
			e, err := why.Explain(t.Context(), r.Catalog, store.Production, why.Question{Object: "chat", ID: id})
			if r.Must(err); !slices.Equal(e.Unreadable, want) {
				t.Errorf("why %s says %q, want %q", id, e.Unreadable, want)
			}
		}
	})
}

func expectRefusal(t *testing.T, r *rig.Rig, project, want string) {
	t.Helper()
	if _, err := r.TryApply(project, deploy.Options{}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s\n got %v\nwant %s", project, err, want)
	}
}

func TestAnEncodingMustFitItsColumn(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE chats (code integer PRIMARY KEY, name text, n integer)`, "")
		for keys, want := range map[string]string{
			`fields: {code: {values: {a: 1}}}`:                "part of the key",
			`fields: {name: {values: {a: 1}}}`:                "values is for a column of whole numbers",
			`fields: {name: {unit: seconds}}`:                 "unit is for a column of numbers",
			`fields: {n: {zone: Europe/Berlin}}`:              "zone is for a timestamp without a time zone",
			`fields: {n: {unit: second}}`:                     `did you mean "seconds"`,
			`fields: {n: {zone: CET}}`:                        "by its area and city",
			`fields: {n: {unit: seconds, zone: UTC}}`:         "both unit and zone",
			`fields: {n: {type: integer, values: {a: 1}}}`:    "a field with values is text",
			`fields: {n: {values: {a: 1, b: 1}}}`:             "1 has the label a already",
			`fields: {n: {values: {1: 1}}}`:                   "cannot be a number itself",
			`fields: {n: {values: {a: x}}}`:                   "not a whole number",
			`fields: {n: {values: {}}}`:                       "at least one label",
			`fields: {n: {values: {open: 1}, default: opne}}`: "is not one of",
			`fields: {n: {formula: "1", values: {a: 1}}}`:     "cannot have values",
			`touch: name`: "stored datetime field",
			`touch: nmae`: `did you mean "name"`,
		} {
			expectRefusal(t, r, `{kind: object, name: chat, table: APP.chats, `+keys+`}`, want)
		}
		expectRefusal(t, r, `{kind: object, name: own, fields: {n: {unit: seconds}}}`, "unit is only for an object that has a table")
		expectRefusal(t, r, `{kind: object, name: own, touch: updated_at}`, "touch is only for an object that has a table")
	})
}

// An application compares the times in SQLite as text, so Morrow's must be spelled like its own.
func TestATimeIsWrittenToSQLiteAsTheTableSpellsItsOwn(t *testing.T) {
	for name, c := range map[string]struct{ setUp, field, want string }{
		"plain":        {`INSERT INTO jobs VALUES (1, '2027-01-01 00:00:00', '2027-01-01T00:00:00Z')`, "datetime", "2100-03-31 09:00:00.5"},
		"JavaScript":   {`INSERT INTO jobs VALUES (1, '2027-01-01T00:00:00.000Z', NULL)`, "datetime", "2100-03-31T09:00:00.500Z"},
		"Python":       {`INSERT INTO jobs VALUES (1, '2027-01-01T00:00:00.123456', NULL)`, "datetime", "2100-03-31T09:00:00.500000"},
		"empty column": {`INSERT INTO jobs VALUES (1, NULL, '2027-01-01T00:00:00+02:00')`, "datetime", "2100-03-31T09:00:00.5+00:00"},
		"local":        {`INSERT INTO jobs VALUES (1, '2027-01-01T00:00:00Z', NULL)`, "{zone: Asia/Tokyo}", "2100-03-31T18:00:00.5"},
		"Prisma":       {`CREATE TABLE _prisma_migrations (id text)`, "datetime", "2100-03-31T09:00:00.500+00:00"},
		"empty table":  {`SELECT 1`, "datetime", "2100-03-31 09:00:00.5"},
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.Application(t, "", `CREATE TABLE jobs (id integer PRIMARY KEY, due datetime, made datetime);`+c.setUp,
				`{kind: object, name: job, table: jobs, writable: true, fields: {due: `+c.field+`}}`)
			r.Save("job", `{"id": "2", "due": "2100-03-30T09:00:00.5Z"}`)
			r.Save("job", `{"id": "2", "due": "2100-03-31T09:00:00.5Z"}`, `{"id": "3", "due": "2100-03-31T09:00:00.5Z"}`)
			if n := number(t, r, `SELECT count(*) FROM jobs WHERE due = '`+c.want+`'`); n != 2 {
				t.Errorf("%d of 2 rows have %s", n, c.want)
			}
			if ids := r.Rows("job", `row.due == datetime("2100-03-31T09:00:00.5Z")`, "id"); len(ids) != 2 {
				t.Errorf("a filter finds %q", ids)
			}
		})
	}
}

// The server's zone data may still have Vancouver's clocks go back in November.
func TestALocalTimeIsReadByTheZoneDataThatWroteIt(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, encodedTable(url), strings.Replace(encoded, "America/New_York", "America/Vancouver", 1))
		r.Save("chat", `{"id": "1", "wall": "2027-12-01T20:00:00Z"}`, `{"id": "2", "wall": "2019-12-01T20:00:00Z"}`)
		r.Expect("chat", "wall", "2027-12-01T20:00:00Z", "2019-12-01T20:00:00Z")
	})
}
