# These are the tables of schema.sql. Tests, which have no such tables, go by the fields.
kind: object
name: user
table: users
columns: [email]  # Morrow never sees password_hash.
fields:
  email: {type: text, personal: true}
---
kind: object
name: account
table: accounts
fields:
  name: text
  owner: {type: ref(user), column: owner_id}
  status: text
  trial_ends_at: datetime
