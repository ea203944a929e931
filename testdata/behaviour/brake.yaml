# The brake, which pauses a flow when one transaction pulls many of its timers into the past.
kind: object
name: item
fields: {n: integer, day: date, parent: ref(parent)}
---
kind: object
name: parent
fields: {day: date}
---
kind: object
name: note
fields: {body: text}
---
kind: event
name: late
---
kind: flow
name: shift
inputs: {by: integer, first: {type: integer, default: 1}, last: {type: integer, default: 1000000}}
steps:
  - {update: item, where: "row.n >= input.first and row.n <= input.last", fields: {day: "${row.day + years(input.by)}"}}
---
kind: flow
name: tell
steps: [{email: {to: a@example.com, subject: overdue}}]
---
kind: test
name: one write that pulls many timers into the past trips the brake, and undoing it sends nothing
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: day, steps: [{email: {to: a@example.com, subject: overdue}}]}]}
  - {create: item, count: 1500, fields: {n: 1, day: 2027-06-01}}
  - {start: shift, with: {by: -1}}
  - advance: 1 hour
  - {expect: morrow.emails, count: 0}
  - {start: shift, with: {by: 1}}
  - resume: f
  - {expect: morrow.emails, count: 0}
  - advance: 6 months
  - {expect: morrow.emails, count: 1500}
---
kind: test
name: as many as the brake run, one more trips it, and resume runs what is still due
steps:
  - deploy: {kind: flow, name: f, object: item, brake: 3, trigger: {change: created}, paths: [{name: p, at: day, steps: [{call: tell}]}]}
  - {create: item, count: 11, fields: {n: "${n}", day: 2027-06-01}}
  - {start: shift, with: {by: -1, first: 1, last: 3}}
  - {expect: morrow.emails, count: 3}
  - {start: shift, with: {by: -1, first: 4, last: 7}}
  - {expect: morrow.emails, count: 3}
  - {expect: morrow.deploys, where: row.action == "braked", rows: [{name: f, user: null}]}
  - {start: shift, with: {by: 1, first: 4, last: 4}}
  - resume: f
  - {expect: morrow.emails, count: 6}
  # It is ready again.
  - {start: shift, with: {by: -1, first: 8}}
  - {expect: morrow.emails, count: 6}
---
kind: test
name: small writes do not add up, even at one instant or in an outage
steps:
  - deploy: {kind: flow, name: f, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{call: tell}]}]}
  - {create: item, count: 3, fields: {id: "i${n}", day: 2027-06-01}}
  - outage: 1 day
    during:
      - {update: item, id: i1, fields: {day: 2026-01-01}}
      - {update: item, id: i2, fields: {day: 2026-01-01}}
      - {update: item, id: i3, fields: {day: 2026-01-01}}
  - {expect: morrow.emails, count: 3}
---
kind: test
name: timers that time makes due, or that are armed for the past, do not count
steps:
  - deploy: {kind: flow, name: f, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{call: tell}]}]}
  - {create: item, count: 3, fields: {day: 2026-01-01}}
  - {expect: morrow.emails, count: 3}
  - {create: item, count: 3, fields: {day: 2027-06-01}}
  - outage: 1 year
  - {expect: morrow.emails, count: 6}
---
kind: test
name: a flow that neither sends nor deletes has no brake, nor one with brake off, nor one that is paused
steps:
  - deploy: {kind: flow, name: f, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{create: note}, {publish: late}]}]}
  - deploy: {kind: flow, name: g, object: item, brake: off, trigger: {change: created}, paths: [{name: p, at: day, steps: [{call: tell}]}]}
  - deploy: {kind: flow, name: h, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{call: tell}]}]}
  - {create: item, count: 3, fields: {n: 1, day: 2027-06-01}}
  - pause: h
  - {start: shift, with: {by: -1}}
  - {expect: note, count: 3}
  - {expect: morrow.emails, count: 3}
  - resume: h
  - {expect: morrow.emails, count: 6}
---
kind: test
name: deleting and calling count, and so does sending through a start, an event or a fault path
steps:
  - deploy: {kind: flow, name: listener, trigger: {event: late}, steps: [{call: tell}]}
  - deploy: {kind: flow, name: a, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{delete: note, where: "true"}]}]}
  - deploy: {kind: flow, name: b, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{if: "true", then: [{http: {url: "https://example.com"}}]}]}]}
  - deploy: {kind: flow, name: c, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{start: tell}]}]}
  - deploy: {kind: flow, name: d, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{publish: late}]}]}
  - deploy: {kind: flow, name: e, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{create: note, on_error: [{call: tell}]}]}]}
  - {create: item, count: 2, fields: {n: 1, day: 2027-06-01}}
  - {start: shift, with: {by: -1}}
  - {expect: morrow.deploys, where: row.action == "braked", count: 5}
  - {expect: morrow.runs, where: row.flow != "shift", count: 0}
---
kind: test
name: the timers of a flow's paths count together
steps:
  - deploy: {kind: flow, name: f, object: item, brake: 3, trigger: {change: created}, paths: [{name: p, at: day, steps: [{call: tell}]}, {name: q, at: 1 day after day, steps: [{create: note}]}]}
  - {create: item, count: 2, fields: {n: 1, day: 2027-06-01}}
  - {start: shift, with: {by: -1}}
  - {expect: morrow.runs, where: row.flow == "f", count: 0}
---
kind: test
name: one change to a related record trips the brake
steps:
  - deploy: {kind: flow, name: f, object: item, brake: 2, trigger: {change: created}, paths: [{name: p, at: parent.day, steps: [{call: tell}]}]}
  - {create: parent, fields: {id: p, day: 2027-06-01}}
  - {create: item, count: 3, fields: {parent: p}}
  - {update: parent, id: p, fields: {day: 2026-06-01}}
  - {expect: morrow.emails, count: 0}
  - {update: parent, id: p, fields: {day: 2027-06-01}}
  - resume: f
  - {expect: morrow.emails, count: 0}
  - advance: 6 months
  - {expect: morrow.emails, count: 3}
---
kind: test
name: a wait and a start that follow a date are timers too
steps:
  - deploy: {kind: flow, name: waits, object: item, brake: 2, trigger: {change: created}, steps: [{wait: [{name: due, at: day}]}, {call: tell}]}
  - deploy: {kind: flow, name: started, object: item, brake: 2, steps: [{call: tell}]}
  - deploy: {kind: flow, name: starts, object: item, trigger: {change: created}, steps: [{start: started, record: "${record}", at: day}]}
  - {create: item, count: 3, fields: {n: 1, day: 2027-06-01}}
  - {start: shift, with: {by: -1}}
  - {expect: morrow.deploys, where: row.action == "braked", rows: [{name: started}, {name: waits}]}
  - {start: shift, with: {by: 1}}
  - resume: waits
  - resume: started
  - {expect: morrow.emails, count: 0}
  - advance: 6 months
  - {expect: morrow.emails, count: 6}
---
kind: test
name: the brake raises an alert, which a new version leaves open and resume resolves
steps:
  - deploy: {kind: flow, name: pager, trigger: {event: morrow.alert}, steps: [{create: note, fields: {body: "${event.kind} ${event.flow}"}}]}
  - deploy: {kind: flow, name: f, object: item, brake: 1, trigger: {change: created}, paths: [{name: p, at: day, steps: [{call: tell}]}]}
  - {create: item, count: 2, fields: {n: 1, day: 2027-06-01}}
  - {start: shift, with: {by: -1}}
  - {expect: note, rows: [{body: brake f}]}
  - deploy: {kind: flow, name: f, object: item, brake: 2, trigger: {change: created}, paths: [{name: p, at: day, steps: [{call: tell}]}]}
  - {expect: morrow.alerts, where: row.resolved_at == null, count: 1}
  - resume: f
  - {expect: morrow.alerts, where: row.resolved_at == null, count: 0}
  - {expect: morrow.emails, count: 2}
---
kind: test
name: undeploying does not release what the brake holds, nor switch the brake off
steps:
  - deploy: {kind: flow, name: f, object: item, brake: 2, trigger: {change: created}, steps: [{wait: [{name: due, at: day}]}, {email: {to: a@example.com, subject: overdue}}]}
  - {create: item, count: 5, fields: {n: 1, day: 2027-06-01}}
  - {start: shift, with: {by: -1}}
  - {undeploy: f, fails: has held runs that are due}
  - {start: shift, with: {by: 1}}
  - undeploy: f
  - {start: shift, with: {by: -1}}
  - {expect: morrow.emails, count: 0}
  - {start: shift, with: {by: 1}}
  - resume: f
  - pause: f
  - advance: 2027-07-01
  - {expect: morrow.emails, count: 0}
  - resume: f
  - {expect: morrow.emails, count: 5}
