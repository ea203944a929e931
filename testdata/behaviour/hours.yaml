# Business hours, and work that keeps to them. Tests start on Monday at 09:00 UTC, which is 10:00 in Berlin.
{kind: calendar, name: desk, zone: Europe/Berlin, hours: ["09:00-12:00", "13:00-17:00"], holidays: [2027-01-06]}
---
{kind: calendar, name: daytime, hours: ["08:00-20:00"]}
---
{kind: object, name: ticket, fields: {due: datetime, zone: text}}
---
{kind: object, name: alarm, fields: {}}
---
{kind: object, name: job, fields: {broken: boolean}}
---
{kind: object, name: note, fields: {body: text}}
---
kind: flow
name: chase
object: ticket
trigger: {change: [created, updated]}
paths:
  - {name: local, at: due, zone: "${record.zone}", within: daytime, steps: [{create: note}]}
---
kind: flow
name: nag
object: alarm
trigger: {change: created}
paths:
  - {name: again, after: 90 business minutes, repeat: 5 business hours, calendar: desk, steps: [{create: note}]}
---
kind: flow
name: office
object: job
within: desk
retry: [9 hours]
trigger: {change: created}
steps:
  - {if: record.broken and run.attempt == 1, then: [{fail: broken}]}
  - {create: note, fields: {body: begun}}
  - wait: 2 business hours
  - {create: note, fields: {body: waited}}
  - wait: 6 hours
  - {create: note, fields: {body: resumed}}
---
kind: flow
name: warn
object: ticket
steps:
  - wait: [{at: 2 business hours before due, within: desk}]
---
kind: test
name: a repeat counts open time, across lunch, nights and a holiday
steps:
  - {create: alarm}
  - advance: 2027-01-07T12:00:00+01:00
  - expect: note
    rows:
      - {created_at: "2027-01-04T11:30:00+01:00"}
      - {created_at: "2027-01-05T09:30:00+01:00"}
      - {created_at: "2027-01-05T15:30:00+01:00"}
  - {expect: morrow.pending, rows: [{due: "2027-01-07T13:30:00+01:00"}]}
---
kind: test
name: a calendar without a zone is open in the moment's
steps:
  - {create: ticket, fields: {due: "2027-01-08T21:00:00+09:00", zone: Asia/Tokyo}}
  - {expect: morrow.pending, rows: [{due: "2027-01-11T08:00:00+09:00"}]}
---
kind: test
name: a timer that is late still waits for open time
steps:
  - {create: ticket, fields: {due: "2027-01-04T19:00:00Z"}}
  - outage: 2027-01-04T23:00:00Z
  - {expect: morrow.pending, rows: [{due: "2027-01-05T08:00:00Z"}]}
  - advance: 1 day
  - {expect: note, rows: [{created_at: "2027-01-05T08:00:00Z"}]}
---
kind: test
name: a flow starts and resumes only in open time
start: 2027-01-04T20:00:00+01:00
steps:
  - {create: job}
  - advance: 1 week
  - expect: note
    rows:
      - {body: begun, created_at: "2027-01-05T09:00:00+01:00"}
      - {body: waited, created_at: "2027-01-05T11:00:00+01:00"}
      - {body: resumed, created_at: "2027-01-07T09:00:00+01:00"}
---
kind: test
name: and retries only then
steps:
  - {create: job, fields: {broken: true}}
  - advance: 2027-01-05T10:00:00+01:00
  - {expect: note, rows: [{created_at: "2027-01-05T09:00:00+01:00"}]}
---
kind: test
name: an arm keeps to its calendar as it follows its field
steps:
  - {create: ticket, fields: {id: t, due: "2027-01-07T10:00:00+01:00"}}
  - {start: warn, record: t}
  - {expect: morrow.waits, rows: [{due: "2027-01-05T16:00:00+01:00"}]}
  - advance: 2027-01-04T20:00:00+01:00
  - {update: ticket, id: t, fields: {due: "2027-01-04T12:00:00+01:00"}}
  - {expect: morrow.waits, rows: [{due: "2027-01-05T09:00:00+01:00"}]}
