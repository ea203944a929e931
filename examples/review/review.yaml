# Every Monday, remind the owner of each open case that has been quiet for a week,
# and then send the team one summary.
kind: object
name: case
fields:
  subject: text
  status: {type: text, one_of: [open, closed], default: open}
  owner_email: {type: text, required: true}
  last_reply: date
---
kind: schedule
name: weekly_review
every: week
days: [mon]
at: "08:10"
zone: Europe/London
flow: review_case
where: row.status == "open"
---
kind: flow
name: review_case
object: case
steps:
  - if: record.last_reply == null or days_between(record.last_reply, today()) >= 7
    then:
      - email:
          to: ${record.owner_email}
          subject: "Still open: ${record.subject}"
          body: Nobody has replied for a week. Please reply, or close the case.
      - tally: {quiet: 1}
---
kind: flow
name: review_summary
trigger:
  event: morrow.firing_finished
  if: event.schedule == "weekly_review" and event.status == "completed"
steps:
  - email:
      to: support-leads@example.com
      subject: "Weekly review: ${event.totals.quiet ?? 0} of ${event.matched} open cases are quiet"
      body: Their owners have been reminded.
