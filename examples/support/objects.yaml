# The tables of schema.sql. Tests build their own from these fields.
kind: object
name: plan
table: plans
fields:
  name: text
  response_hours: integer
---
kind: object
name: customer
table: customers
fields:
  name: text
  plan_id: ref(plan)
  manager_email: text
---
kind: object
name: ticket
table: tickets
fields:
  subject: text
  customer_id: ref(customer)
  status: {type: text, default: open}
  opened_at: datetime
  answered_at: datetime
  escalated: {type: boolean, default: false}
