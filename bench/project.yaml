kind: object
name: contract
fields:
  status: text
  owner: text
  amount: decimal
  end_date: date
  reminded: boolean
  remind_at: datetime
---
kind: object
name: task
fields: {contract_id: text, subject: text, due: date}
---
kind: flow
name: renewal
object: contract
trigger:
  change: [created, updated]
  becomes: record.status == "active"
paths:
  - name: remind
    at: remind_at
    while: record.status == "active"
    steps:
      - update: ${record}
        fields: {reminded: true}
      - create: task
        fields:
          contract_id: ${record.id}
          subject: Renewal reminder
          due: ${record.end_date}
