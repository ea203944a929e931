kind: test
name: the owner gets one email and one task 30 days before the end
start: 2027-01-04T09:00:00Z
steps:
  - create: contract
    fields: {id: c1, name: Web hosting, status: active, end_date: 2027-03-31, owner_email: it@example.com}
  - advance: 2027-03-01T08:59:59Z
  - {expect: morrow.emails, count: 0}
  - advance: 1 year
  - expect: morrow.emails
    rows: [{to: [it@example.com], subject: Web hosting ends on 2027-03-31}]
  - expect: task
    rows: [{subject: Renew Web hosting, contract: c1, due_date: 2027-03-31, done: false}]
  - expect: contract
    rows: [{reminded: "2027-03-01T09:00:00Z"}]
---
kind: test
name: the reminder follows the end date
start: 2027-01-04T09:00:00Z
steps:
  - create: contract
    fields: {id: c1, name: Web hosting, status: active, end_date: 2027-03-31, owner_email: it@example.com}
  - {expect: morrow.pending, rows: [{record: c1, due: "2027-03-01T09:00:00Z"}]}
  - {update: contract, id: c1, fields: {end_date: 2027-06-30}}
  - {expect: morrow.pending, rows: [{record: c1, due: "2027-05-31T09:00:00Z"}]}
---
kind: test
name: a renewed contract is reminded again
start: 2027-01-04T09:00:00Z
steps:
  - create: contract
    fields: {id: c1, name: Web hosting, status: active, end_date: 2027-03-31, owner_email: it@example.com}
  - advance: 2027-03-15T12:00:00Z
  - {update: contract, id: c1, fields: {end_date: 2028-03-31}}
  - advance: 1 year
  - expect: task
    rows: [{due_date: 2027-03-31}, {due_date: 2028-03-31}]
---
kind: test
name: only an active contract has a reminder
start: 2027-01-04T09:00:00Z
steps:
  - create: contract
    fields: {id: c1, name: Catering, status: draft, end_date: 2027-03-31, owner_email: facilities@example.com}
  - {expect: morrow.pending, count: 0}
  - {update: contract, id: c1, fields: {status: active}}
  - {expect: morrow.pending, count: 1}
  - {update: contract, id: c1, fields: {status: cancelled}}
  - advance: 1 year
  - {expect: morrow.emails, count: 0}
  - {expect: morrow.runs, rows: [{status: cancelled, reason: no_longer_matches}]}
