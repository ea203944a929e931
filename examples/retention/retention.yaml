# Each night, delete the applications that were decided over 180 days ago, unless they are on hold.
kind: object
name: application
fields:
  email: {type: text, personal: true}
  decided_on: date
  legal_hold: {type: boolean, default: false}
---
kind: flow
name: purge
object: application
schedule:
  every: day
  at: "03:00"
  where: row.decided_on < today() - days(180) and not row.legal_hold
  # Far more than a night's worth means a mistake, such as a bad import, so delete none.
  max_records: 500
  only_scheduled: true
steps:
  - delete: ${record}
  - tally: {deleted: 1}
