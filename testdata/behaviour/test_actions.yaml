# What a person does to runs and timers, as the actions of a test.
kind: object
name: item
fields: {day: date, size: integer, share: integer}
---
kind: flow
name: divide
object: item
trigger: {change: [created, updated]}
paths:
  - name: on_the_day
    at: day
    steps:
      - {update: "${record}", fields: {share: "${12 % record.size}"}}
---
kind: test
name: a timer is run early, or cancelled
steps:
  - {create: item, count: 3, fields: {id: "i${n}", day: 2027-02-01, size: 5}}
  - {run_timer: divide, path: on_the_day, record: i1}
  - {cancel_timer: divide, record: i2}
  - {cancel_timer: divide, record: i2, fails: no such timer}
  - {expect: morrow.runs, rows: [{record: i1, status: completed}, {record: i2, status: cancelled, reason: by_user}]}
  - {expect: morrow.pending, rows: [{record: i3}]}
---
kind: test
name: a run is retried, or cancelled
steps:
  - {create: item, count: 2, fields: {id: "i${n}", day: 2027-01-05, size: 0}}
  - advance: 3 days
  - {update: item, id: i1, fields: {size: 5}}
  - {retry: divide, record: i1}
  - {cancel: divide}
  - {expect: morrow.runs, rows: [{record: i1, status: completed}, {record: i2, status: cancelled}]}
---
kind: test
name: a deploy runs what is past
steps:
  - {undeploy: divide}
  - {create: item, fields: {id: i1, day: 2027-01-01, size: 5}}
  - {deploy: divide}
  - {expect: morrow.runs, count: 0}
  - {deploy: divide, run_past: true}
  - {expect: item, rows: [{share: 2}]}
