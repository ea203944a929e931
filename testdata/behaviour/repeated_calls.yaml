# When a retry repeats a request, and when it builds it again.
kind: object
name: item
fields: {name: text, day: datetime, status: text}
---
kind: flow
name: charge
object: item
steps: [{http: {url: "https://pay.example.com/charges", body: "${record.name}", accept: [409]}, retry: [1 minute, 1 minute]}]
---
kind: test
name: a call that may have taken effect is repeated as it was, and waits out a 409
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: created}, steps: [{http: {url: "https://pay.example.com/charges", body: "${record.name}"}}]}
  - {respond: "https://pay.example.com/charges", status: 504}
  - {respond: "https://pay.example.com/charges", status: 409}
  - {create: item, fields: {id: a, name: first}}
  - {update: item, id: a, fields: {name: second}}
  - advance: 1 day
  - {expect: morrow.requests, rows: [{status: 504, body: first}, {status: 409, body: first}, {status: 200, body: first}]}
---
kind: test
name: an accepted 409 is a success only if no earlier attempt may be in progress
steps:
  - {create: item, fields: {id: a, name: first}}
  - {respond: "https://pay.example.com/charges", status: 409}
  - {start: charge, record: a}
  - {expect: morrow.runs, rows: [{status: completed}]}
  - {respond: "https://pay.example.com/charges", status: 500}
  - {respond: "https://pay.example.com/charges", status: 409, times: 2}
  - {start: charge, record: a}
  - advance: 1 hour
  - {expect: morrow.runs, rows: [{status: completed}, {status: failed, attempts: 3}]}
---
kind: test
name: an accepted 409 that has Retry-After is waited out
steps:
  - {create: item, fields: {id: a, name: first}}
  - {respond: "https://pay.example.com/charges", status: 409, headers: {Retry-After: 7}}
  - {start: charge, record: a}
  - advance: 1 hour
  - {expect: morrow.requests, rows: [{status: 409}, {status: 200}]}
---
kind: test
name: a call that was refused is built again, and a later refusal clears no doubt
steps:
  - {create: item, fields: {id: a, name: first}}
  - {respond: "https://pay.example.com/charges", status: 425}
  - {respond: "https://pay.example.com/charges", status: 502}
  - {respond: "https://pay.example.com/charges", status: 401}
  - {start: charge, record: a}
  - {update: item, id: a, fields: {name: second}}
  - advance: 1 minute
  - {update: item, id: a, fields: {name: third}}
  - advance: 1 hour
  - retry: charge
  - {expect: morrow.requests, rows: [{status: 425, body: first}, {status: 502, body: second}, {status: 401, body: second}, {status: 200, body: second}]}
---
kind: test
name: a refusal of the repeated request settles it
steps:
  - {create: item, fields: {id: a, name: first}}
  - {respond: "https://pay.example.com/charges", status: 504}
  - {respond: "https://pay.example.com/charges", status: 402}
  - {start: charge, record: a}
  - {update: item, id: a, fields: {name: second}}
  - advance: 1 hour
  - retry: charge
  - {expect: morrow.requests, rows: [{status: 504, body: first}, {status: 402, body: first}, {status: 200, body: second}]}
---
kind: test
name: any refusal with Retry-After is retried, and no sooner
steps:
  - {create: item, fields: {id: a, name: first}}
  - {respond: "https://pay.example.com/charges", status: 403, headers: {Retry-After: "600"}}
  - {start: charge, record: a}
  - advance: 1 hour
  - {expect: morrow.requests, rows: [{status: 403}, {status: 200, finished_at: "2027-01-04T09:10:00Z"}]}
---
kind: test
name: a fix reaches a call that may have taken effect only by a restart, which repeats nothing else
steps:
  - deploy: {kind: flow, name: f, steps: [{email: {to: a@example.com, subject: once}}, {http: {url: "https://pay.example.com/old", body: x}, retry: []}]}
  - {respond: "https://pay.example.com/old", status: 500, times: 9}
  - start: f
  - deploy: {kind: flow, name: f, steps: [{email: {to: a@example.com, subject: once}}, {http: {url: "https://pay.example.com/new", body: x}, retry: []}]}
  - retry: f
  - {expect: morrow.runs, rows: [{status: failed, version: 1}]}
  - {retry: f, restart: true}
  - {expect: morrow.runs, rows: [{status: completed, version: 2}]}
  - {expect: morrow.requests, rows: [{status: 500}, {status: 500}, {status: 200, url: "https://pay.example.com/new"}]}
  - {expect: morrow.emails, count: 1}
---
kind: test
name: after a 503 a changed record does not reach the request, and a changed step does
steps:
  - {create: item, fields: {id: a, name: first}}
  - {respond: "https://pay.example.com/charges", status: 503, times: 2}
  - {start: charge, record: a}
  - {update: item, id: a, fields: {name: second}}
  - advance: 1 minute
  - deploy: {kind: flow, name: charge, object: item, steps: [{http: {url: "https://pay.example.com/charges", body: "fixed ${record.name}"}}]}
  - advance: 1 minute
  - {expect: morrow.requests, rows: [{status: 503, body: first}, {status: 503, body: first}, {status: 200, body: fixed second}]}
---
kind: test
name: a repeat needs nothing of its record, and the call of a fault path is its own
steps:
  - deploy:
      kind: flow
      name: f
      object: item
      trigger: {change: created}
      steps:
        - http: {url: "https://pay.example.com/${record.name}", body: x}
          retry: [1 minute]
          on_error: [{http: {url: "https://app.example.com/failed", body: y}}]
  - {respond: "https://pay.example.com/first", status: 504, times: 2}
  - {create: item, fields: {id: a, name: first}}
  - {update: item, id: a, fields: {name: null}}
  - advance: 1 hour
  - {expect: morrow.requests, rows: [{status: 504, body: x}, {status: 504, body: x}, {status: 200, body: y}]}
---
kind: test
name: a call that may have taken effect is still dropped with its timer
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: day, steps: [{http: {url: "https://app.example.com/end", body: "${record.name}"}}]}]}
  - {respond: "https://app.example.com/end", status: 504}
  - {create: item, fields: {id: a, name: first, day: "2027-01-04T09:00:00Z"}}
  - {update: item, id: a, fields: {name: second, day: "2027-02-01T00:00:00Z"}}
  - advance: 2 months
  - {expect: morrow.requests, rows: [{status: 504, body: first}, {status: 200, body: second, finished_at: "2027-02-01T00:00:00Z"}]}
---
kind: test
name: pausing a flow holds its calls
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: created}, steps: [{http: {url: "https://app.example.com/x", method: POST}}]}
  - {respond: "https://app.example.com/x", status: 503}
  - {create: item}
  - pause: f
  - advance: 1 day
  - {expect: morrow.requests, count: 1}
  - resume: f
  - {expect: morrow.requests, count: 2}
