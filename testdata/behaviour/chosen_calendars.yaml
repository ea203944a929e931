# Calendars that differ by weekday or by record, measures of time, and repeats of a record's own length.
# Tests start on Monday 4 January 2027 at 09:00 UTC.
{kind: calendar, name: office, hours: ["09:00-17:00"]}
---
{kind: calendar, name: shop, hours: {mon-fri: ["09:00-17:00"], sat: ["09:00-13:00"]}}
---
{kind: calendar, name: mornings, hours: ["09:00-11:00"]}
---
{kind: object, name: team, fields: {calendar: text, hours: json}}
---
kind: object
name: ticket
fields: {team: ref(team), calendar: text, keys: json, due: datetime, day: date, n: integer}
---
{kind: object, name: note, fields: {body: text, written: datetime}}
---
kind: test
name: an extra workday overrules a holiday, and borrows Monday's hours where its weekday has none
start: 2027-01-08T16:00:00Z
steps:
  - deploy:
      kind: calendar
      name: sale
      hours: {mon: "10:00-12:00", tue-fri: "09:00-17:00"}
      holidays: [2027-01-11, 2027-01-12]
      extra_workdays: [2027-01-10, 2027-01-12]
  - deploy: {kind: flow, name: f, object: ticket, trigger: {change: created}, paths: [{name: p, after: "${record.n} business hours", calendar: sale, steps: [{stop: true}]}]}
  - {create: ticket, fields: {id: a, n: 2}}
  - {create: ticket, fields: {id: b, n: 4}}
  - {expect: morrow.pending, rows: [{record: a, due: "2027-01-10T11:00:00Z"}, {record: b, due: "2027-01-12T10:00:00Z"}]}
---
kind: test
name: a timer follows its team's choice of calendar, and a deploy of that calendar
steps:
  - deploy: {kind: flow, name: f, object: ticket, trigger: {change: created}, paths: [{name: p, after: 4 business hours, calendar: "${record.team.calendar}", steps: [{stop: true}]}]}
  - {create: team, fields: {id: x, calendar: office}}
  - {create: ticket, fields: {id: t, team: x}}
  - {expect: morrow.pending, rows: [{due: "2027-01-04T13:00:00Z"}]}
  - {update: team, id: x, fields: {calendar: mornings}}
  - {expect: morrow.pending, rows: [{due: "2027-01-05T11:00:00Z"}]}
  - deploy: {kind: calendar, name: mornings, hours: ["09:00-12:00"]}
  - {expect: morrow.pending, rows: [{due: "2027-01-05T10:00:00Z"}]}
---
kind: test
name: a calendar can be a json field, or be made of a record's fields
steps:
  - deploy:
      kind: flow
      name: f
      object: ticket
      trigger: {change: created}
      paths:
        - {name: whole, after: 3 business hours, calendar: "${record.keys}", steps: [{stop: true}]}
        - {name: parts, after: 3 business hours, calendar: {hours: "${record.team.hours}", holidays: [2027-01-05]}, steps: [{stop: true}]}
  - {create: team, fields: {id: x, hours: {mon-wed: "08:00-10:00"}}}
  - {create: ticket, fields: {id: t, team: x, keys: {hours: ["09:00-17:00"], zone: America/New_York}}}
  - {expect: morrow.pending, rows: [{path: whole, due: "2027-01-04T17:00:00Z"}, {path: parts, due: "2027-01-06T10:00:00Z"}]}
  - {update: ticket, id: t, fields: {keys: office, team: null}}
  - {expect: morrow.pending, rows: [{path: whole, due: "2027-01-04T12:00:00Z"}, {path: parts, due: "2027-01-04T12:00:00Z"}]}
---
kind: test
name: with no calendar chosen, business hours count by within
steps:
  - deploy: {kind: flow, name: f, object: ticket, trigger: {change: created}, paths: [{name: p, after: 3 business hours, calendar: "${record.calendar}", within: mornings, steps: [{stop: true}]}]}
  - {create: ticket, fields: {id: a}}
  - {create: ticket, fields: {id: b, calendar: office}}
  - {expect: morrow.pending, rows: [{record: a, due: "2027-01-05T10:00:00Z"}, {record: b, due: "2027-01-05T09:00:00Z"}]}
---
kind: test
name: an unknown calendar fails the run, and deploying it gives the timer its time
steps:
  - deploy: {kind: flow, name: f, object: ticket, trigger: {change: created}, paths: [{name: p, after: 2 hours, within: "${record.calendar}", steps: [{stop: true}]}]}
  - {create: ticket, fields: {id: a, calendar: evenings}}
  - {expect: morrow.runs, where: row.error contains "unknown calendar \"evenings\"" and row.status == "retrying", count: 1}
  - deploy: {kind: calendar, name: evenings, hours: ["18:00-22:00"]}
  - {expect: morrow.pending, rows: [{due: "2027-01-04T18:00:00Z", attempt: 1}]}
---
kind: test
name: a faulty map of keys says what is wrong with it
steps:
  - deploy: {kind: flow, name: f, object: ticket, trigger: {change: created}, paths: [{name: p, after: 2 hours, within: "${record.keys}", steps: [{stop: true}]}]}
  - {create: ticket, fields: {keys: {huors: ["09:00-17:00"]}}}
  - {create: ticket, fields: {keys: 7}}
  - {expect: morrow.runs, where: row.error contains "unknown key \"huors\"", count: 1}
  - {expect: morrow.runs, where: row.error contains "a calendar is a name", count: 1}
---
kind: test
name: an arm keeps the calendar that its step chose
steps:
  - deploy: {kind: flow, name: f, object: ticket, trigger: {change: created}, steps: [{wait: [{name: w, at: 2 business hours after due, calendar: "${record.keys}"}]}]}
  - {create: ticket, fields: {id: t, due: "2027-01-05T09:00:00Z", keys: {hours: "12:00-13:00"}}}
  - {expect: morrow.waits, rows: [{due: "2027-01-06T13:00:00Z"}]}
  - {update: ticket, id: t, fields: {due: "2027-01-06T09:00:00Z", keys: office}}
  - {expect: morrow.waits, rows: [{due: "2027-01-07T13:00:00Z"}]}
---
kind: test
name: a date that is measured by a calendar moves with a deploy of it
steps:
  - deploy:
      kind: flow
      name: f
      object: ticket
      trigger: {change: created}
      paths: [{name: p, after: "${business_minutes_between(record.day, record.due, 'mornings')} minutes", steps: [{stop: true}]}]
  - {create: ticket, fields: {day: 2027-01-05, due: "2027-01-06T00:00:00Z"}}
  - {expect: morrow.pending, rows: [{due: "2027-01-04T11:00:00Z"}]}
  - deploy: {kind: calendar, name: mornings, hours: ["09:00-12:00"]}
  - {expect: morrow.pending, rows: [{due: "2027-01-04T12:00:00Z"}]}
---
kind: test
name: time is measured in whole units toward zero
steps:
  - deploy:
      kind: flow
      name: f
      steps:
        - set: {a: "${datetime('2027-01-08T16:00:00Z')}", b: "${datetime('2027-01-12T10:00:45Z')}"}
        - {create: note, fields: {body: "elapsed ${seconds_between(a, b)} ${minutes_between(b, a)} ${hours_between(date(a), a)}"}}
        - {create: note, fields: {body: "minutes ${business_minutes_between(a, b, 'shop')} ${business_minutes_between(b, a, {hours: '16:30-18:00'})}"}}
        - {create: note, fields: {body: "days ${business_days_between(a, b)} ${business_days_between(b, a, 'shop')} ${business_days_between(date(a), date(b))}"}}
  - start: f
  - {expect: note, rows: [{body: elapsed 324045 -5400 16}, {body: minutes 840 -180}, {body: days 1 -2 2}]}
---
kind: test
name: merge sets one key of a json field
steps:
  - deploy: {kind: flow, name: f, object: ticket, trigger: {change: created}, steps: [{update: "${record}", fields: {keys: "${merge(record.keys, {seen: today(), b: 3})}"}}]}
  - {create: ticket, fields: {id: a, keys: {a: [1], b: 2}}}
  - {create: ticket, fields: {id: b}}
  - {create: ticket, fields: {id: c, keys: [1]}}
  - {expect: ticket, rows: [{id: a, keys: {a: [1], b: 3, seen: "2027-01-04"}}, {id: b, keys: {b: 3, seen: "2027-01-04"}}, {id: c, keys: [1]}]}
  - {expect: morrow.runs, where: row.error contains "merge takes", count: 1}
---
kind: test
name: a repeat follows its number, and is cancelled when that is emptied
steps:
  - deploy: {kind: flow, name: f, object: ticket, trigger: {change: [created, updated]}, paths: [{name: p, at: day, repeat: "${record.n} months", steps: [{stop: true}]}]}
  - {create: ticket, fields: {id: t, day: 2026-10-31, n: 6}}
  - {expect: morrow.pending, rows: [{due: "2027-04-30T00:00:00Z"}]}
  - {update: ticket, id: t, fields: {n: 2}}
  - {expect: morrow.pending, rows: [{due: "2027-02-28T00:00:00Z"}]}
  - {update: ticket, id: t, fields: {n: null}}
  - {expect: morrow.runs, rows: [{status: cancelled, reason: date_cleared}]}
  - {update: ticket, id: t, fields: {n: 0}}
  - {expect: morrow.runs, where: row.error contains "repeat must be longer than zero", count: 1}
  - {update: ticket, id: t, fields: {n: 12}}
  - {expect: morrow.pending, rows: [{due: "2027-10-31T00:00:00Z", attempt: 1}]}
