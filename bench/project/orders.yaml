kind: object
name: order
table: orders
---
kind: flow
name: chase
object: order
trigger:
  change: [created, updated]
  becomes: record.status == "open"
paths:
  - name: remind
    at: 3 days before due
    steps:
      - update: ${record}
        fields: {note: reminded}
