# What the manual's examples may name without defining it.
kind: settings
vars:
  production: {api_url: "https://api.example.com", chat_url: "https://chat.example.com"}
---
kind: object
name: account
fields: {name: text, region: text, tier: text}
---
kind: object
name: contract
fields:
  name: text
  code: text
  status: text
  amount: decimal
  value: decimal
  cents: integer
  points: integer
  end_date: date
  due_date: date
  email: text
  owner_email: text
  account: ref(account)
---
kind: object
name: invoice
fields: {account: ref(account), status: text, amount: decimal, due_date: date}
---
kind: object
name: case
fields: {subject: text, status: text, value: decimal, opened: date, account: ref(account)}
---
kind: object
name: ticket
fields: {number: integer}
---
kind: object
name: task
fields: {code: text, subject: text, due: date}
---
kind: object
name: job
fields: {status: text}
---
kind: event
name: payment
fields: {invoice: text, amount: decimal}
---
kind: event
name: reply
fields: {number: integer, public: boolean}
---
kind: query
name: open_cases
object: case
---
kind: flow
name: review_case
object: case
steps: [{stop: true}]
---
kind: flow
name: welcome
object: account
inputs: {price: decimal}
steps: [{stop: true}]
---
kind: action
name: count_points
inputs: {email: text, cents: integer}
outputs: {points: integer}
