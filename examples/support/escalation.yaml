kind: calendar
name: support
zone: Europe/Berlin
country: DE
hours: ["09:00-17:00"]
---
kind: flow
name: escalation
description: Escalates a ticket that has had no answer within its customer's plan.
object: ticket
# No one is emailed at night, even after an outage. Business hours count by this calendar too.
within: support
trigger:
  change: [created, updated]
  becomes: record.status == "open" and record.answered_at == null
paths:
  # The deadline moves when the customer changes plan, or the plan its promise.
  - name: breach
    at: ${record.customer_id.plan_id.response_hours} business hours after opened_at
    steps:
      - update: ${record}
        fields: {escalated: true}
      - email:
          to: ${record.customer_id.manager_email ?? "support@example.com"}
          subject: "${record.customer_id.name} is still waiting: ${record.subject}"
          body: Their plan promises an answer in ${record.customer_id.plan_id.response_hours} business hours.
