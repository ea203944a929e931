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
