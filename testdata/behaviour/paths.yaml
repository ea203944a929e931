# Timers: repeats, lateness, retries, clock changes and new versions.
kind: settings
zone: Europe/Berlin
---
kind: object
name: item
fields: {route: text, state: text, day: date, at: datetime, zone: text, lead: integer, nudges: integer}
---
kind: object
name: note
fields: {body: text, due: datetime}
---
kind: flow
name: monthly
object: item
trigger: {change: [created, updated], becomes: record.route == "monthly"}
paths:
  - name: bill
    at: day
    repeat: 1 month
    while: record.state != "ended"
    skip_if_late: 2 days
    steps:
      - {create: note, fields: {due: "${run.due}"}}
      - {if: record.state == "last", then: [{update: "${record}", fields: {state: ended}}]}
---
kind: flow
name: idle
object: item
trigger: {change: [created, updated], if: record.route == "idle"}
paths:
  - name: nudge
    at: 3 days after updated_at
    steps: [{update: "${record}", fields: {nudges: "${(record.nudges ?? 0) + 1}"}}]
---
kind: flow
name: lead
object: item
trigger: {change: [created, updated], becomes: record.route == "lead"}
retry: [1 hour, 1 hour]
paths:
  - name: warn
    at: ${record.lead} hours before at
    zone: ${record.zone}
    steps:
      - {if: record.state == "bad", then: [{fail: bad}]}
      - {create: note, fields: {due: "${run.due}", body: "attempt ${run.attempt}"}}
---
kind: flow
name: night
object: item
trigger: {change: created, if: record.route == "night"}
paths:
  - {name: wall, at: day, time: "02:30", steps: [{stop: true}]}
  - {name: elapsed, at: 24 hours after at, steps: [{stop: true}]}
  - {name: calendar, at: 1 day after at, steps: [{stop: true}]}
---
kind: test
name: repeats count from the first time, and end with their while
steps:
  - {create: item, fields: {id: i, route: monthly, day: 2027-01-31}}
  - advance: "2027-03-15T00:00:00Z"
  - {update: item, id: i, fields: {state: last}}
  - advance: 1 year
  - {expect: note, rows: [{due: "2027-01-31T00:00:00+01:00"}, {due: "2027-02-28T00:00:00+01:00"}, {due: "2027-03-31T00:00:00+02:00"}]}
  - {expect: morrow.runs, where: row.status != "completed", count: 0}
  - {expect: morrow.pending, count: 0}
---
kind: test
name: after an outage a late repeat is skipped, and those in between are passed over
steps:
  - {create: item, fields: {id: i, route: monthly, day: 2027-01-10}}
  - outage: "2027-03-20T00:00:00Z"
  - {expect: morrow.runs, rows: [{status: skipped, reason: too_late, due: "2027-01-10T00:00:00+01:00"}]}
  - {expect: morrow.pending, rows: [{due: "2027-04-10T00:00:00+02:00"}]}
---
kind: test
name: a repeat follows its date, and an edit at the instant it ran does not run it again
steps:
  - {create: item, fields: {id: i, route: monthly, day: 2027-03-10}}
  - {update: item, id: i, fields: {day: 2026-12-10}}
  - advance: "2027-01-10T00:00:00+01:00"
  - {update: item, id: i, fields: {state: other}}
  - {update: item, id: i, fields: {day: 2026-11-10}}
  - {expect: note, count: 1}
  - {expect: morrow.pending, rows: [{due: "2027-02-10T00:00:00+01:00"}]}
---
kind: test
name: meeting while again arms a new timer
steps:
  - {create: item, fields: {id: i, route: monthly, day: 2027-01-10}}
  - {update: item, id: i, fields: {state: ended}}
  - {expect: morrow.pending, count: 0}
  - {update: item, id: i, fields: {state: back}}
  - {expect: morrow.pending, count: 1}
---
kind: test
name: updated_at moves the timer, but the flow's own write does not arm it again
steps:
  - {create: item, fields: {id: i, route: idle}}
  - advance: 2 days
  - {update: item, id: i, fields: {state: touched}}
  - {expect: morrow.pending, rows: [{due: "2027-01-09T09:00:00Z"}]}
  - advance: 1 month
  - {expect: item, rows: [{nudges: 1}]}
  - {update: item, id: i, fields: {state: again}}
  - advance: 1 month
  - {expect: item, rows: [{nudges: 2}]}
---
kind: test
name: a timer moved into the past runs at once, unless its instant is over
steps:
  - {create: item, count: 2, fields: {id: "i${n}", route: lead, lead: 5, at: "2027-02-01T00:00:00Z"}}
  - {update: item, id: i1, fields: {at: "2027-01-04T10:00:00Z"}}
  - {update: item, id: i2, fields: {at: "2027-01-04T08:00:00Z"}}
  - {expect: morrow.runs, rows: [{record: i1, status: completed}, {record: i2, status: skipped, reason: too_late}]}
  - {expect: note, rows: [{due: "2027-01-04T05:00:00Z"}]}
---
kind: test
name: a retry is cancelled like a timer, and gives way to a date that moves ahead
steps:
  - {create: item, count: 3, fields: {id: "i${n}", route: lead, state: bad, lead: 1, at: "2027-01-04T11:00:00Z"}}
  - advance: 90 minutes
  - {update: item, id: i1, fields: {route: other}}
  - {update: item, id: i2, fields: {state: good, at: "2027-01-05T11:00:00Z"}}
  - {update: item, id: i3, fields: {state: good}}
  - advance: 2 days
  - expect: morrow.runs
    rows:
      - {record: i1, status: cancelled, reason: no_longer_matches, attempts: 1, error: bad}
      - {record: i2, status: cancelled, reason: date_moved}
      - {record: i2, status: completed, attempts: 1}
      - {record: i3, status: completed, attempts: 2, error: null}
  - {expect: note, rows: [{due: "2027-01-05T10:00:00Z", body: attempt 1}, {due: "2027-01-04T10:00:00Z", body: attempt 2}]}
---
kind: test
name: a zone that does not exist fails a run, and fixing it arms the timer
steps:
  - {create: item, fields: {id: i, route: lead, lead: 1, at: "2027-02-01T00:00:00Z", zone: Mars/Olympus}}
  - {expect: morrow.runs, where: row.error contains "Mars/Olympus", rows: [{status: retrying}]}
  - {update: item, id: i, fields: {zone: UTC}}
  - {expect: morrow.pending, rows: [{due: "2027-01-31T23:00:00Z", attempt: 1}]}
---
kind: test
name: hours are elapsed time, days keep the wall clock, and a missing time is the end of its gap
steps:
  - {create: item, fields: {id: spring, route: night, day: 2027-03-28, at: "2027-03-27T12:00:00+01:00"}}
  - {create: item, fields: {id: autumn, route: night, day: 2027-10-31}}
  - expect: morrow.pending
    rows:
      - {path: wall, due: "2027-03-28T03:00:00+02:00"}
      - {path: elapsed, due: "2027-03-28T13:00:00+02:00"}
      - {path: calendar, due: "2027-03-28T12:00:00+02:00"}
      - {path: wall, due: "2027-10-31T02:30:00+02:00"}
---
kind: test
name: a new version cancels the timers of a path that is gone, and arms a new one unless told not to
steps:
  - {create: item, fields: {id: i, route: night, day: 2027-03-01, at: "2027-03-01T12:00:00Z"}}
  - deploy:
      kind: flow
      name: night
      object: item
      trigger: {change: created, if: record.route == "night"}
      paths:
        - {name: wall, at: day, time: "05:00", steps: [{stop: true}]}
        - {name: added, at: at, steps: [{stop: true}]}
        - {name: quiet, at: at, existing: false, steps: [{stop: true}]}
  - {expect: morrow.pending, rows: [{path: wall, due: "2027-03-01T05:00:00+01:00"}, {path: added}]}
  - {expect: morrow.runs, rows: [{path: elapsed, reason: path_removed}, {path: calendar, reason: path_removed}]}
---
kind: test
name: new settings move the timers that use their zone
steps:
  - {create: item, fields: {route: night, day: 2027-03-01}}
  - deploy: {kind: settings, zone: Asia/Tokyo}
  - {expect: morrow.pending, rows: [{due: "2027-03-01T02:30:00+09:00"}]}
---
kind: test
name: the timers of an undeployed flow still follow their records, but none is armed
steps:
  - {create: item, count: 2, fields: {id: "i${n}", route: monthly, day: 2027-02-01}}
  - undeploy: monthly
  - {update: item, id: i1, fields: {day: 2027-02-05}}
  - {delete: item, id: i2}
  - {create: item, fields: {route: monthly, day: 2027-02-01}}
  - {expect: morrow.pending, rows: [{record: i1, due: "2027-02-05T00:00:00+01:00"}]}
  - advance: 1 year
  - {expect: morrow.runs, rows: [{reason: record_deleted}, {reason: flow_undeployed}]}
  - {expect: morrow.deploys, where: row.name == "monthly", rows: [{action: deployed}, {action: undeployed}]}
---
kind: test
name: an object gains a field freely, and loses none by accident
steps:
  - {create: note, fields: {body: kept}}
  - deploy: {kind: object, name: note, fields: {body: text, due: datetime, rank: {type: integer, default: 3}}}
  - {expect: note, rows: [{body: kept, rank: 3}]}
  - {deploy: {kind: object, name: note, fields: {body: text, due: datetime}}, fails: allow-data-loss}
  - {deploy: {kind: object, name: note, fields: {body: text, rank: integer}}, fails: "while the deployed flow lead or the deployed flow monthly uses it"}
---
kind: test
name: a repeat from updated_at keeps its interval though each run moves that, and starts again on an edit
steps:
  - deploy:
      kind: flow
      name: idle
      object: item
      trigger: {change: [created, updated]}
      paths: [{name: nudge, at: 1 day after updated_at, repeat: 7 days, steps: [{update: "${record}", fields: {nudges: "${(record.nudges ?? 0) + 1}"}}]}]
  - {create: item, fields: {id: i}}
  - advance: 10 days
  - {expect: item, rows: [{nudges: 2}]}
  - {expect: morrow.pending, rows: [{due: "2027-01-19T09:00:00Z"}]}
  - {update: item, id: i, fields: {state: touched}}
  - {expect: morrow.pending, rows: [{due: "2027-01-15T09:00:00Z"}]}
---
kind: test
name: the first instant of the year 1 is a time like any other
steps:
  - {create: item, fields: {route: lead, lead: 0, at: "0001-01-01T00:00:00Z"}}
  - {expect: morrow.runs, rows: [{status: skipped, reason: too_late}]}
