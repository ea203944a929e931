# Firings: overlap, catching up, errors, exports and the off switch.
kind: settings
default_user: ops@example.com
---
kind: object
name: case
fields: {status: text, n: integer, peer: text}
---
kind: object
name: note
fields: {body: text}
---
kind: event
name: ping
fields: {case: text}
---
kind: query
name: by_status
object: case
group_by: status
totals: {n: count}
---
kind: flow
name: stamp
inputs: {word: text}
steps: [{create: note, fields: {body: "${input.word}${format(run.due, 'HH:mm')}"}}]
---
kind: flow
name: slow
steps: [{wait: 90 minutes}, {create: note, fields: {body: "${format(run.due, 'HH:mm')}"}}]
---
kind: flow
name: visit
object: case
batch: 3
retry: [10 minutes]
steps:
  - tally: {n: "${record.n}", half: 0.5}
  - {if: record.status == "bad", then: [{fail: bad}]}
  - {if: record.status == "sleepy", then: [{wait: 1 day}, {tally: {late: 1}}]}
  - {update: case, where: row.id == record.peer, fields: {status: closed}}
---
kind: test
name: a queue keeps one firing waiting, and stop_previous cancels the earlier one's runs
steps:
  - deploy: {kind: schedule, name: queue, every: 30 minutes, end: "2027-01-04 10:45", overlap: queue, flow: slow}
  - deploy: {kind: schedule, name: stop, every: hour, at: "00:10", end: "2027-01-04 10:45", overlap: stop_previous, flow: slow}
  - advance: 100 minutes
  - {expect: morrow.firings, where: row.schedule == "queue", rows: [{status: running, waiting: 1}, {status: waiting}, {status: skipped, reason: overlap}]}
  - advance: 1 day
  - {expect: note, rows: [{body: "09:30"}, {body: "10:00"}, {body: "10:10"}]}
  - {expect: morrow.firings, where: row.schedule == "stop", rows: [{status: stopped, started: 1, cancelled: 1, waiting: 0}, {status: completed, completed: 1}]}
  - {expect: morrow.runs, where: row.status == "cancelled", rows: [{reason: firing_stopped}]}
---
kind: test
name: figures and totals count each run once, through retries and pauses
steps:
  - {create: case, count: 7, fields: {id: "c${n}", status: open, n: "${n}"}}
  - {update: case, id: c1, fields: {peer: c7}}
  - {update: case, id: c2, fields: {status: bad}}
  - {update: case, id: c3, fields: {status: bad}}
  - {update: case, id: c4, fields: {status: sleepy}}
  - deploy: {kind: schedule, name: s, once: "2027-01-04 09:00", flow: visit, where: row.status != "closed"}
  - {expect: morrow.firings, rows: [{status: completed, matched: 7, skipped: 1, started: 6, completed: 3, waiting: 3, totals: {n: 16, half: 2}}]}
  - {expect: morrow.batches, rows: [{size: 3}, {size: 3}]}
  - {update: case, id: c2, fields: {status: open}}
  - advance: 2 days
  - {expect: morrow.firings, rows: [{matched: 7, started: 6, completed: 5, failed: 1, waiting: 0, totals: {n: 18, half: 2.5, late: 1}}]}
  - {expect: morrow.runs, where: row.firing != null, count: 6}
  - {expect: morrow.events, where: row.name == "morrow.firing_finished", count: 1}
---
kind: test
name: too many records error a firing before it starts any, and so does a filter that no longer fits
steps:
  - deploy: {kind: object, name: case, fields: {status: text, n: integer, peer: text, flag: boolean}}
  - {create: case, count: 3, fields: {flag: true}}
  - deploy: {kind: schedule, name: s, every: day, at: "10:00", flow: visit, where: row.flag, max_records: 2}
  - advance: 1 day
  - deploy: {kind: flow, name: visit, object: note, steps: [{stop: true}]}
  - advance: 1 day
  - pause: stamp
  - deploy: {kind: schedule, name: s, every: day, at: "10:00", flow: stamp}
  - advance: 1 day
  - {expect: morrow.firings, where: row.status == "errored" and row.matched == 0, rows: [{reason: max_records}, {reason: invalid}, {reason: flow_paused}]}
  - {expect: morrow.runs, count: 0}
---
kind: test
name: catching up on all fires each missed time in order, unless it is too late
steps:
  - deploy: {kind: schedule, name: s, every: hour, at: "00:30", catch_up: all, overlap: skip, skip_if_late: 3 hours, flow: stamp, with: {word: "for "}}
  - outage: 5 hours
  - {expect: note, rows: [{body: "for 11:30"}, {body: "for 12:30"}, {body: "for 13:30"}]}
  - {expect: morrow.firings, where: row.status == "skipped", rows: [{reason: too_late}, {reason: too_late}]}
---
kind: test
name: time spent paused or undeployed is not downtime
steps:
  - deploy: {kind: schedule, name: s, every: hour, at: "00:30", flow: stamp}
  - pause: s
  - advance: 2 hours
  - resume: s
  - advance: 1 hour
  - undeploy: s
  - advance: 2 hours
  - deploy: s
  - advance: 1 hour
  - {expect: note, rows: [{body: "11:30"}, {body: "14:30"}]}
  - {expect: morrow.firings, where: row.missed == 0, count: 2}
---
kind: test
name: jitter delays a firing but not its nominal time
steps:
  - deploy: {kind: schedule, name: s, every: hour, at: "00:30", jitter: 20 minutes, flow: stamp}
  - advance: 3 hours
  - {expect: note, rows: [{body: "09:30"}, {body: "10:30"}, {body: "11:30"}]}
  - {expect: morrow.firings, where: row.started_at > row.due and row.started_at < row.due + minutes(20), count: 3}
---
kind: test
name: a stopped schedule stays stopped in later versions, and its flow can still be started
steps:
  - deploy: {kind: flow, name: poll, schedule: {every: minute}, steps: [{create: note}, {stop_schedule: poll}]}
  - advance: 1 hour
  - deploy: {kind: flow, name: poll, schedule: {every: 2 minutes}, steps: [{create: note}]}
  - advance: 1 hour
  - start: poll
  - {expect: note, count: 2}
---
kind: test
name: a flow whose schedule has ended refuses starts
steps:
  - deploy: {kind: flow, name: short, schedule: {every: day, end: "2027-01-05 00:00"}, steps: [{stop: true}]}
  - start: short
  - advance: 1 day
  - {start: short, fails: has ended}
  - {deploy: {kind: schedule, name: old, once: "2020-01-01 00:00", flow: stamp}, fails: skip_if_late}
---
kind: test
name: each scheduled run over records waits for the event that finds its record
steps:
  - {create: case, count: 2, fields: {id: "c${n}"}}
  - deploy:
      kind: flow
      name: listen
      object: case
      trigger: {event: ping, where: row.id == event.case}
      schedule: {once: "2027-01-04 09:00", where: "true", only_scheduled: true}
      steps: [{create: note, fields: {body: "${record.id} ${event.case}"}}]
  - {publish: ping, data: {case: c2}}
  - {expect: note, rows: [{body: c2 c2}]}
  - {expect: morrow.waits, rows: [{record: c1, event: ping}]}
---
kind: test
name: pausing a flow holds its timers, triggers and paused runs, and loses none
steps:
  - deploy:
      kind: flow
      name: busy
      object: case
      trigger: {change: created}
      steps: [{wait: 1 hour}, {create: note, fields: {body: resumed}}]
      paths: [{name: later, after: 1 hour, steps: [{create: note, fields: {body: timer}}]}]
  - {create: case, fields: {id: a}}
  - pause: busy
  - {create: case, fields: {id: b}}
  - {start: busy, record: a, fails: paused}
  - advance: 5 hours
  - {expect: note, count: 0}
  - resume: busy
  - {expect: note, rows: [{body: resumed}, {body: timer}, {body: timer}]}
  - advance: 1 hour
  - {expect: note, count: 4}
---
kind: test
name: deactivating cancels the waiting firing, and lets the running one finish
steps:
  - deploy: {kind: schedule, name: s, every: 30 minutes, overlap: queue, flow: slow}
  - advance: 1 hour
  - deactivate: s
  - advance: 1 day
  - {expect: morrow.firings, rows: [{status: completed}, {status: cancelled, reason: deactivated}]}
---
kind: test
name: an export emails a link to its author, and its query keeps to what can be scheduled
steps:
  - {create: case, count: 3, fields: {status: "s${n % 2}"}}
  - {deploy: {kind: schedule, name: report, every: day, at: "10:00", export: by_status}, user: analyst@example.com}
  - advance: 1 day
  - {expect: morrow.firings, rows: [{status: completed, rows: 2}]}
  - {expect: morrow.emails, where: row.body contains "/export", rows: [{to: [analyst@example.com]}]}
  - {deploy: {kind: query, name: by_status, object: case, inputs: {s: text}, where: row.status == input.s, fields: [id]}, fails: inputs}
  - {deploy: {kind: schedule, name: second, every: day, export: by_status}, fails: report}
  - {deploy: {kind: schedule, name: report, every: day, flow: stamp}, fails: export}
  - deactivate: report
  - deploy: {kind: schedule, name: second, every: day, export: by_status}
---
kind: test
name: a firing that waits out its jitter survives a new version, and a once survives a pause
steps:
  - deploy: {kind: schedule, name: s, every: day, at: "10:00", jitter: 6 hours, flow: stamp}
  - deploy: {kind: schedule, name: o, once: "2027-01-04 10:00", flow: stamp, with: {word: "once "}}
  - pause: o
  - advance: 3601 seconds
  - deploy: {kind: schedule, name: s, every: day, at: "10:00", jitter: 6 hours, flow: stamp, with: {word: "new "}}
  - resume: o
  - advance: 12 hours
  - {expect: note, rows: [{body: "new 10:00"}, {body: "once 10:00"}]}
---
kind: object
name: visit
fields: {day: date, seen: boolean}
---
kind: flow
name: mark_visit
object: visit
steps: [{update: "${record}", fields: {seen: true}}]
---
kind: test
name: a schedule's where reads the date in its own zone
steps:
  - {create: visit, fields: {id: here, day: 2027-01-04}}
  - {create: visit, fields: {id: there, day: 2027-01-05}}
  - deploy: {kind: schedule, name: todays_visits, every: day, at: "08:00", zone: Pacific/Auckland, flow: mark_visit, where: row.day == today()}
  - advance: 12 hours
  - {expect: visit, where: row.seen, rows: [{id: there}]}
---
kind: test
name: a run that is due to resume does not go on once its firing is stopped
steps:
  - deploy: {kind: schedule, name: s, every: hour, at: "00:10", overlap: stop_previous, flow: slow}
  - advance: 30 minutes
  - outage: 100 minutes
  - {expect: morrow.firings, rows: [{status: stopped, completed: 0, cancelled: 1}, {status: running}]}
  - {expect: note, count: 0}
---
kind: test
name: a schedule that a step started stays on in a new version that is still not enabled
steps:
  - deploy: {kind: flow, name: poll, schedule: {every: hour, enabled: false}, steps: [{create: note, fields: {body: old}}]}
  - deploy: {kind: flow, name: switch_on, steps: [{start_schedule: poll}]}
  - start: switch_on
  - deploy: {kind: flow, name: poll, schedule: {every: hour, enabled: false}, steps: [{create: note, fields: {body: new}}]}
  - advance: 90 minutes
  - {expect: note, rows: [{body: new}]}
---
kind: test
name: a run takes the place in the queue of one that has begun earlier in its batch
steps:
  - deploy:
      kind: flow
      name: single
      object: case
      overlap: queue
      key: all
      trigger: {change: created}
      steps: [{wait: [{becomes: record.n == 1}]}, {create: note, fields: {body: "${record.id}"}}]
  - {create: case, fields: {id: c1}}
  - {create: case, fields: {id: c2}}
  - outage: 1 hour
    during:
      - {delete: case, id: c1}
      - {create: case, fields: {id: c3, n: 1}}
  - {update: case, id: c2, fields: {n: 1}}
  - {expect: note, rows: [{body: c2}, {body: c3}]}
