# What each role may do, and what deploying must not let it do besides.
kind: object
name: note
fields: {body: text}
---
kind: calendar
name: office
---
kind: flow
name: tick
steps: [{create: note, fields: {body: "${run.user}"}}]
---
kind: flow
name: poll
schedule: {every: day, at: "12:00", calendar: office, enabled: false}
steps: [{stop: true}]
---
kind: query
name: notes
object: note
---
kind: query
name: bodies
object: note
fields: [body]
---
kind: schedule
name: yearly
cron: "0 0 1 1 *"
export: bodies
recipients: [reader@example.com]
---
kind: test
name: an analyst only looks, and not at schedules
steps:
  - {add_user: analyst@example.com, role: analyst}
  - {expect: note, count: 0, user: analyst@example.com}
  - {expect: morrow.runs, count: 0, user: analyst@example.com}
  - {expect: morrow.firings, count: 0, user: analyst@example.com, fails: schedules.view in production}
  - {expect: morrow.audit, count: 0, user: analyst@example.com, fails: admin in every environment}
  - {create: note, user: Analyst@example.com, fails: records.edit in production}
  - {start: tick, user: analyst@example.com, fails: runs.manage}
  - {pause: tick, user: analyst@example.com, fails: flows.publish}
  - {add_user: friend@example.com, user: analyst@example.com, fails: admin}
  - {add_user: analyst@example.com, role: developer}
  - {create: note, user: analyst@example.com}
  - deactivate_user: analyst@example.com
  - {create: note, user: analyst@example.com, fails: deactivated}
  - {create: note, user: never-added@example.com}
  - {add_user: typo@example.com, role: analist, fails: did you mean "analyst"}
---
kind: test
name: a developer has no way to schedules or the audit log
steps:
  - {add_user: dev@example.com, role: developer}
  - {deploy: {kind: flow, name: plain, steps: [{get: morrow.runs, as: all}]}, user: dev@example.com}
  - {deactivate: plain, user: dev@example.com}
  - {activate: plain, user: dev@example.com}
  - {deploy: poll, user: dev@example.com}
  - {deploy: {kind: flow, name: own, schedule: {every: day}, steps: [{stop: true}]}, user: dev@example.com, fails: schedules.edit}
  - {deploy: {kind: flow, name: poll, steps: [{stop: true}]}, user: dev@example.com, fails: schedules.edit}
  - {pause: poll, user: dev@example.com, fails: schedules.edit}
  - {undeploy: yearly, user: dev@example.com, fails: schedules.edit}
  - {deactivate: yearly, user: dev@example.com, fails: schedules.edit in production}
  - {activate: yearly, user: dev@example.com, fails: schedules.edit}
  - {deploy: {kind: flow, name: switch, steps: [{start_schedule: poll}]}, user: dev@example.com, fails: schedules.edit}
  - {deploy: {kind: calendar, name: office, workdays: [sun]}, user: dev@example.com, fails: moves the schedule poll}
  - {deploy: {kind: flow, name: peek, steps: [{get: morrow.audit, as: all}]}, user: dev@example.com, fails: admin}
  - {deploy: {kind: query, name: peek, object: morrow.firings}, user: dev@example.com, fails: schedules.view}
  - {deploy: {kind: settings, url: "https://elsewhere.example.com"}, user: dev@example.com, fails: admin}
  - {deploy: {kind: settings, error_emails: [dev@example.com]}, user: dev@example.com}
---
kind: test
name: recipients are checked on saving and at each firing
steps:
  - {add_user: stays@example.com, role: analyst}
  - {add_user: leaves@example.com, role: analyst}
  - {deploy: {kind: schedule, name: daily, every: day, at: "10:00", export: notes, recipients: [new@example.com]}, fails: new@example.com is not a user}
  - deploy: {kind: schedule, name: daily, every: day, at: "10:00", export: notes, recipients: [stays@example.com, leaves@example.com]}
  - deactivate_user: leaves@example.com
  - advance: 1 day
  - {expect: morrow.emails, rows: [{to: [stays@example.com]}]}
  - {expect: morrow.firings, rows: [{status: completed, reason: recipients_left_out, error: leaves@example.com is deactivated}]}
  - deploy: {kind: query, name: log, object: morrow.audit}
  - {deploy: {kind: schedule, name: logs, every: day, export: log, recipients: [stays@example.com]}, fails: admin in every environment}
---
kind: test
name: a schedule outlasts its author
steps:
  - add_user: author@example.com
  - {deploy: {kind: schedule, name: daily, every: day, at: "10:00", flow: tick}, user: author@example.com}
  - {deploy: {kind: schedule, name: report, every: day, at: "10:00", export: notes}, user: author@example.com}
  - deactivate_user: author@example.com
  - advance: 1 day
  - {expect: morrow.firings, rows: [{status: completed}, {status: completed}]}
  - {expect: note, count: 1}
  - {expect: morrow.emails, count: 0}
---
kind: test
name: the audit log says who did what
steps:
  - {deploy: {kind: flow, name: tick, steps: [{stop: true}]}, user: ops@example.com}
  - {pause: tick, user: ops@example.com}
  - {pause: tick, user: ops@example.com}
  - {deploy: {kind: flow, name: tick, steps: [{goto: nowhere}]}, user: ops@example.com, fails: nowhere}
  - {deactivate_user: reader@example.com, user: ops@example.com}
  - expect: morrow.audit
    where: row.user == "ops@example.com"
    rows:
      - {action: published, subject: flow tick, detail: version 2, env: null}
      - {action: deployed, subject: flow tick, detail: version 2, env: production}
      - {action: paused, subject: flow tick}
      - {action: deactivated user, subject: reader@example.com}
