# Which changes start a flow, what the run sees, and how flows set each other off.
kind: settings
error_emails: [ops@example.com]
---
kind: object
name: item
fields: {route: text, state: text, n: integer, seen: text, due: date}
---
kind: object
name: ping
fields: {n: integer}
---
kind: object
name: note
fields: {body: text}
---
kind: flow
name: opened
object: item
trigger: {change: updated, becomes: record.route == "becomes" and record.state == "open"}
steps: [{create: note, fields: {body: "opened from ${prior.state} by ${run.user}"}}]
---
kind: flow
name: stamp
object: item
trigger: {change: [created, updated], if: record.route == "own"}
steps:
  - {update: "${record}", fields: {n: "${record.n + 1}"}}
  - {create: note, fields: {body: "n is ${record.n}"}}
---
kind: flow
name: watch
object: item
trigger: {change: updated, if: record.route == "watch" and changed(record.state)}
retry: [1 hour]
steps:
  - {if: record.state == "bad", then: [{fail: bad state}]}
  - {create: note, fields: {body: "${prior.state}>${record.state} ${record.seen}"}}
---
kind: flow
name: farewell
object: item
trigger: {change: deleted, if: record.route == "deleted"}
steps: [{create: note, fields: {body: "gone ${record.state}"}}, {update: "${record}", fields: {seen: ghost}}]
paths:
  - {name: later, after: 1 day, steps: [{create: note, fields: {body: "still gone ${record.state}"}}]}
  - {name: dated, at: due, steps: [{create: note, fields: {body: "was due ${record.due}"}}]}
---
kind: flow
name: echo
object: ping
trigger: {change: created, if: record.n < 100}
steps: [{create: ping, fields: {n: "${record.n + 1}"}}]
---
kind: flow
name: slow_echo
object: ping
trigger: {change: created, if: record.n >= 100 and record.n < 130}
paths: [{name: later, after: 1 minute, steps: [{create: ping, fields: {n: "${record.n + 1}"}}]}]
---
kind: flow
name: ratio
object: item
trigger: {change: created, if: record.route == "ratio" and 10 / record.n > 1}
steps: [{create: note}]
---
kind: test
name: becomes fires only on turning true, and only for a listed kind of change
steps:
  - {create: item, fields: {id: i, route: becomes, state: open}}
  - {update: item, id: i, fields: {n: 1}}
  - {update: item, id: i, fields: {state: shut}}
  - {update: item, id: i, fields: {state: open}, user: agent@example.com}
  - {update: item, id: i, fields: {state: open, n: 2}}
  - {expect: note, rows: [{body: opened from shut by agent@example.com}]}
---
kind: test
name: a flow's write to its own record does not start it again, nor does a write that changes nothing
steps:
  - {create: item, fields: {id: i, route: own, n: 0}}
  - {update: item, id: i, fields: {n: 1}}
  - {update: item, id: i, fields: {n: 10}}
  - {expect: note, rows: [{body: n is 1}, {body: n is 11}]}
  - {expect: morrow.runs, rows: [{path: null, status: completed}, {path: null, status: completed}]}
---
kind: test
name: a run reads the live record, with its own change laid over it
steps:
  - {create: item, fields: {id: i, route: watch, state: a}}
  - outage: 1 minute
    during:
      - {update: item, id: i, fields: {state: b}}
      - {update: item, id: i, fields: {state: c, seen: late}}
  - {expect: note, rows: [{body: a>b late}, {body: b>c late}]}
---
kind: test
name: a run for a record that has since been deleted reads its last row
steps:
  - {create: item, fields: {id: i, route: watch, state: a}}
  - outage: 1 minute
    during:
      - {update: item, id: i, fields: {state: b}}
      - {update: item, id: i, fields: {seen: last}}
      - {delete: item, id: i}
      - {create: item, fields: {id: i, seen: another}}
  - {expect: note, rows: [{body: a>b last}]}
---
kind: test
name: a failing flow leaves the save, holds up no later change, and retries on the live record
steps:
  - {create: item, fields: {id: i, route: watch, state: a}}
  - {update: item, id: i, fields: {state: bad}}
  - {expect: item, rows: [{state: bad}]}
  - {expect: morrow.pending, rows: [{flow: watch, path: null, attempt: 2}]}
  - {update: item, id: i, fields: {state: good}}
  - advance: 1 hour
  - {expect: note, rows: [{body: "bad>good "}, {body: "a>good "}]}
---
kind: test
name: the steps and paths of a deleted trigger run on the last row
steps:
  - {create: item, fields: {id: i, route: deleted, state: old, due: 2027-01-10}}
  - {delete: item, id: i}
  - {create: item, fields: {id: i, state: new}}
  - advance: 1 week
  - {expect: note, rows: [{body: gone old}, {body: still gone old}, {body: was due 2027-01-10}]}
  - {expect: item, rows: [{state: new, seen: null}]}
---
kind: test
name: the seventeenth run in a chain fails, and is not retried
steps:
  - {create: ping, fields: {n: 1}}
  - advance: 1 day
  - {expect: ping, count: 17}
  - {expect: morrow.runs, where: row.error contains "echo > echo", rows: [{status: failed, reason: loop, attempts: 1}]}
  - {expect: morrow.emails, count: 1}
---
kind: test
name: a timer that lay in the future starts a new chain
steps:
  - {create: ping, fields: {n: 100}}
  - advance: 1 hour
  - {expect: ping, count: 31}
  - {expect: morrow.runs, where: row.status != "completed", count: 0}
---
kind: test
name: a trigger that cannot be evaluated is reported, and holds up no other record
steps:
  - {create: item, count: 2, fields: {id: "i${n}", route: ratio, n: "${n - 1}"}}
  - {expect: morrow.runs, rows: [{record: i1, status: failed, reason: bad_condition}, {record: i2, status: completed}]}
  - {expect: morrow.emails, count: 1}
  - {expect: morrow.events, rows: [{name: morrow.run_failed}]}
---
kind: test
name: a field that the creation left empty reads as it is now
steps:
  - deploy: {kind: flow, name: one, object: item, trigger: {change: created}, steps: &add [{update: "${record}", fields: {n: "${(record.n ?? 0) + 1}"}}]}
  - deploy: {kind: flow, name: two, object: item, trigger: {change: created}, steps: *add}
  - create: item
  - {expect: item, rows: [{n: 2}]}
---
kind: test
name: a becomes that cannot be evaluated is reported once, whatever other flows watch
steps:
  - deploy: {kind: object, name: share, fields: {parts: integer, label: text}}
  - deploy: {kind: flow, name: divides, object: share, trigger: {change: [created, updated], becomes: 1 / record.parts > 0}, steps: [{stop: true}]}
  - deploy: {kind: flow, name: watches, object: share, trigger: {change: updated}, steps: [{stop: true}]}
  - {create: share, fields: {id: s, parts: 0}}
  - {update: share, id: s, fields: {label: new}}
  - {expect: morrow.runs, where: row.flow == "divides", rows: [{status: failed, reason: bad_condition}]}
---
kind: test
name: a run goes on with the last row when an earlier run of its batch deletes its record
steps:
  - deploy: {kind: object, name: job, fields: {name: text}}
  - deploy: {kind: event, name: done}
  - deploy:
      kind: flow
      name: finish
      object: job
      trigger: {event: done, where: row.name == "x"}
      steps: [{delete: "${record}"}, {email: {to: a@example.com, subject: "${record.name}"}}]
  - {create: job, fields: {name: x}}
  - pause: finish
  - publish: done
  - publish: done
  - resume: finish
  - {expect: morrow.emails, rows: [{subject: x}, {subject: x}]}
---
kind: test
name: a run that is stopped ends before the one that stops it
steps:
  - deploy: {kind: object, name: job, fields: {name: text}}
  - deploy: {kind: flow, name: work, object: job, overlap: stop_previous, trigger: {change: [created, updated]}, steps: [{if: record.name == "slow", then: [{wait: 1 day}]}]}
  - deploy: {kind: flow, name: watch, steps: [{wait: [{event: morrow.run_finished, as: first}]}, {email: {to: a@example.com, subject: "${first.status}"}}]}
  - {create: job, fields: {id: j, name: slow}}
  - start: watch
  - {update: job, id: j, fields: {name: quick}}
  - {expect: morrow.emails, rows: [{subject: cancelled}]}
---
kind: test
name: a queue moves on when the run at its head turns out to have another key
steps:
  - deploy: {kind: object, name: job, fields: {team: text}}
  - deploy: {kind: flow, name: work, object: job, trigger: {change: created}, overlap: queue_all, key: "${record.team}", steps: [{wait: 1 day}]}
  - {create: job, fields: {id: a, team: red}}
  - {create: job, fields: {id: b}}
  - {update: job, id: b, fields: {team: red}}
  - {start: work, record: b}
  - {create: job, fields: {id: c, team: red}}
  - {update: job, id: b, fields: {team: blue}}
  - advance: 2 days
  - {expect: morrow.runs, where: row.record == "c", rows: [{status: completed}]}
---
kind: test
name: a last row keeps its ref to a record that its run deletes
steps:
  - deploy: {kind: object, name: client}
  - deploy: {kind: object, name: bill, fields: {client: ref(client)}}
  - deploy: {kind: flow, name: gone, object: bill, trigger: {change: deleted}, steps: [{delete: "${record.client}"}, {email: {to: a@example.com, subject: "${record.client.id}"}}]}
  - {create: client, fields: {id: c}}
  - {create: bill, fields: {id: b, client: c}}
  - {delete: bill, id: b}
  - {expect: morrow.emails, rows: [{subject: c}]}
