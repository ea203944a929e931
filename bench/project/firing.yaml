kind: flow
name: renewal
object: contract
schedule:
  every: year
  start: 2100-01-01 00:00
  where: row.status == "active"
steps:
  - update: ${record}
    fields: {reminded: true}
  - create: task
    fields:
      contract_id: ${record.id}
      subject: Renewal reminder
      due: ${record.end_date}
