kind: settings
default_user: ops@example.com
---
kind: query
name: contracts
object: contract
---
kind: schedule
name: all_contracts
every: year
start: 2100-01-01 00:00
export: contracts
