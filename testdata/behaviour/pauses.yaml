# Waits and events: which arm wins, which events count, and what a paused run keeps.
kind: object
name: deal
fields: {route: text, state: text, day: date, limit: integer, amount: integer, parent: ref(deal), result: text}
---
kind: object
name: vault
fields: {name: text}
protect: true
---
kind: object
name: note
fields: {body: text}
---
kind: event
name: reply
fields: {deal: ref(deal), n: integer, at: datetime}
---
kind: flow
name: race
object: deal
trigger: {change: created, if: record.route == "race"}
steps:
  - set: {limit: "${record.limit}"}
  - wait:
      - {name: time, after: 2 days, then: [{set: {how: time}}]}
      - {name: big, becomes: record.amount > limit, then: [{set: {how: big}}]}
      - {name: reply, event: reply, match: event.deal == record and event.n > limit, as: got, then: [{set: {how: "reply ${got.n} ${got.deal.route}"}}]}
      - {name: never, if: record.state == "eager", after: 1 hour, then: [{set: {how: eager}}]}
  - {update: "${record}", fields: {result: "${how}"}}
  - {create: note, fields: {body: "${how} ${record.state}"}}
---
kind: flow
name: count
object: deal
trigger: {change: created, if: record.route == "count"}
steps:
  - set: {seen: ""}
  - {publish: reply, data: {deal: "${record}", n: 0}}
  - for_each: ${[1, 2, 3]}
    do:
      - wait: [{event: reply, match: event.deal.id == record.id, as: got}]
      - set: {seen: "${seen}${got.n}"}
  - {update: "${record}", fields: {result: "${seen}"}}
---
kind: flow
name: keep
object: deal
trigger: {change: updated, if: record.route == "keep" and changed(record.state)}
steps:
  - set: {money: 1.50, day: "${record.day}", at: "${now()}", span: "${days(2)}", list: [a, b], map: {k: [1, 2]}, parent: "${record.parent}"}
  - {create: note, fields: {body: doomed}, as: doomed}
  - delete: ${doomed}
  - wait: 1 day
  - update: ${record}
    fields: {result: "${money} ${day + span} ${at} ${list} ${map.k[1]} ${parent.state} ${prior.state}>${record.state} ${doomed.body}"}
---
kind: flow
name: parent_date
object: deal
trigger: {change: created, if: record.route == "of"}
steps:
  - wait: [{name: soon, at: 1 day before day, of: "${record.parent}", time: "08:00"}]
  - {create: note, fields: {body: "${now()}"}}
---
kind: flow
name: flicker
object: deal
trigger: {change: created, if: record.route == "flicker"}
steps:
  - {update: "${record}", fields: {state: done}}
  - {update: "${record}", fields: {state: open}}
  - wait: [{becomes: record.state == "done"}]
  - {create: note}
---
kind: flow
name: odd
object: deal
trigger: {change: created, if: record.route == "odd"}
retry: []
steps:
  - wait: [{name: off, if: "false", after: 1 day}]
  - {create: note, fields: {body: straight on}}
  - if: record.state == "huge"
    then: [{set: {text: '${repeat("x", 1100000)}'}}, {wait: 1 day, on_error: []}]
  - label: top
    if: record.state == "spin"
    then: [{wait: [{at: day}]}, {goto: top}]
---
kind: flow
name: guard
object: vault
trigger: {change: created}
steps: [{wait: 1 day}, {delete: "${record}"}]
---
kind: test
name: the arm that was met first wins, even when all are found after an outage
steps:
  - {create: deal, count: 4, fields: {id: "d${n}", route: race, limit: 10}}
  - {expect: morrow.waits, where: row.record == "d1", rows: [{arm: time, due: "2027-01-06T09:00:00Z"}, {arm: big, due: null}, {arm: reply, event: reply}]}
  - {publish: reply, data: {deal: d1, n: 10}}
  - {update: deal, id: d1, fields: {amount: 10}}
  - outage: 1 day
    during:
      - {publish: reply, data: {deal: d2, n: 11}}
      - {update: deal, id: d3, fields: {amount: 11}}
      - {update: deal, id: d3, fields: {amount: 0}}
  - outage: 2 days
    during: [{update: deal, id: d2, fields: {amount: 50}}]
  - {publish: reply, data: {deal: d4, n: 99}}
  - {expect: deal, rows: [{id: d1, result: time}, {id: d2, result: reply 11 race}, {id: d3, result: big}, {id: d4, result: time}]}
  - {expect: morrow.waits, count: 0}
  - {expect: morrow.batches, rows: [{size: 4}, {size: 2}, {size: 2}]}
  - {expect: morrow.runs, where: row.attempts == 1 and row.status == "completed", count: 4}
---
kind: test
name: a run whose record is deleted keeps its other arms, and resumes on the last row
steps:
  - {create: deal, fields: {id: d, route: race, state: eager}}
  - {update: deal, id: d, fields: {state: last}}
  - {delete: deal, id: d}
  - {expect: morrow.waits, rows: [{arm: time}, {arm: reply}, {arm: never}]}
  - advance: 1 hour
  - {expect: note, rows: [{body: eager last}]}
---
kind: test
name: each event since the run began counts once, in order, and none from before
steps:
  - {create: deal, fields: {id: d}}
  - {publish: reply, data: {deal: d, n: 7}}
  - {delete: deal, id: d}
  - {create: deal, fields: {id: d, route: count}}
  - outage: 1 hour
    during: [{publish: reply, data: {deal: d, n: 1}}, {publish: reply, data: {deal: d, n: 2}}, {publish: reply, data: {deal: d, n: 3}}]
  - {expect: deal, rows: [{result: "012"}]}
---
kind: test
name: variables come through a pause whole, and records are read afresh
steps:
  - {create: deal, fields: {id: p, state: old}}
  - {create: deal, fields: {id: d, route: keep, state: a, day: 2027-03-01, parent: p}}
  - {update: deal, id: d, fields: {state: b}}
  - {update: deal, id: p, fields: {state: new}}
  - {update: deal, id: d, fields: {route: other, state: c}}
  - advance: 1 day
  - {expect: deal, where: row.id == "d", rows: [{result: "1.50 2027-03-03 2027-01-04T09:00:00Z a, b 2 new a>c doomed"}]}
---
kind: test
name: an arm follows another record's field, and goes with that record
steps:
  - {create: deal, count: 2, fields: {id: "p${n}", day: 2027-02-01}}
  - {create: deal, count: 2, fields: {id: "d${n}", route: of, parent: "p${n}"}}
  - {update: deal, id: p1, fields: {day: 2027-03-02}}
  - {delete: deal, id: p2}
  - advance: 3 months
  - {expect: note, rows: [{body: "2027-03-01T08:00:00Z"}]}
  - {expect: morrow.runs, rows: [{record: d1, status: completed}, {record: d2, status: cancelled, reason: record_deleted, attempts: 1}]}
---
kind: test
name: what the run itself did before it paused does not wake it
steps:
  - {create: deal, fields: {id: d, route: flicker}}
  - {expect: morrow.runs, rows: [{status: waiting}]}
  - {update: deal, id: d, fields: {state: done}}
  - {expect: note, count: 1}
---
kind: test
name: with no arm a run goes straight on, and one that is too large or never rests fails
steps:
  - {create: deal, fields: {id: plain, route: odd}}
  - {create: deal, fields: {id: huge, route: odd, state: huge}}
  - {create: deal, fields: {id: spin, route: odd, state: spin}}
  - {expect: morrow.runs, rows: [{record: plain, status: completed}, {record: huge, status: failed, reason: limit}, {record: spin, status: failed, reason: loop}]}
  - {expect: note, count: 2}
---
kind: test
name: a protected record cannot be deleted while a run waits on it
steps:
  - {create: vault, fields: {id: v}}
  - {delete: vault, id: v, fails: protected}
  - advance: 1 day
  - {expect: vault, count: 0}
---
kind: test
name: what a paused run needs cannot be taken from under it
steps:
  - {create: deal, fields: {route: race, limit: 1}}
  - deploy: {kind: flow, name: race, steps: [{stop: true}]}
  - {deploy: {kind: event, name: reply, fields: {deal: ref(deal), at: datetime, n: text}}, fails: paused runs}
  - fails: which has paused runs
    deploy: {kind: object, name: deal, fields: {route: text, state: text, day: date, limit: integer, parent: ref(deal), result: text}}
  - advance: 2 days
  - {expect: note, count: 1}
---
kind: test
name: a start timer follows what its own run writes afterwards
steps:
  - deploy: {kind: flow, name: later, object: deal, steps: [{stop: true}]}
  - deploy:
      kind: flow
      name: f
      object: deal
      steps:
        - {update: "${record}", fields: {day: null}}
        - {update: "${record}", fields: {day: 2027-02-01}}
        - {start: later, at: day}
        - {update: "${record}", fields: {day: 2027-03-01}}
  - {create: deal, fields: {id: d, day: 2027-01-20}}
  - {start: f, record: d}
  - {expect: morrow.pending, rows: [{flow: later, due: "2027-03-01T00:00:00Z"}]}
  - {expect: morrow.runs, rows: [{flow: f}]}
---
kind: test
name: an arm is met by a later run of its own batch
steps:
  - deploy:
      kind: flow
      name: f
      object: deal
      inputs: {closes: boolean}
      steps:
        - {if: input.closes, then: [{update: "${record}", fields: {state: closed}}, {stop: true}]}
        - wait: [{becomes: record.state == "closed"}]
  - {create: deal, fields: {id: d}}
  - outage: 1 minute
    during: [{start: f, record: d, with: {closes: false}}, {start: f, record: d, with: {closes: true}}]
  - {expect: morrow.runs, rows: [{status: completed}, {status: completed}]}
---
kind: test
name: a late run that deletes its record reads the true last row after a wait
steps:
  - deploy: {kind: object, name: job, fields: {name: text}}
  - deploy: {kind: flow, name: drop, object: job, trigger: {change: created}, steps: [{delete: "${record}"}, {wait: 1 hour}, {email: {to: a@example.com, subject: "${record.name}"}}]}
  - outage: 1 hour
    during:
      - {create: job, fields: {id: j, name: first}}
      - {update: job, id: j, fields: {name: last}}
  - advance: 2 hours
  - {expect: morrow.emails, rows: [{subject: last}]}
