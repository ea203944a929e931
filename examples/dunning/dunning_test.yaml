kind: test
name: an invoice that is paid in time bothers no one
steps:
  - create: invoice
    fields: {id: in_1, number: A-1, status: open, amount: 120, due_date: 2027-01-31, customer_email: ap@example.com}
  - {publish: payment, data: {invoice: in_2, amount: 80}}
  - {expect: invoice, rows: [{status: open}]}
  - {publish: payment, data: {invoice: in_1, amount: 120}}
  - advance: 1 year
  - {expect: invoice, rows: [{status: paid, paid_at: "2027-01-04T09:00:00Z"}]}
  - {expect: morrow.emails, count: 0}
  - {expect: morrow.requests, count: 0}
---
kind: test
name: the first reminder follows the due date
steps:
  - create: invoice
    fields: {id: in_1, number: A-1, status: open, amount: 120, due_date: 2027-01-31, customer_email: ap@example.com}
  - {expect: morrow.pending, rows: [{path: overdue, due: "2027-02-03T09:00:00Z"}]}
  - {update: invoice, id: in_1, fields: {due_date: 2027-02-28}}
  - {expect: morrow.pending, rows: [{path: overdue, due: "2027-03-03T09:00:00Z"}]}
---
kind: test
name: the team hears of the third reminder, and of a payment long after
steps:
  - create: invoice
    fields: {id: in_1, number: A-1, status: open, amount: 120, due_date: 2027-01-31, customer_email: ap@example.com}
  - advance: 2027-02-17T08:59:59Z
  - {expect: morrow.emails, count: 2}
  - {expect: morrow.requests, count: 0}
  - advance: 1 year
  - expect: morrow.emails
    rows:
      - {subject: "Reminder 1: invoice A-1 is overdue", to: [ap@example.com]}
      - {subject: "Reminder 2: invoice A-1 is overdue"}
      - {subject: "Reminder 3: invoice A-1 is overdue"}
  - {publish: payment, data: {invoice: in_1, amount: 120}}
  - {expect: invoice, rows: [{status: paid}]}
  - expect: morrow.requests
    rows:
      - {url: "[secret]", body: {text: Invoice A-1 has had its last reminder}}
      - {url: "[secret]", body: {text: "Late invoice A-1 is paid: 120"}}
---
kind: test
name: voiding an invoice ends the reminders
steps:
  - create: invoice
    fields: {id: in_1, number: A-1, status: open, amount: 120, due_date: 2027-01-31, customer_email: ap@example.com}
  - advance: 2027-02-04T09:00:00Z
  - {update: invoice, id: in_1, fields: {status: void}}
  - {expect: morrow.waits, count: 0}
  - advance: 1 year
  - {expect: morrow.emails, count: 1}
