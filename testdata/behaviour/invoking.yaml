# Subflows, runs that start others, event triggers, overlap and calls to the outside.
kind: settings
error_emails: [ops@example.com]
vars: {production: {api: "https://api.example.com"}}
---
kind: object
name: deal
fields: {code: text, day: date, n: integer, other: ref(deal), result: text}
---
kind: object
name: note
fields: {body: text}
---
kind: event
name: ping
fields: {code: text, n: integer}
---
kind: flow
name: inner
object: deal
inputs: {by: integer, pause: {type: boolean, default: false}}
outputs: [total]
steps:
  - {if: input.pause, then: [{wait: 1 day}]}
  - {if: input.by < 0, then: [{fail: negative}]}
  - {update: "${record}", fields: {n: "${record.n + input.by}"}}
  - set: {total: "${record.n}"}
---
kind: flow
name: outer
object: deal
inputs: {by: integer, pause: boolean}
outputs: [both]
steps:
  - {call: inner, with: {by: 1, pause: "${input.pause}"}, as: own}
  - call: inner
    record: ${record.other}
    with: {by: "${input.by}", pause: "${input.pause}"}
    as: theirs
    on_error: [{create: note, fields: {body: "${error.step}: ${error.message}"}}]
  - set: {both: "${own.total} ${theirs.total} ${record.n}"}
---
kind: flow
name: say
object: deal
inputs: {what: text}
steps: [{create: note, fields: {body: "${input.what} ${record.id} ${now()}"}}]
---
kind: flow
name: plan
object: deal
inputs: {what: text}
steps:
  - {start: say, with: {what: "now ${input.what}"}}
  - {start: say, with: {what: "${input.what}"}, at: 2 days before day}
---
kind: flow
name: per_record
object: deal
trigger: {event: ping, if: event.n == 1, where: row.code == event.code}
steps: [{create: note, fields: {body: "${record.id} ${event.code}"}}]
---
kind: flow
name: notify
object: deal
retry: [1 minute, 1 minute]
inputs: {handle: boolean}
steps:
  - if: input.handle
    then:
      - http: {url: "${vars.api}/deals/${record.code}", query: {k: '${secret("key")}'}, accept: [404]}
        as: answer
        retry: [5 minutes]
        on_error: [{update: "${record}", fields: {result: "${error.status} ${error.body.why}"}}, {stop: true}]
      - {update: "${record}", fields: {result: "${answer.status} ${answer.body}"}}
    else:
      - http: {url: "${vars.api}/plain", body: {n: "${record.n}"}}
      - {if: record.n == 0, then: [{fail: after the call}]}
---
kind: flow
name: slow_call
steps:
  - http: {url: "${vars.api}/slow"}
  - wait: [{event: ping, as: got}]
  - {create: note, fields: {body: "${got.code}"}}
---
kind: test
name: a subflow takes inputs, gives outputs and shares its caller's batch
steps:
  - {create: deal, fields: {id: shared, n: 0}}
  - {create: deal, count: 3, fields: {id: "d${n}", n: 0, other: shared}}
  - outage: 1 second
    during:
      - {start: outer, record: d1, with: {by: 10}}
      - {start: outer, record: d2, with: {by: 10}}
      - {start: outer, record: d3, with: {by: -1}}
  - {expect: morrow.runs, rows: [{outputs: {both: 1 10 1}}, {outputs: {both: 1 20 1}}, {outputs: {both: 1  1}}]}
  - {expect: note, rows: [{body: "call: negative"}]}
  - {expect: morrow.batches, rows: [{size: 3}]}
---
kind: test
name: a subflow may wait, and runs the version that was deployed when it was called
steps:
  - {create: deal, fields: {id: shared, n: 0}}
  - {create: deal, fields: {id: d, n: 0, other: shared}}
  - {start: outer, record: d, with: {by: 10, pause: true}}
  - deploy:
      {kind: flow, name: inner, object: deal, inputs: {by: integer, pause: boolean}, outputs: [total], steps: [{wait: 1 hour}, {set: {total: "${record.n}"}}]}
  - {update: deal, id: d, fields: {n: 100}}
  - advance: 1 day
  - {update: deal, id: shared, fields: {n: 7}}
  - advance: 1 hour
  - {expect: morrow.runs, rows: [{flow: outer, status: completed, outputs: {both: 101 7 101}}]}
  - undeploy: inner
  - {start: outer, record: d}
  - {expect: morrow.runs, where: row.error contains "not deployed", count: 1}
---
kind: test
name: a start with a moment follows its field, and replaces the timer of the same step
steps:
  - {create: deal, count: 5, fields: {id: "d${n}", day: 2027-02-03}}
  - {start: plan, record: d1, with: {what: first}}
  - {start: plan, record: d1, with: {what: second}}
  - {update: deal, id: d1, fields: {day: 2027-03-03}}
  - {expect: morrow.pending, rows: [{flow: say, record: d1, due: "2027-03-01T00:00:00Z"}]}
  - {start: plan, record: d2}
  - {start: plan, record: d3}
  - {start: plan, record: d4}
  - {update: deal, id: d2, fields: {day: null}}
  - {update: deal, id: d3, fields: {day: 2026-01-01}}
  - {delete: deal, id: d4}
  - {update: deal, id: d5, fields: {day: null}}
  - {start: plan, record: d5}
  - advance: 3 months
  - {expect: note, where: not (row.body startsWith "now"), rows: [{body: "second d1 2027-03-01T00:00:00Z"}]}
  - expect: morrow.runs
    where: row.status != "completed"
    rows: [{record: d1, reason: replaced}, {record: d2, reason: date_cleared}, {record: d3, reason: too_late}, {record: d4, reason: record_deleted}]
---
kind: test
name: an event starts a run for each record that it finds
steps:
  - {create: deal, count: 5, fields: {id: "d${n}", code: "c${n % 3}"}}
  - outage: 1 second
    during: [{publish: ping, data: {code: c1, n: 1}}, {publish: ping, data: {code: c0, n: 1}}, {publish: ping, data: {code: c2, n: 2}}]
  - {expect: note, rows: [{body: d1 c1}, {body: d4 c1}, {body: d3 c0}]}
---
kind: test
name: overlap skips, stops or queues the runs of one key
steps:
  - deploy: {kind: flow, name: skip, trigger: {event: ping}, overlap: skip, key: "${event.code}", steps: &slow [{wait: 1 hour}, {create: note, fields: {body: "${event.n} ${format(now(), 'HH')}"}}]}
  - deploy: {kind: flow, name: stop, trigger: {event: ping}, overlap: stop_previous, key: "${event.code}", steps: *slow}
  - deploy: {kind: flow, name: one, trigger: {event: ping}, overlap: queue, key: "${event.code}", steps: *slow}
  - deploy: {kind: flow, name: all, trigger: {event: ping}, overlap: queue_all, key: "${event.code}", steps: *slow}
  - outage: 1 second
    during: [{publish: ping, data: {code: a, n: 2}}, {publish: ping, data: {code: a, n: 3}}, {publish: ping, data: {code: b, n: 9}}, {publish: ping, data: {code: a, n: 4}}]
  - {publish: ping, data: {code: a, n: 5}}
  - advance: 1 day
  - {expect: morrow.runs, where: row.reason == "overlap", rows: [
      {flow: skip, status: skipped}, {flow: skip}, {flow: skip}, {flow: stop, status: cancelled}, {flow: stop}, {flow: stop}, {flow: one, status: skipped}, {flow: one}]}
  - expect: note
    where: not (row.body startsWith "9")
    rows: [{body: 2 10}, {body: 5 10}, {body: 2 10}, {body: 3 11}, {body: 2 10}, {body: 3 11}, {body: 4 12}, {body: 5 13}]
  - {expect: note, where: row.body == "9 10", count: 4}
---
kind: test
name: a flow can be another's finaliser, and never its own
steps:
  - {create: deal, fields: {id: d, n: 0}}
  - {start: say, record: d}
  - {expect: morrow.events, count: 0}
  - deploy: {kind: flow, name: last, trigger: {event: morrow.run_finished}, steps: [{create: note, fields: {body: "${event.flow} ${event.status} ${event.outputs.total}"}}]}
  - {start: inner, record: d, with: {by: 4}}
  - {expect: note, where: row.body contains "completed", rows: [{body: inner completed 4}]}
  - deploy: {kind: flow, name: also, trigger: {event: morrow.run_finished}, steps: [{stop: true}]}
  - {start: say, record: d}
  - {expect: morrow.runs, where: row.reason == "loop", count: 2}
---
kind: test
name: a call is retried as long as it may, honouring Retry-After, and only then takes the fault path
steps:
  - {create: deal, fields: {id: d, code: a/b}}
  - {respond: "https://api.example.com/deals/a%2Fb", status: 429, headers: {Retry-After: "600"}, body: {why: busy}, times: 2}
  - {start: notify, record: d, with: {handle: true}}
  - {expect: morrow.pending, rows: [{due: "2027-01-04T09:10:00Z", attempt: 2}]}
  - {expect: morrow.runs, rows: [{status: retrying, error: "GET api.example.com:443 answered 429 Too Many Requests"}]}
  - advance: 10 minutes
  - {expect: deal, rows: [{result: 429 busy}]}
  - {expect: morrow.runs, rows: [{status: completed, attempts: 2}]}
  - {expect: morrow.requests, where: row.key != null, count: 2}
---
kind: test
name: an accepted status succeeds, and no secret shows even if the answer repeats it
steps:
  - {create: deal, fields: {id: d, code: x}}
  - {respond: "https://api.example.com/deals/x", status: 404, body: "no such key https://unset.invalid/key"}
  - {start: notify, record: d, with: {handle: true}}
  - {expect: deal, rows: [{result: "404 no such key [secret]"}]}
  - {expect: morrow.requests, rows: [{method: GET, url: "https://api.example.com/deals/x?k=%5Bsecret%5D"}]}
---
kind: test
name: any other status fails at once, and a failure after the call does not make it again
steps:
  - {create: deal, count: 2, fields: {id: "d${n}", n: "${n - 1}"}}
  - {respond: "https://api.example.com/plain", status: 400}
  - {start: notify, record: d2}
  - {start: notify, record: d1}
  - advance: 1 day
  - {expect: morrow.runs, rows: [{record: d2, status: failed, attempts: 1}, {record: d1, status: failed, attempts: 3, error: after the call}]}
  - {expect: morrow.requests, rows: [{method: POST, body: {n: 1}, status: 400}, {body: {n: 0}, status: 200}]}
  - {expect: morrow.emails, count: 3}
---
kind: test
name: an event that comes during a call is not lost
steps:
  - {publish: ping, data: {code: early}}
  - {respond: "https://api.example.com/slow", status: 503}
  - start: slow_call
  - {publish: ping, data: {code: during}}
  - advance: 15 minutes
  - {expect: note, rows: [{body: during}]}
---
kind: test
name: a fault path on a call drops all that the subflow has done since the last commit
steps:
  - deploy:
      kind: flow
      name: risky
      inputs: {n: integer}
      steps:
        - {create: note, fields: {body: "early ${input.n}"}}
        - {if: input.n == 3, then: [{wait: 1 hour}, {create: note, fields: {body: late}}]}
        - email: {to: a@example.com, subject: "${input.n}"}
        - {if: input.n != 2, then: [{fail: no}]}
  - deploy:
      kind: flow
      name: careful
      object: deal
      trigger: {change: created}
      steps:
        - {create: note, fields: {body: before}}
        - for_each: ${[1, 2, 3]}
          as: n
          do: [{call: risky, with: {n: "${n}"}, on_error: [{create: note, fields: {body: "caught ${n}"}}]}]
  - {create: deal, count: 2}
  - advance: 1 hour
  - {expect: note, count: 10}
  - {expect: note, where: 'row.body in ["before", "caught 1", "early 2", "early 3", "caught 3"]', count: 10}
  - {expect: morrow.emails, rows: [{subject: "2"}, {subject: "2"}]}
---
kind: test
name: runs may wake each other many times, but not for ever
steps:
  - deploy:
      kind: flow
      name: echo
      steps: [{label: top, publish: ping}, {wait: [{event: ping}]}, {goto: top}]
  - start: echo
  - {expect: morrow.runs, rows: [{status: failed, reason: loop}]}
  - {expect: morrow.events, where: row.name == "ping", count: 1001}
---
kind: test
name: an answer stays JSON when a secret is taken out of it
steps:
  - {create: deal, fields: {id: d, code: x}}
  - {respond: "https://api.example.com/deals/x", body: {key: "https://unset.invalid/key", n: 1}}
  - {start: notify, record: d, with: {handle: true}}
  - {expect: deal, rows: [{result: '200 {"key":"[secret]","n":1}'}]}
---
kind: test
name: a start for a deleted record neither runs for, nor replaces the timer of, a new one with its id
steps:
  - deploy: {kind: flow, name: later, object: deal, steps: [{create: note, fields: {body: "${record.code}"}}]}
  - deploy: {kind: flow, name: f, object: deal, trigger: {change: created}, steps: [{wait: "${record.n} days"}, {start: later}, {start: later, after: 5 days}]}
  - {create: deal, fields: {id: a, code: old, n: 2}}
  - {delete: deal, id: a}
  - {create: deal, fields: {id: a, code: new, n: 1}}
  - advance: 8 days
  - {expect: note, rows: [{body: new}, {body: new}]}
  - {expect: morrow.runs, where: row.status == "cancelled", rows: [{reason: record_deleted}, {reason: record_deleted}]}
---
kind: test
name: a created trigger sees a related record as it was at the creation
steps:
  - deploy: {kind: flow, name: f, object: deal, trigger: {change: created, if: record.other.code == "gold"}, steps: [{create: note, fields: {body: "${record.id}"}}]}
  - {create: deal, fields: {id: parent, code: gold}}
  - outage: 1 day
    during:
      - {create: deal, fields: {id: early, other: parent}}
      - {update: deal, id: parent, fields: {code: silver}}
      - {create: deal, fields: {id: late, other: parent}}
  - {expect: note, rows: [{body: early}]}
---
kind: test
name: the event of an earlier run of a batch beats an arm that is over at once
steps:
  - deploy:
      kind: flow
      name: f
      object: deal
      trigger: {change: created}
      steps:
        - {publish: ping}
        - wait:
            - {name: heard, event: ping, then: [{create: note, fields: {body: heard}}]}
            - {name: empty, at: day, then: [{create: note, fields: {body: empty}}]}
  - {create: deal, count: 2}
  - {expect: note, rows: [{body: empty}, {body: heard}]}
---
kind: test
name: a related change meets only an arm that reads it
steps:
  - deploy:
      kind: flow
      name: f
      object: deal
      steps:
        - wait:
            - {name: late, becomes: record.day < today(), then: [{create: note, fields: {body: late}}]}
            - {name: changed, becomes: record.other.code == "new", then: [{create: note, fields: {body: changed}}]}
  - {create: deal, fields: {id: parent}}
  - {create: deal, fields: {id: a, other: parent, day: 2027-01-05}}
  - {start: f, record: a}
  - advance: 5 days
  - {update: deal, id: parent, fields: {code: new}}
  - {expect: note, rows: [{body: changed}]}
---
kind: test
name: a timer whose while cannot be evaluated stops no earlier run
steps:
  - deploy: {kind: flow, name: f, object: deal, trigger: {change: created}, overlap: stop_previous, steps: [{wait: 2 days}, {create: note}], paths: [{name: p, after: 1 day, while: 1 / record.n > 0, steps: [{stop: true}]}]}
  - {create: deal, fields: {n: 0}}
  - advance: 3 days
  - {expect: note, count: 1}
---
kind: test
name: a related change does not move a start timer that reads nothing through that ref
steps:
  - deploy: {kind: calendar, name: office}
  - deploy: {kind: flow, name: later, object: deal, steps: [{create: note}]}
  - deploy: {kind: flow, name: f, object: deal, trigger: {change: created, if: record.other.code == "gold"}, steps: [{start: later, at: day, within: office}]}
  - {create: deal, fields: {id: parent, code: gold}}
  - {create: deal, fields: {other: parent, day: 2027-01-06}}
  - deploy: {kind: calendar, name: office, workdays: [mon]}
  - {update: deal, id: parent, fields: {code: silver}}
  - {expect: morrow.pending, rows: [{due: "2027-01-06T00:00:00Z"}]}
