kind: test
name: only old applications that are not on hold are deleted
steps:
  - {create: application, fields: {id: old, decided_on: 2026-03-01}}
  - {create: application, fields: {id: held, decided_on: 2026-03-01, legal_hold: true}}
  - {create: application, fields: {id: recent, decided_on: 2026-12-01}}
  - {create: application, fields: {id: undecided}}
  - advance: 1 day
  - {expect: application, rows: [{id: held}, {id: recent}, {id: undecided}]}
  - {expect: morrow.firings, where: row.totals.deleted == 1, count: 1}
---
kind: test
name: too many at once deletes none
steps:
  - {create: application, count: 501, fields: {decided_on: 2026-03-01}}
  - advance: 1 day
  - {expect: morrow.firings, rows: [{status: errored, started: 0}]}
  - {expect: application, count: 501}
---
kind: test
name: nobody can start it on a record of their choice
steps:
  - {create: application, fields: {id: held, legal_hold: true}}
  - {start: purge, record: held, fails: only by its schedule}
