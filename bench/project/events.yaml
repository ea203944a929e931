kind: event
name: due
fields: {contract: text}
---
kind: flow
name: renewal
object: contract
trigger:
  change: [created, updated]
  becomes: record.status == "active"
steps:
  - wait: [{event: due, match: event.contract == record.id}]
  - if: record.status == "active"
    then:
      - update: ${record}
        fields: {reminded: true}
      - create: task
        fields:
          contract_id: ${record.id}
          subject: Renewal reminder
          due: ${record.end_date}
