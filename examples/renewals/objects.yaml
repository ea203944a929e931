kind: object
name: contract
description: An agreement that ends unless someone renews it.
fields:
  name: {type: text, required: true}
  status: {type: text, one_of: [draft, active, cancelled], default: draft}
  end_date: date
  owner_email: {type: text, required: true}
  amount: decimal
  reminded: datetime
---
kind: object
name: task
description: Something for a person to do.
fields:
  subject: {type: text, required: true}
  contract: ref(contract)
  owner_email: text
  due_date: date
  done: {type: boolean, default: false}
