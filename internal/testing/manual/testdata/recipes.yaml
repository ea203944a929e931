# A test for each recipe, by its heading. They start on Monday 2027-01-04 at 09:00 UTC.
kind: test
name: Remind before a date
steps:
  - {create: customer, fields: {id: c, email: c@example.com}}
  - {create: invoice, count: 2, fields: {id: "i${n}", customer: c, status: sent, due_date: 2027-01-20, amount: 5}}
  - {update: invoice, id: i1, fields: {due_date: 2027-02-20}}
  - {update: invoice, id: i2, fields: {status: paid}}
  - {expect: morrow.pending, rows: [{due: "2027-02-17 09:00"}]}
  - advance: 1 year
  - {expect: morrow.emails, rows: [{to: [c@example.com], subject: 5 is due on 2027-02-20}]}
---
kind: test
name: Chase every week until it is paid
steps:
  - {create: customer, fields: {id: c, email: c@example.com}}
  - {create: invoice, fields: {id: i, customer: c, status: sent, due_date: 2027-01-08}}
  - advance: 15 days
  - {update: invoice, id: i, fields: {status: paid}}
  - advance: 1 year
  - {expect: morrow.emails, rows: [{subject: Your invoice is 3 days late}, {subject: Your invoice is 10 days late}]}
---
kind: test
name: Greet each year, in the customer's own zone
steps:
  - {create: customer, fields: {name: A, email: c@example.com, born: 1990-03-01, zone: Asia/Tokyo}}
  - advance: 2 years
  - {expect: morrow.emails, rows: [{created_at: "2027-03-01T00:00:00Z"}, {created_at: "2028-03-01T00:00:00Z"}]}
---
kind: test
name: Send a series of emails after sign-up
steps:
  - {create: customer, count: 2, fields: {id: "c${n}", email: "c${n}@example.com"}}
  - {update: customer, id: c1, fields: {last_seen: "${now()}"}}
  - advance: 3 days
  - {expect: morrow.emails, rows: [{subject: Welcome}, {subject: Welcome}, {subject: Need a hand?, to: [c2@example.com]}]}
---
kind: test
name: Act after a time of quiet
steps:
  - {create: ticket, fields: {id: t, status: answered}}
  - advance: 6 days
  - {update: ticket, id: t, fields: {subject: More}}
  - advance: 6 days
  - {expect: ticket, rows: [{status: answered}]}
  - advance: 1 day
  - {expect: ticket, rows: [{status: closed}]}
---
kind: test
name: Escalate after four business hours
start: 2027-01-08T15:00:00Z
steps:
  - {create: ticket, fields: {status: new}}
  - {expect: morrow.pending, rows: [{due: "2027-01-11T11:00:00Z"}]}
  - advance: 3 days
  - {expect: ticket, rows: [{priority: urgent}]}
---
kind: test
name: Wait for an event, or give up
steps:
  - {create: invoice, count: 2, fields: {id: "i${n}"}}
  - {publish: payment, data: {invoice: i1}}
  - advance: 3 days
  - {expect: invoice, rows: [{id: i1, status: paid}, {id: i2, status: void}]}
---
kind: test
name: Take a signed webhook
steps:
  - {create: invoice, count: 2, fields: {id: "i${n}"}}
  - {publish: invoice_paid, data: {invoice: i1}}
  - {expect: invoice, rows: [{id: i1, status: paid}, {id: i2, status: null}]}
---
kind: test
name: Call an API, with retries and a rate limit
steps:
  - {respond: "https://crm.example.com/contacts/c", status: 503, times: 4}
  - {create: customer, fields: {id: c, email: c@example.com}}
  - {update: customer, id: c, fields: {name: C}}
  - advance: 1 day
  - {expect: morrow.requests, count: 4}
  - {expect: morrow.emails, rows: [{subject: c is not in the CRM}]}
---
kind: test
name: Run for each matching record, every night
steps:
  - {create: ticket, fields: {status: closed}}
  - {create: ticket, fields: {status: new}}
  - advance: 90 days
  - {expect: ticket, count: 2}
  - advance: 1 day
  - {expect: ticket, rows: [{status: new}]}
  - {expect: morrow.firings, where: row.matched > 0, rows: [{totals: {purged: 1}}]}
---
kind: test
name: Send one digest of many records
steps:
  - advance: 1 day
  - {create: ticket, fields: {subject: A, status: new}}
  - advance: 1 minute
  - {create: ticket, fields: {subject: B, status: new}}
  - advance: 1 day
  - {expect: morrow.emails, rows: [{subject: 2 tickets are waiting, body: "A\nB"}]}
---
kind: test
name: Export a report on the last day of the month
steps:
  - {create: customer, fields: {id: c, name: C}}
  - {create: invoice, count: 2, fields: {customer: c, status: sent, amount: 5}}
  - advance: 1 month
  - {expect: morrow.firings, rows: [{due: "2027-01-31 18:00", status: completed, rows: 1}]}
  - {expect: morrow.emails, rows: [{to: [finance@example.com]}]}
---
kind: test
name: Create a record unless it exists
steps:
  - {create: customer, fields: {id: c, name: C}}
  - {create: invoice, count: 100, fields: {customer: c, amount: 20000}}
  - {expect: ticket, rows: [{subject: Review C}]}
---
kind: test
name: Post to a chat when a run has failed for good
steps:
  - deploy: {kind: flow, name: broken, object: ticket, trigger: {change: created}, retry: [], steps: [{fail: no luck}]}
  - {create: ticket, fields: {id: t}}
  - {expect: morrow.requests, where: 'row.body.text startsWith "broken failed for t: "', count: 1}
