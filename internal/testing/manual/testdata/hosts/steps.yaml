kind: flow
name: host
object: contract
steps:
- {get: invoice, as: invoices}
# fragment
