# Retries of runs that have paused inside a subflow.
kind: object
name: note
fields: {body: text}
---
kind: flow
name: rest
steps: [{wait: 1 minute}]
---
kind: flow
name: charge
retry: [1 hour]
steps: [{call: rest}, {http: {url: "https://api.example.com/charge"}}]
---
kind: test
name: a call whose subflow paused counts as committed, so a version without it is run from its top
steps:
  - {respond: "https://api.example.com/charge", status: 503}
  - start: charge
  - advance: 2 minutes
  - deploy: {kind: flow, name: charge, steps: [{create: note, fields: {body: first}}, {create: note, fields: {body: second}}]}
  - advance: 1 hour
  - {expect: note, rows: [{body: first}, {body: second}]}
