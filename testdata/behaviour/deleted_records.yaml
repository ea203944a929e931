# Runs whose record was deleted before they began or resumed.
kind: object
name: invoice
fields: {amount: integer, seen: boolean}
---
kind: object
name: note
fields: {body: text}
---
kind: test
name: a wait reads the last row, and not the values that the change set
steps:
  - deploy:
      kind: flow
      name: watch
      object: invoice
      trigger: {change: created}
      steps:
        - wait: [{becomes: record.amount >= 50}]
        - {create: note, fields: {body: "${record.amount}"}}
  - outage: 1 hour
    during:
      - {create: invoice, fields: {id: a, amount: 1}}
      - {update: invoice, id: a, fields: {amount: 50}}
      - {delete: invoice, id: a}
  - {expect: note, rows: [{body: "50"}]}
---
kind: test
name: a run does not write to the record that has taken its own record's id
steps:
  - deploy:
      kind: flow
      name: mark
      object: invoice
      steps:
        - wait: 1 day
        - {get: invoice, as: all}
        - {update: "${record}", fields: {seen: true}}
        - {update: "${all}", fields: {amount: "${row.amount + record.amount}"}}
  - {create: invoice, fields: {id: a, amount: 1}}
  - {start: mark, record: a}
  - {delete: invoice, id: a}
  - {create: invoice, fields: {id: a, amount: 10}}
  - advance: 1 day
  - {expect: invoice, rows: [{id: a, amount: 11, seen: null}]}
