kind: test
name: quiet cases are chased, and the team gets one summary
start: 2027-01-08T12:00:00Z
steps:
  - {create: case, fields: {subject: Lost parcel, owner_email: post@example.com, last_reply: 2026-12-20}}
  - {create: case, fields: {subject: Wrong size, owner_email: returns@example.com, last_reply: 2027-01-07}}
  - {create: case, fields: {subject: Refund, owner_email: returns@example.com, status: closed}}
  - advance: 3 days
  - {expect: morrow.firings, rows: [{due: "2027-01-11T08:10:00Z", matched: 2, completed: 2}]}
  - expect: morrow.emails
    rows:
      - {subject: "Still open: Lost parcel"}
      - {subject: "Weekly review: 1 of 2 open cases are quiet"}
---
kind: test
name: it keeps to London's clock when summer time begins
start: 2027-03-20T12:00:00Z
steps:
  - advance: 10 days
  - {expect: morrow.firings, rows: [{due: "2027-03-22T08:10:00Z"}, {due: "2027-03-29T07:10:00Z"}]}
