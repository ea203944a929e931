# The flow that the tests in docs/guide/testing.md are about.
kind: flow
name: renewal
object: contract
trigger: {change: [created, updated], becomes: record.status == "active"}
paths:
  - name: remind
    at: 30 days before end_date
    time: "09:00"
    steps: [{email: {to: "${record.owner_email}", subject: Renew it}}]
