kind: object
name: probe
fields: {remind_at: datetime, reminded: boolean}
---
kind: flow
name: probing
object: probe
trigger: {change: [created]}
paths:
  - name: remind
    at: remind_at
    steps:
      - update: ${record}
        fields: {reminded: true}
