# Three tables of a help desk. Only the columns that the flow needs are here.
kind: object
name: plan
fields:
  name: text
  response_hours: integer
---
kind: object
name: customer
fields:
  name: text
  plan_id: ref(plan)
  manager_email: text
---
kind: object
name: ticket
fields:
  subject: text
  customer_id: ref(customer)
  status: {type: text, default: open}
  opened_at: datetime
  answered_at: datetime
  escalated: {type: boolean, default: false}
