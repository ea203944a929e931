# A run that history has dropped, or never kept, does not happen again.
kind: settings
keep_history: 1 day
---
kind: object
name: item
fields: {day: date}
---
kind: object
name: note
fields: {body: text}
---
kind: test
name: once history is pruned, run_past does not run a timer again
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: day, steps: [{create: note, fields: {body: "${record.id}"}}]}]}
  - {create: item, fields: {id: a, day: 2027-01-10}}
  - advance: 10 days
  - {expect: morrow.runs, count: 0}
  - {deploy: f, run_past: true}
  - {expect: note, count: 1}
---
kind: test
name: once history is pruned, run_past does not run again one that paused
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: day, steps: [{wait: 1 hour}, {create: note, fields: {body: "${record.id}"}}]}]}
  - {create: item, fields: {id: a, day: 2027-01-10}}
  - advance: 10 days
  - {expect: morrow.runs, count: 0}
  - {deploy: f, run_past: true}
  - advance: 2 hours
  - {expect: note, count: 1}
---
kind: test
name: a date that the record goes back to does not run again, and a new one does
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: day, steps: [{create: note, fields: {body: "${record.day}"}}]}]}
  - {create: item, fields: {id: a, day: 2027-01-05}}
  - advance: 4 days
  - {update: item, id: a, fields: {day: 2027-01-10}}
  - advance: 6 days
  - {update: item, id: a, fields: {day: 2027-01-05}}
  - {deploy: f, run_past: true}
  - {expect: note, count: 2}
  - {update: item, id: a, fields: {day: 2027-01-12}}
  - {deploy: f, run_past: true}
  - {expect: note, rows: [{body: "2027-01-05"}, {body: "2027-01-10"}, {body: "2027-01-12"}]}
---
kind: test
name: once history is pruned, a deploy that moves the moment ahead does not arm again
steps:
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: 30 days before day, steps: [{create: note, fields: {body: "${record.id}"}}]}]}
  - {create: item, fields: {id: a, day: 2027-02-10}}
  - advance: 12 days
  - {expect: morrow.runs, count: 0}
  - deploy: {kind: flow, name: f, object: item, trigger: {change: [created, updated]}, paths: [{name: p, at: 7 days before day, steps: [{create: note, fields: {body: "${record.id}"}}]}]}
  - {expect: morrow.pending, count: 0}
---
kind: test
name: a flow that keeps only failures does not run again
steps:
  - deploy: {kind: flow, name: f, object: item, history: failures, trigger: {change: [created, updated]}, paths: [{name: p, at: 30 days before day, steps: [{create: note, fields: {body: "${record.id}"}}]}]}
  - {create: item, fields: {id: a, day: 2027-02-10}}
  - advance: 8 days
  - {deploy: f, run_past: true}
  - deploy: {kind: flow, name: f, object: item, history: failures, trigger: {change: [created, updated]}, paths: [{name: p, at: 7 days before day, steps: [{create: note, fields: {body: "${record.id}"}}]}]}
  - {expect: morrow.pending, count: 0}
  - {expect: note, count: 1}
