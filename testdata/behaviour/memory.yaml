# The limit on memory, and on what an expression builds.
kind: settings
limits: {memory: 64 kB}
---
kind: object
name: page
fields: {book: integer, body: text}
---
kind: object
name: job
fields: {route: text, n: integer, result: text}
---
kind: flow
name: work
object: job
trigger: {change: created}
retry: []
steps:
  - if: record.route == "get"
    then:
      - {get: page, where: row.book == record.n, as: pages}
      - {update: "${record}", fields: {result: "${len(pages)}"}}
  - if: record.route == "get a range"
    then:
      - {get: page, where: row.book <= record.n, as: range}
      - {update: "${record}", fields: {result: "${len(range)}"}}
  - if: record.route == "hold"
    then:
      - set: {a: "${repeat('a', record.n)}"}
      - set: {b: "${repeat('b', record.n)}"}
      - {update: "${record}", fields: {result: "${len(a) + len(b)}"}}
  - if: record.route == "garbage"
    then:
      - for_each: ${1..20}
        as: i
        do: [{set: {c: "${repeat('c', record.n)}"}}]
      - {update: "${record}", fields: {result: done}}
  - if: record.route == "list"
    then:
      - set: {n: "${len(1..record.n)}"}
        on_error: [{update: "${record}", fields: {result: caught}}]
  - if: record.route == "call"
    then:
      - {http: {url: "https://example.com/odd"}, as: answer}
      - {update: "${record}", fields: {result: "${answer.body.state} ${answer.body.odd}"}}
---
kind: test
name: runs that get too much together are split, and one that does so alone fails
steps:
  - {create: page, count: 3, fields: {book: "${n}", body: "${repeat('x', 40000)}"}}
  - {create: page, fields: {book: 3, body: "${repeat('x', 40000)}"}}
  - {create: job, count: 3, fields: {id: "a${n}", route: get, n: "${n}"}}
  - {create: job, count: 2, fields: {id: "b${n}", route: get a range, n: "${n}"}}
  - {expect: job, where: row.result != nil, rows: [{id: a1, result: "1"}, {id: a2, result: "1"}, {id: b1, result: "1"}]}
  - {expect: morrow.runs, where: row.reason == "limit" and row.error startsWith "limit memory", rows: [{record: a3}, {record: b2}]}
---
kind: test
name: what variables hold counts, and garbage does not
steps:
  - {create: job, count: 4, fields: {route: hold, n: 30000}}
  - {create: job, fields: {id: over, route: hold, n: 40000}}
  - {create: job, fields: {route: garbage, n: 30000}}
  - {expect: job, where: row.result != nil, count: 5}
  - {expect: morrow.runs, where: row.error contains "the run's variables came to", rows: [{record: over, reason: limit}]}
---
kind: test
name: no fault path catches a value that is too large
steps:
  - {create: job, fields: {route: list, n: 1000001}}
  - {expect: job, rows: [{result: null}]}
  - {expect: morrow.runs, where: row.error contains "at most 1000000 items", rows: [{reason: limit}]}
---
kind: test
name: an odd number in an answer is text, and the rest is still JSON
steps:
  - {respond: "https://example.com/odd", body: '{"state": "paid", "odd": 1e999}'}
  - {create: job, fields: {route: call}}
  - {expect: job, rows: [{result: paid 1e999}]}
