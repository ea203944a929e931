kind: test
name: a trial warns its owner, and then expires
steps:
  - {create: user, fields: {id: "1", email: owner@example.com}}
  - {create: account, fields: {id: "1", name: Shop, owner: "1", status: trial, trial_ends_at: "2027-01-18T09:00:00Z"}}
  - advance: 11 days
  - {expect: morrow.emails, rows: [{to: [owner@example.com], subject: The trial of Shop ends soon}]}
  - advance: 3 days
  - {expect: account, rows: [{status: expired}]}
---
kind: test
name: extending a trial moves its end, and paying cancels it
steps:
  - {create: user, fields: {id: "1", email: owner@example.com}}
  - {create: account, fields: {id: "1", name: Shop, owner: "1", status: trial, trial_ends_at: "2027-01-18T09:00:00Z"}}
  - {update: account, id: "1", fields: {trial_ends_at: "2027-02-01T09:00:00Z"}}
  - {expect: morrow.pending, rows: [{path: warn, due: "2027-01-29T09:00:00Z"}, {path: expire, due: "2027-02-01T09:00:00Z"}]}
  - {update: account, id: "1", fields: {status: paying}}
  - {expect: morrow.pending, count: 0}
