kind: test
name: with no job it never polls
steps:
  - advance: 1 hour
  - {expect: morrow.firings, count: 0}
---
kind: test
name: it polls until the job is done, and wakes for the next
steps:
  - {respond: "https://jobs.example.com/jobs/j1", body: {status: running}, times: 2}
  - {respond: "https://jobs.example.com/jobs/j1", body: {status: done}}
  - {respond: "https://jobs.example.com/jobs/j2", body: {status: failed}}
  - {create: job, fields: {id: j1}}
  - advance: 1 hour
  - {expect: morrow.firings, count: 3}
  - {create: job, fields: {id: j2}}
  - advance: 1 hour
  - {expect: morrow.firings, count: 4}
  - {expect: job, rows: [{id: j1, status: done}, {id: j2, status: failed}]}
