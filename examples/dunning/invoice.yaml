kind: object
name: invoice
description: A bill. Its id is the one that Stripe gave it.
fields:
  number: {type: text, required: true}
  status: {type: text, one_of: [draft, open, paid, void], default: draft}
  amount: {type: decimal, required: true}
  due_date: {type: date, required: true}
  customer_email: {type: text, required: true, personal: true}
  paid_at: datetime
---
kind: event
name: payment
description: An invoice has been paid in full.
fields:
  invoice: {type: text, required: true}
  amount: decimal
webhook:
  verify: stripe
  secret: stripe_signing
  if: body.type == "invoice.paid"
  id: ${body.id}
  data:
    invoice: ${body.data.object.id}
    amount: ${body.data.object.amount_paid / 100}  # Stripe counts in cents.
