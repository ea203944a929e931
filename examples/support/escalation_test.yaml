kind: test
name: a ticket from Friday afternoon escalates on Monday
start: 2027-01-08T15:30:00+01:00
steps:
  - {create: plan, fields: {id: "1", response_hours: 4}}
  - {create: customer, fields: {id: "1", name: Example Ltd, plan_id: "1", manager_email: accounts@example.com}}
  - {create: ticket, fields: {id: "1", customer_id: "1", subject: No login, opened_at: "2027-01-08T15:30:00+01:00"}}
  - advance: 1 week
  - {expect: ticket, rows: [{escalated: true}]}
  - expect: morrow.emails
    rows: [{subject: "Example Ltd is still waiting: No login", created_at: "2027-01-11T11:30:00+01:00"}]
---
kind: test
name: the deadline follows the plan, and an answer ends it
start: 2027-03-25T15:00:00+01:00
steps:
  - {create: plan, fields: {id: "1", response_hours: 8}}
  - {create: plan, fields: {id: "2", response_hours: 1}}
  - {create: customer, fields: {id: "1", plan_id: "1"}}
  - {create: ticket, fields: {id: "1", customer_id: "1", opened_at: "2027-03-25T15:00:00+01:00"}}
  # Good Friday and Easter Monday are holidays, and the clocks change between them.
  - {expect: morrow.pending, rows: [{due: "2027-03-30T15:00:00+02:00"}]}
  - {update: customer, id: "1", fields: {plan_id: "2"}}
  - {expect: morrow.pending, rows: [{due: "2027-03-25T16:00:00+01:00"}]}
  - {update: plan, id: "2", fields: {response_hours: 3}}
  - {expect: morrow.pending, rows: [{due: "2027-03-30T10:00:00+02:00"}]}
  - {update: ticket, id: "1", fields: {answered_at: "2027-03-25T15:00:00+01:00"}}
  - {expect: morrow.pending, count: 0}
