# An email's flow, its headers and its link to unsubscribe.
kind: object
name: member
fields: {topic: text, link: text, extra: json}
---
kind: test
name: unsubscribe sets both headers and escapes its values, and an empty header is left out
steps:
  - deploy:
      kind: flow
      name: news
      object: member
      trigger: {change: created}
      steps:
        - email:
            to: a@example.com
            unsubscribe: https://example.com/leave?topic=${record.topic}
            headers: {X-Topic: "${record.topic}", X-Link: "${record.link}", X-Priority: 3}
  - {create: member, fields: {topic: "a>, <b"}}
  - expect: morrow.emails
    rows:
      - flow: news
        headers:
          List-Unsubscribe: <https://example.com/leave?topic=a%3E%2C%20%3Cb>
          List-Unsubscribe-Post: List-Unsubscribe=One-Click
          X-Topic: "a>, <b"
          X-Priority: "3"
---
kind: test
name: a record's text cannot add a header, or replace one that Morrow writes
steps:
  - deploy:
      kind: flow
      name: news
      object: member
      trigger: {change: created}
      retry: []
      steps: [{email: {to: a@example.com, unsubscribe: "${record.link}", headers: "${record.extra}"}}]
  - {create: member, fields: {id: a, extra: {X-Topic: "a\r\nBcc: b@example.com"}}}
  - {create: member, fields: {id: b, extra: {bcc: b@example.com}}}
  - {create: member, fields: {id: c, link: "http://example.com/leave"}}
  - {create: member, fields: {id: d, link: "https://example.com/leave", extra: {list-unsubscribe: "<https://other.example.com>"}}}
  - {create: member, fields: {id: e}}
  - {expect: morrow.runs, where: row.record == "a" and row.error contains "line break", count: 1}
  - {expect: morrow.runs, where: row.record == "b" and row.error contains "bcc cannot be set", count: 1}
  - {expect: morrow.runs, where: row.record == "c" and row.error contains "https://", count: 1}
  - {expect: morrow.runs, where: row.record == "d" and row.error contains "given twice", count: 1}
  - {expect: morrow.emails, rows: [{headers: null}]}
---
kind: test
name: headers that can never be sent are refused at the deploy
steps:
  - deploy: {kind: flow, name: f, steps: [{email: {to: a@example.com, headers: {Content-Type: text/html}}}]}
    fails: Content-Type cannot be set as a header
  - deploy: {kind: flow, name: f, steps: [{email: {to: a@example.com, unsubscribe: "http://example.com/${run.id}"}}]}
    fails: must be an https:// URL
  - deploy: {kind: flow, name: f, steps: [{email: {to: a@example.com, unsubscribe: "https://example.com/", headers: {List-Unsubscribe: x}}}]}
    fails: give one or the other
