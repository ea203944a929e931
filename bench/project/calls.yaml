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
      - http:
          url: RECEIVER
          body: {id: "${record.id}", owner: "${record.owner}"}
