kind: object
name: contract
fields:
  status: text
  owner: text
  amount: decimal
  end_date: date
  reminded: boolean
  remind_at: datetime
---
kind: object
name: task
fields: {contract_id: text, subject: text, due: date}
