# What a retry is still subject to, and how a fixed flow reaches it.
kind: object
name: plan
fields: {status: text, ends: datetime, n: integer, account: ref(account), paid: boolean, code: {type: text, unique: true}}
---
kind: object
name: account
fields: {total: {type: integer, default: 0}, closed: boolean}
---
kind: object
name: note
fields: {body: text}
---
kind: test
name: runs that wait beside one that fails read and write their live records
steps:
  - deploy:
      kind: flow
      name: f
      object: plan
      retry: []
      trigger: {change: created}
      paths:
        - name: p
          at: ends
          steps:
            - {update: "${record}", fields: {status: reminded, code: "c${record.n}"}}
            - wait: 3 days
            - {update: "${record}", fields: {status: "paid ${record.paid}"}}
  - {create: plan, count: 8, fields: {id: "p${n}", n: "${min(n, 7)}", ends: "2027-01-05T00:00:00Z", paid: false}}
  - advance: 2 days
  - {update: plan, id: p1, fields: {paid: true}}
  - advance: 5 days
  - {expect: plan, where: row.status == "paid true", rows: [{id: p1}]}
  - {expect: plan, where: row.status == "paid false", count: 6}
---
kind: test
name: a run that deleted its own record keeps its last row through a call
steps:
  - deploy:
      kind: flow
      name: f
      object: plan
      trigger: {change: created}
      steps:
        - {update: "${record.account}", fields: {total: "${record.account.total + 1}"}}
        - {if: record.n == 1, then: [{delete: "${record}"}]}
        - {http: {url: "https://app.example.com/a"}}
        - {update: "${record}", fields: {status: done}}
        - {create: note, fields: {body: "${record.id} ${record.n}"}}
  - {create: account, fields: {id: a}}
  - {create: plan, count: 3, fields: {id: "p${n}", n: "${n}", account: a}}
  - {expect: plan, rows: [{id: p2, status: done}, {id: p3, status: done}]}
  - {expect: note, rows: [{body: p1 1}, {body: p2 2}, {body: p3 3}]}
---
kind: test
name: a change reaches a retry at once, and its timer starts afresh even if updates arm nothing
steps:
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: created, if: record.status == "active"}, paths: [{name: p, at: ends, steps: [{set: {id: "${record.id}"}}, {http: {url: "https://app.example.com/end", body: {id: "${id}"}}}]}]}
  - {respond: "https://app.example.com/end", status: 503, times: 2}
  - {create: plan, count: 2, fields: {id: "p${n}", status: active, ends: "2027-01-04T09:00:00Z"}}
  - {update: plan, id: p1, fields: {ends: "2027-02-01T00:00:00Z"}}
  - outage: 1 minute
    during: [{update: plan, id: p2, fields: {status: paused}}, {update: plan, id: p2, fields: {status: active}}]
  - {expect: morrow.pending, rows: [{record: p1, due: "2027-02-01T00:00:00Z", attempt: 1, run: null}]}
  - advance: 2 months
  - {expect: morrow.requests, where: row.status == 200, rows: [{body: {id: p1}, finished_at: "2027-02-01T00:00:00Z"}]}
  - expect: morrow.runs
    rows:
      - {record: p1, status: cancelled, reason: date_moved}
      - {record: p1, status: completed}
      - {record: p2, status: cancelled, reason: no_longer_matches}
---
kind: test
name: a retry follows a related record, also from inside a subflow or a fault path
steps:
  - deploy: {kind: flow, name: tell, object: plan, steps: [{http: {url: "https://app.example.com/a"}, on_error: [{http: {url: "https://app.example.com/b"}}]}]}
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: [created, updated], becomes: record.account.closed == true}, paths: [{name: p, after: 1 hour, steps: [{call: tell}]}]}
  - {respond: "https://app.example.com/a", status: 404}
  - {respond: "https://app.example.com/b", status: 503}
  - {create: account, fields: {id: a, closed: true}}
  - {create: plan, fields: {id: p1, account: a}}
  - advance: 61 minutes
  - {update: account, id: a, fields: {closed: false}}
  - advance: 1 day
  - {expect: morrow.requests, rows: [{status: 404}, {status: 503}]}
  - {expect: morrow.runs, rows: [{status: cancelled, reason: no_longer_matches}]}
---
kind: test
name: the retry of an after path is still for its first time
steps:
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: created}, paths: [{name: p, after: 3 days, steps: [{http: {url: "https://app.example.com/a"}}]}]}
  - {respond: "https://app.example.com/a", status: 503, times: 2}
  - {create: plan, fields: {id: p1}}
  - advance: 73 hours
  - {expect: morrow.runs, rows: [{status: completed, attempts: 3, due: "2027-01-07T09:00:00Z"}]}
---
kind: test
name: a run whose first call succeeded finishes its second
steps:
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: [created, updated], becomes: record.status == "active"}, paths: [{name: p, at: ends, steps: [{http: {url: "https://app.example.com/a"}}, {http: {url: "https://app.example.com/b"}}]}]}
  - {respond: "https://app.example.com/b", status: 503}
  - {create: plan, fields: {id: p1, status: active, ends: "2027-01-04T09:00:00Z"}}
  - {update: plan, id: p1, fields: {status: renewed}}
  - advance: 1 day
  - {expect: morrow.runs, rows: [{status: completed}]}
---
kind: test
name: a wait is not cut short, and a retry after it is a timer only if the record still matched
steps:
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: [created, updated], becomes: record.status == "active"}, paths: [{name: p, at: ends, steps: [{wait: 1 hour}, {http: {url: "https://app.example.com/a"}}]}]}
  - {respond: "https://app.example.com/a", status: 503, times: 2}
  - {create: plan, count: 2, fields: {id: "p${n}", status: active, ends: "2027-01-04T09:00:00Z"}}
  - {update: plan, id: p1, fields: {status: paid}}
  - advance: 61 minutes
  - {update: plan, id: p2, fields: {status: paid}}
  - advance: 1 day
  - {expect: morrow.runs, rows: [{record: p1, status: completed}, {record: p2, status: cancelled, reason: no_longer_matches}]}
---
kind: test
name: retrying a failed call by hand checks its timer
steps:
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: [created, updated], becomes: record.status == "active"}, paths: [{name: p, at: ends, steps: [{http: {url: "https://app.example.com/a"}}]}]}
  - {respond: "https://app.example.com/a", status: 404, times: 2}
  - {create: plan, count: 2, fields: {id: "p${n}", status: active, ends: "2027-01-04T09:00:00Z"}}
  - {update: plan, id: p1, fields: {status: renewed}}
  - retry: f
  - {expect: morrow.runs, rows: [{record: p1, status: cancelled, reason: no_longer_matches}, {record: p2, status: completed}]}
---
kind: test
name: a retry goes on under a version that has the steps it committed
steps:
  - deploy:
      kind: flow
      name: f
      object: plan
      trigger: {change: created}
      steps:
        - {create: note, fields: {body: "first ${record.id}"}, as: made}
        - if: record.n == 1
          then: [{http: {url: "https://app.example.com/wrong"}}]
          else: [{http: {url: "https://app.example.com/wrong"}}]
        - {create: note, fields: {body: "old ${made.body}"}}
  - {respond: "https://app.example.com/wrong", status: 503}
  - {respond: "https://app.example.com/wrong", status: 404, times: 99}
  - {create: plan, fields: {id: p1, n: 1}}
  - {create: plan, fields: {id: p2, n: 2}}
  - deploy:
      kind: flow
      name: f
      object: plan
      trigger: {change: created}
      steps:
        - {create: note, fields: {body: "first ${record.id}"}, as: made, label: first}
        - if: record.n == 1
          then: [{http: {url: "https://app.example.com/right"}}]
          else: [{set: {to: right}}, {http: {url: "https://app.example.com/${to}"}}]
        - {create: note, fields: {body: "new ${made.body}"}}
  - {retry: f, record: p2}
  - advance: 1 day
  - {expect: note, rows: [{body: first p1}, {body: first p2}, {body: new first p1}, {body: new first p2}]}
  - {expect: morrow.requests, count: 4}
  - {expect: morrow.runs, rows: [{status: completed, version: 2}, {status: completed, version: 2}]}
---
kind: test
name: a retry keeps its place in a loop and in a fixed subflow
steps:
  - deploy: {kind: flow, name: tell, inputs: {n: integer}, steps: [{create: note, fields: {body: "tell ${input.n}"}}, {http: {url: "https://app.example.com/old/${input.n}"}}]}
  - deploy: {kind: flow, name: f, steps: [{if: "false", then: [{set: {x: 1}}]}, {for_each: "${[1, 2, 3]}", as: n, do: [{call: tell, with: {n: "${n}"}}]}]}
  - {respond: "https://app.example.com/old/2", status: 404, times: 9}
  - start: f
  - deploy: {kind: flow, name: tell, inputs: {n: integer, at: {type: text, default: new}}, steps: [{create: note, fields: {body: "tell ${input.n}"}}, {http: {url: "https://app.example.com/${input.at}/${input.n}"}}]}
  - deploy: {kind: flow, name: f, steps: [{if: "false", then: [{for_each: "${[1]}", do: [{set: {x: 1}}]}]}, {for_each: "${[1, 2, 3]}", as: n, do: [{call: tell, with: {n: "${n}"}}]}]}
  - retry: f
  - {expect: note, rows: [{body: tell 1}, {body: tell 2}, {body: tell 3}]}
  - {expect: morrow.requests, where: row.status == 200, rows: [{url: "https://app.example.com/old/1"}, {url: "https://app.example.com/new/2"}, {url: "https://app.example.com/new/3"}]}
---
kind: test
name: a fix that takes the call out lets its runs finish
steps:
  - deploy: {kind: flow, name: f, steps: [{create: note, fields: {body: a}}, {http: {url: "https://app.example.com/wrong"}}]}
  - {respond: "https://app.example.com/wrong", status: 404, times: 9}
  - start: f
  - deploy: {kind: flow, name: f, steps: [{create: note, fields: {body: a}}]}
  - retry: f
  - {expect: morrow.runs, rows: [{status: completed, version: 2}]}
  - {expect: note, count: 1}
---
kind: test
name: a run with no effect begins again under the fixed version
steps:
  - deploy: {kind: flow, name: f, inputs: {n: integer}, steps: [{set: {to: wrong}}, {http: {url: "https://app.example.com/${to}/${input.n}"}}]}
  - {respond: "https://app.example.com/wrong/7", status: 503, times: 9}
  - {start: f, with: {n: 7}}
  - deploy: {kind: flow, name: f, inputs: {n: integer}, steps: [{set: {to: right}}, {http: {url: "https://app.example.com/${to}/${input.n}"}}]}
  - advance: 1 hour
  - {expect: morrow.requests, rows: [{status: 503}, {status: 200, url: "https://app.example.com/right/7"}]}
---
kind: test
name: a run whose committed step has changed stays behind until it is restarted
steps:
  - deploy: {kind: flow, name: f, steps: [{create: note, fields: {body: old}}, {http: {url: "https://app.example.com/wrong"}}]}
  - {respond: "https://app.example.com/wrong", status: 404, times: 9}
  - start: f
  - deploy: {kind: flow, name: f, steps: [{create: note, fields: {body: new}}, {http: {url: "https://app.example.com/right"}}]}
  - retry: f
  - {expect: morrow.runs, rows: [{status: failed, version: 1}]}
  - {retry: f, restart: true}
  - {expect: morrow.runs, rows: [{status: completed, version: 2}]}
  - {expect: note, rows: [{body: old}, {body: new}]}
  - {expect: morrow.requests, where: row.status == 200, count: 1}
---
kind: test
name: a step that fails after a wait is retried as fixed, without waiting again
steps:
  - deploy: {kind: flow, name: f, retry: [1 hour], steps: [{create: note, fields: {body: a}}, {wait: 3 days}, {fail: wrong}]}
  - start: f
  - advance: 3 days
  - deploy: {kind: flow, name: f, steps: [{create: note, fields: {body: a}}, {wait: 3 days}, {create: note, fields: {body: b}}]}
  - advance: 1 hour
  - {expect: note, rows: [{body: a}, {body: b}]}
---
kind: test
name: the retry of a user who has left falls to the default user
steps:
  - deploy: {kind: settings, default_user: ops@example.com}
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: created}, steps: [{if: run.attempt == 1, then: [{fail: once}]}, {create: note, fields: {body: "${run.user}"}}]}
  - {create: plan, user: leaver@example.com}
  - deactivate_user: leaver@example.com
  - advance: 1 hour
  - {expect: note, rows: [{body: ops@example.com}]}
---
kind: test
name: a trigger that fires again arms no second timer beside a call's retry
steps:
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: [created, updated], becomes: record.paid}, paths: [{name: p, after: 1 hour, while: true, steps: [{http: {url: "https://app.example.com/a"}}]}]}
  - {respond: "https://app.example.com/a", status: 503}
  - {create: plan, fields: {id: p1, paid: true}}
  - advance: 61 minutes
  - {update: plan, id: p1, fields: {paid: false}}
  - {update: plan, id: p1, fields: {paid: true}}
  - advance: 1 day
  - {expect: morrow.runs, rows: [{status: completed, attempts: 2}]}
---
kind: test
name: a retry whose date moves leaves its record one timer
steps:
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: [created, updated], becomes: record.status == "active"}, paths: [{name: once, at: ends, steps: [{http: {url: "https://app.example.com/a"}}]}, {name: yearly, at: ends, repeat: 1 year, steps: [{http: {url: "https://app.example.com/a"}}]}]}
  - {respond: "https://app.example.com/a", status: 503, times: 2}
  - {create: plan, fields: {id: p1, status: active, ends: "2027-01-04T09:00:00Z"}}
  - outage: 1 minute
    during: [{update: plan, id: p1, fields: {ends: "2027-02-01T00:00:00Z"}}, {update: plan, id: p1, fields: {status: paid}}]
  - {expect: morrow.runs, where: row.path == "once", rows: [{reason: date_moved}, {reason: no_longer_matches}]}
  - {expect: morrow.runs, where: row.path == "yearly", rows: [{reason: date_moved}, {reason: no_longer_matches}]}
---
kind: test
name: the events about a run are published as its user, however it ends
steps:
  - deploy: {kind: flow, name: f, run_as: bob@example.com, retry: [], steps: [{fail: broken}]}
  - deploy: {kind: flow, name: audit, trigger: {event: morrow.run_finished}, steps: [{create: note, fields: {body: "${event.status} ${run.user}"}}]}
  - start: f
  - cancel: f
  - {expect: note, rows: [{body: failed bob@example.com}, {body: cancelled bob@example.com}]}
---
kind: test
name: a timer meets each change that an earlier run of its batch makes to its record
steps:
  - deploy:
      kind: flow
      name: f
      object: plan
      trigger: {change: created, if: record.status == "open"}
      paths:
        - name: p
          at: ends
          steps: [{update: plan, where: row.id != record.id, fields: {status: held}}, {update: plan, where: row.id != record.id, fields: {status: open}}]
  - {create: plan, count: 2, fields: {id: "p${n}", status: open, ends: "2027-01-05T00:00:00Z"}}
  - advance: 1 day
  - {expect: morrow.runs, rows: [{status: completed}, {status: cancelled, reason: no_longer_matches}]}
---
kind: test
name: a repeat that counts from updated_at is moved by another record's run in its batch
steps:
  - deploy:
      kind: flow
      name: f
      object: plan
      trigger: {change: created}
      paths: [{name: p, at: 4 hours after updated_at, repeat: 4 hours, steps: [{update: plan, where: row.id == "p1" and record.id == "p2", fields: {n: "${(row.n ?? 0) + 1}"}}]}]
  - {create: plan, count: 2, fields: {id: "p${n}"}}
  - outage: 5 hours
  - {expect: morrow.pending, rows: [{record: p1, due: "2027-01-04T18:00:00Z"}, {record: p2, due: "2027-01-04T17:00:00Z"}]}
---
kind: test
name: a retry does not run for a date that a later timer has run for
steps:
  - deploy:
      kind: flow
      name: f
      object: plan
      retry: []
      trigger: {change: [created, updated], if: record.status == "active"}
      paths:
        - name: bill
          at: ends
          steps:
            - {if: record.n == 0, then: [{fail: no address}]}
            - {create: note, fields: {body: "${record.id}"}}
  - {create: plan, count: 4, fields: {id: "p${n}", n: 0, status: active, ends: "2027-01-10T00:00:00Z"}}
  - advance: 2027-01-12
  - {update: plan, id: p1, fields: {n: 1, ends: "2027-01-15T00:00:00Z"}}
  - {update: plan, id: p2, fields: {n: 1, status: held}}
  - {update: plan, id: p2, fields: {status: active}}
  - {update: plan, id: p3, fields: {n: 1}}
  - advance: 2027-01-16
  - pause: f
  - {update: plan, id: p4, fields: {n: 1, status: held}}
  - {update: plan, id: p4, fields: {status: active}}
  - retry: f
  - resume: f
  - {expect: note, count: 4}
  - {expect: note, where: row.body == "p3", count: 1}
  - {expect: morrow.runs, where: row.reason == "replaced", count: 3}
---
kind: test
name: a failed call is not made again once a later timer has made it
steps:
  - deploy:
      kind: flow
      name: f
      object: plan
      retry: []
      trigger: {change: [created, updated]}
      paths: [{name: bill, at: ends, steps: [{http: {url: "https://pay.example.com/"}}]}]
  - {respond: "https://pay.example.com/", status: 400}
  - {create: plan, fields: {id: p1, ends: "2027-01-10T00:00:00Z"}}
  - advance: 2027-01-12
  - {update: plan, id: p1, fields: {ends: "2027-01-15T00:00:00Z"}}
  - advance: 2027-01-16
  - retry: f
  - {expect: morrow.requests, rows: [{status: 400}, {status: 200}]}
---
kind: test
name: a reminder that a subflow's rate holds past its date is too late
steps:
  - deploy: {kind: flow, name: send, rate: 1 per day, steps: [{email: {to: a@example.com, subject: soon}}]}
  - deploy: {kind: flow, name: f, object: plan, trigger: {change: created}, paths: [{name: p, at: 50 hours before ends, steps: [{call: send}]}]}
  - {create: plan, count: 6, fields: {ends: "2027-01-10T00:00:00Z"}}
  - advance: 2027-01-20
  - {expect: morrow.emails, count: 3}
  - {expect: morrow.runs, where: row.reason == "too_late", count: 3}
---
kind: test
name: so is one that a host's rate holds, unless it has waited by its own steps
steps:
  - deploy: {kind: settings, hosts: {sms.example.com: {rate: 1 per day}, fax.example.com: {rate: 1 per day}}}
  - deploy:
      kind: flow
      name: f
      object: plan
      trigger: {change: created}
      paths:
        - {name: sms, at: 50 hours before ends, steps: [{http: {url: "https://sms.example.com/"}}]}
        - {name: fax, at: 50 hours before ends, steps: [{wait: 1 hour}, {http: {url: "https://fax.example.com/"}}]}
  - {create: plan, count: 6, fields: {ends: "2027-01-10T00:00:00Z"}}
  - advance: 2027-01-20
  - {expect: morrow.requests, where: row.url contains "sms", count: 3}
  - {expect: morrow.requests, where: row.url contains "fax", count: 6}
  - {expect: morrow.runs, where: row.reason == "too_late", count: 3}
