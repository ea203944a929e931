# A flow that moves its date on catches up, however it moves that date.
kind: object
name: plan
fields: {renews: date}
---
kind: object
name: item
fields: {name: text, day: date, moment: datetime, plan: ref(plan)}
---
kind: object
name: note
fields: {body: text, due: datetime}
---
kind: flow
name: roll
object: item
steps: [{update: "${record}", fields: {day: "${record.day + days(1)}"}}]
---
kind: test
name: a recurrence catches up through a flow that it calls
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: day, steps: [{create: note}, {call: roll}]}]}
  - {create: item, fields: {id: a, day: 2027-01-05}}
  - outage: 40 days
  - {expect: note, count: 40}
  - {expect: morrow.pending, rows: [{due: "2027-02-14T00:00:00Z"}]}
---
kind: test
name: a recurrence catches up through a flow that it starts
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: day, steps: [{create: note}, {start: roll}]}]}
  - {create: item, count: 2, fields: {id: "i${n}", day: 2027-01-05}}
  - outage: 40 days
  - {expect: note, count: 80}
  - {expect: morrow.runs, where: row.status != "completed", count: 0}
  - {expect: morrow.pending, rows: [{due: "2027-02-14T00:00:00Z"}, {due: "2027-02-14T00:00:00Z"}]}
---
kind: test
name: a recurrence catches up on the date of a related record, once for each period
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: plan.renews, steps: [{create: note}, {update: "${record.plan}", fields: {renews: "${row.renews + days(1)}"}}]}]}
  - {create: plan, count: 2, fields: {id: "p${n}", renews: 2027-01-05}}
  - {create: item, fields: {id: alone, plan: p1}}
  - {create: item, count: 3, fields: {id: "i${n}", plan: p2}}
  - outage: 40 days
  - {expect: note, count: 80}
  - {expect: morrow.runs, where: row.status != "completed", count: 0}
  - {expect: morrow.pending, where: row.due == datetime("2027-02-14T00:00:00Z"), count: 4}
---
kind: test
name: a related date that is set to today arms nothing, and nor does a flow that the recurrence did not set off
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: plan.renews, steps: [{create: note}, {update: "${record.plan}", fields: {renews: "${today()}"}}]}, {name: q, at: day, steps: [{create: note}]}]}
  - {create: plan, fields: {id: p, renews: 2026-12-01}}
  - {create: item, fields: {id: a, plan: p, day: 2026-12-01}}
  - {expect: note, count: 2}
  - {start: roll, record: a}
  - {expect: item, rows: [{day: 2026-12-02}]}
  - {expect: note, count: 2}
---
kind: test
name: a date that a run moves back and a started flow moves on again is still a loop
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: day, steps: [{update: "${record}", fields: {day: "${record.day - days(1)}"}}, {start: roll}]}]}
  - {create: item, fields: {id: a, day: 2026-12-01}}
  - {expect: morrow.runs, where: row.status != "completed", rows: [{flow: f, reason: loop}]}
---
kind: test
name: a variable counts as what it was computed from
steps:
  - deploy:
      kind: flow
      name: f
      object: item
      trigger: {change: [created, updated]}
      paths:
        - {name: counted, at: moment, steps: [{create: note, fields: {body: counted}}, {set: {was: "${record.moment}", next: "${was + hours(1)}"}}, {update: "${record}", fields: {moment: "${next}"}}]}
        - {name: stamped, at: day, steps: [{create: note, fields: {body: stamped}}, {set: {present: "${today()}"}}, {update: "${record}", fields: {day: "${present}"}}]}
  - {create: item, fields: {id: a, moment: "2027-01-04T10:00:00Z", day: 2027-01-05}}
  - outage: 2 days
  - {expect: note, where: row.body == "counted", count: 48}
  - {expect: note, where: row.body == "stamped", count: 1}
  - {expect: morrow.pending, rows: [{due: "2027-01-06T10:00:00Z"}]}
---
kind: test
name: a before path that moves its date on is not too late, but the reminders beside it are
steps:
  - deploy:
      kind: flow
      name: f
      object: item
      trigger: {change: [created, updated]}
      paths:
        - {name: bill, at: 1 day before day, steps: [{create: note, fields: {body: bill}}, {update: "${record}", fields: {day: "${record.day + days(7)}"}}]}
        - {name: remind, at: 2 days before day, steps: [{create: note, fields: {body: remind}}]}
        - {name: clear, at: 1 hour before moment, steps: [{create: note, fields: {body: clear}}, {update: "${record}", fields: {moment: null}}]}
  - {create: item, fields: {id: a, day: 2027-01-08, moment: "2027-01-08T00:00:00Z"}}
  - outage: 21 days
  - {expect: note, rows: [{body: bill}, {body: bill}, {body: bill}]}
  - {expect: morrow.pending, rows: [{path: remind, due: "2027-01-27T00:00:00Z"}, {path: bill, due: "2027-01-28T00:00:00Z"}]}
---
kind: test
name: a before path is not too late if a flow that it starts moves its date on
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: 1 hour before day, steps: [{create: note}, {start: roll}]}]}
  - {create: item, fields: {id: a, day: 2027-01-05}}
  - outage: 5 days
  - {expect: note, count: 5}
---
kind: test
name: a monthly repeat at a span of months stops at a month's end only once
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: 1 month after day, repeat: 1 month, steps: [{create: note, fields: {due: "${run.due}"}}]}]}
  - {create: item, fields: {id: a, day: 2027-01-31}}
  - advance: "2027-06-01T00:00:00Z"
  - {expect: note, rows: [{due: "2027-02-28T00:00:00Z"}, {due: "2027-03-31T00:00:00Z"}, {due: "2027-04-30T00:00:00Z"}, {due: "2027-05-31T00:00:00Z"}]}
---
kind: test
name: the runs of one batch each answer for their own write to a related record
steps:
  - {add_user: ann@example.com}
  - {add_user: bob@example.com}
  - deploy: {kind: flow, name: f, object: item, trigger: {change: created}, steps: [{update: "${record.plan}", fields: {renews: 2030-01-01}}]}
  - deploy: {kind: flow, name: g, object: item, trigger: {change: updated, becomes: record.plan.renews != null}, steps: [{stop: true}]}
  - {create: plan, count: 2, fields: {id: "p${n}"}}
  - outage: 1 hour
    during:
      - {create: item, fields: {id: a, plan: p1}, user: ann@example.com}
      - {create: item, fields: {id: b, plan: p2}, user: bob@example.com}
  - {expect: morrow.runs, where: row.flow == "g", rows: [{record: a, user: ann@example.com}, {record: b, user: bob@example.com}]}
