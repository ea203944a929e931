kind: settings
error_emails: [ops@example.com]
---
{kind: object, name: x, fields: {n: integer}}
---
{kind: object, name: y, fields: {n: integer, at: datetime}}
---
{kind: object, name: note, fields: {body: text}}
---
{kind: object, name: team, fields: {n: integer}}
---
{kind: object, name: player, fields: {n: integer, team: ref(team)}}
---
{kind: event, name: ping}
---
{kind: event, name: ask}
---
{kind: event, name: answer}
---
kind: test
name: two flows that each create two of the other's records stop at the budget, with one email an hour
steps:
  - deploy: {kind: flow, name: xy, object: x, trigger: {change: created}, steps: [{create: y}, {create: note}, {create: y}]}
  - deploy: {kind: flow, name: yx, object: y, batch: 50, trigger: {change: created}, steps: [{create: x}, {create: x}]}
  - deploy: {kind: flow, name: bystander, object: x, trigger: {change: created}, steps: [{stop: true}]}
  - create: x
  - {expect: morrow.runs, where: row.flow != "bystander" and row.status == "completed", count: 511}
  - {expect: morrow.runs, where: 'row.reason == "loop" and row.attempts == 1 and row.error contains "xy > yx > xy"', count: 512}
  - {expect: note, count: 341}
  - {expect: morrow.emails, count: 1}
  - advance: 1 hour
  - create: x
  - {expect: morrow.emails, count: 2}
---
kind: test
name: a cycle that writes ten records a run, through a subflow
steps:
  - deploy: {kind: flow, name: ten, steps: [{for_each: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], do: [{create: x}]}]}
  - deploy: {kind: flow, name: again, object: x, trigger: {change: created}, steps: [{call: ten}]}
  - create: x
  - {expect: morrow.runs, where: row.status == "completed", count: 111}
  - {expect: morrow.runs, where: row.reason == "loop", count: 1000}
---
kind: test
name: a cycle that updates a thousand records a run
steps:
  - {create: y, count: 1000, fields: {n: 0}}
  - {create: x, fields: {id: x, n: 0}}
  - deploy: {kind: flow, name: down, object: x, trigger: {change: updated}, steps: [{update: y, where: row.n >= 0, fields: {n: "${row.n + 1}"}}]}
  - deploy: {kind: flow, name: up, object: y, trigger: {change: updated}, steps: [{create: note}]}
  - deploy: {kind: flow, name: back, object: note, trigger: {change: created}, steps: [{start: down, record: x}]}
  - {update: x, id: x, fields: {n: 1}}
  - {expect: morrow.runs, where: row.flow == "down" and row.status == "completed", count: 1}
  - {expect: morrow.runs, where: row.flow == "down" and row.reason == "loop", count: 1000}
---
kind: test
name: flows that one change starts share its budget
steps:
  - deploy: {kind: flow, name: one, object: x, trigger: {change: created}, steps: [{create: y}]}
  - deploy: {kind: flow, name: two, object: y, trigger: {change: created}, steps: [{create: x}]}
  - deploy: {kind: flow, name: three, object: y, trigger: {change: created}, steps: [{create: x}]}
  - deploy: {kind: flow, name: four, object: y, trigger: {change: created}, steps: [{create: x}]}
  - create: x
  - {expect: morrow.runs, where: row.status == "completed", count: 727}
---
kind: test
name: the records that an event finds share its budget
steps:
  - {create: x, count: 10, fields: {n: 1}}
  - deploy: {kind: flow, name: first, steps: [{publish: ping}]}
  - deploy: {kind: flow, name: all, object: x, trigger: {event: ping, where: row.n == 1}, steps: [{start: first}]}
  - start: first
  - {expect: morrow.runs, where: row.status == "completed", count: 221}
---
kind: test
name: the records that a related change reaches share its budget
steps:
  - {create: team, fields: {id: t, n: 0}}
  - {create: player, count: 9, fields: {team: t}}
  - deploy:
      kind: flow
      name: cheer
      object: player
      trigger: {change: updated, if: record.team.n > 0}
      steps: [{update: "${record.team}", fields: {n: "${row.n + 1}"}}]
  - {update: team, id: t, fields: {n: 1}}
  # Each of the nine enters the cycle, and leads to 1 + 9 + 81 runs.
  - {expect: morrow.runs, where: row.status == "completed", count: 819}
---
kind: test
name: a cycle of starts
steps:
  - deploy: {kind: flow, name: fork, steps: [{start: fork}, {start: fork}]}
  - start: fork
  - {expect: morrow.runs, where: row.status == "completed", count: 511}
---
kind: test
name: a cycle of timers that are due at once
steps:
  - deploy:
      kind: flow
      name: late
      object: y
      trigger: {change: created}
      paths:
        - {name: one, at: at, steps: [{create: y, fields: {at: "${record.at}"}}]}
        - {name: two, at: at, steps: [{create: x}]}
  - deploy: {kind: flow, name: xy, object: x, trigger: {change: created}, steps: [{create: y, fields: {at: "2020-01-01T00:00:00Z"}}]}
  - create: x
  - {expect: morrow.runs, where: row.status == "completed", count: 1128}
---
kind: test
name: a cycle with a call between its writes
steps:
  - deploy: {kind: flow, name: fork, object: x, trigger: {change: created}, steps: [{create: x}, {http: {url: "https://example.com/"}}, {create: x}]}
  - create: x
  - {expect: morrow.runs, where: row.status == "completed", count: 511}
---
kind: test
name: a cycle with a wait that a run outside it ends
steps:
  - deploy: {kind: flow, name: server, trigger: {event: ask}, steps: [{publish: answer}]}
  - deploy: {kind: flow, name: fork, object: x, trigger: {change: created}, steps: [{publish: ask}, {wait: [{event: answer}]}, {create: x}, {create: x}]}
  - create: x
  - {expect: morrow.runs, where: row.flow == "fork" and row.status == "completed", count: 511}
---
kind: test
name: a wait for a later time starts the budget afresh
steps:
  - deploy:
      kind: flow
      name: daily
      object: x
      trigger: {change: created, if: record.n > 0}
      steps: [{wait: [{after: 1 day}]}, {create: x, fields: {n: "${record.n - 1}"}}, {create: x, fields: {n: 0}}]
  - {create: x, fields: {n: 20}}
  - advance: 30 days
  - {expect: morrow.runs, where: row.status == "completed", count: 20}
  - {expect: morrow.runs, count: 20}
---
kind: test
name: each of many records that one run writes may bounce between two flows
steps:
  - {create: x, count: 1200, fields: {n: 0}}
  - deploy: {kind: flow, name: odd, object: x, trigger: {change: updated, if: "record.n in [1, 3]"}, steps: [{update: "${record}", fields: {n: "${record.n + 1}"}}]}
  - deploy: {kind: flow, name: even, object: x, trigger: {change: updated, if: record.n == 2}, steps: [{update: "${record}", fields: {n: 3}}]}
  - deploy: {kind: flow, name: all, object: x, trigger: {change: updated, if: record.n == 100}, steps: [{update: x, where: row.n == 0, fields: {n: 1}}]}
  - {create: x, fields: {id: go, n: 99}}
  - {update: x, id: go, fields: {n: 100}}
  - {expect: x, where: row.n == 4, count: 1200}
  - {expect: morrow.runs, where: row.status != "completed", count: 0}
---
kind: test
name: a flow that hears of a loop cannot revive it
steps:
  - deploy: {kind: flow, name: echo, object: x, trigger: {change: created}, steps: [{create: x}]}
  - deploy: {kind: flow, name: revive, trigger: {event: morrow.run_failed}, steps: [{create: x}]}
  - create: x
  - {expect: morrow.runs, where: row.flow == "revive", rows: [{status: completed}]}
  - {expect: morrow.runs, where: row.reason == "loop", count: 2}
---
kind: test
name: a recurrence that creates records which are behind too has one budget for each period of the first
steps:
  - deploy:
      kind: flow
      name: f
      object: y
      trigger: {change: [created, updated]}
      paths:
        - name: p
          at: at
          steps:
            - {if: record.n == 0 and record.at > now() - days(40), then: [{stop: true}]}
            - {create: y, fields: {n: 1, at: "${record.at + days(1)}"}}
            - {update: "${record}", fields: {at: "${record.at + days(1)}"}}
  - {create: y, fields: {n: 0, at: "${now() - days(40)}"}}
  - {expect: y, count: 513}
  - {expect: morrow.runs, where: row.reason == "loop", count: 512}
---
kind: test
name: a recurrence on a cycle catches up on more periods than a budget could be halved for
steps:
  - deploy: {kind: flow, name: f, object: y, trigger: {change: [created, updated]}, paths: [{name: p, at: at, steps: [{create: x}, {update: "${record}", fields: {at: "${record.at + days(1)}"}}]}]}
  - deploy: {kind: flow, name: g, object: x, trigger: {change: created}, steps: [{update: y, where: row.id == "a", fields: {n: 1}}]}
  - {create: y, fields: {id: a, at: "${now() - days(29)}"}}
  - {expect: x, count: 30}
  - {expect: morrow.runs, where: row.status != "completed", count: 0}
