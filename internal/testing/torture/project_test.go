//go:build unix

package torture

import (
	"fmt"
	"time"
)

// Every item has a timer on each path. Some are also of a kind that more flows take up.
const (
	timersPerItem = 2

	plain   = "plain"
	chased  = "chased"  // A run waits on it, and another follows each update.
	counted = "counted" // The census visits it.
)

var periods = map[string]time.Duration{"beat": time.Second, "census": 2 * time.Second}

// project lacks the item, which each database defines. Every run leaves an effect that says what it saw.
const project = `
---
kind: object
name: effect
fields: {what: text, item: text, due: datetime, number: integer}
---
kind: event
name: payment
fields: {item: text}
---
kind: flow
name: timers
object: item
trigger: {change: [created, updated], if: record.status == "open"}
paths:
  - name: remind
    at: due_at
    steps: [{create: effect, fields: {what: remind, item: "${record.id}", due: "${run.due}", number: %[1]d}}]
  - name: escalate
    at: %[2]d seconds after due_at
    steps: [{create: effect, fields: {what: escalate, item: "${record.id}", due: "${run.due}", number: %[1]d}}]
---
kind: flow
name: chase
object: item
trigger: {change: created, if: record.kind == "chased"}
steps:
  - {create: effect, fields: {what: chase, item: "${record.id}", number: %[1]d}}
  - wait:
      - name: paid
        event: payment
        match: event.item == record.id
        then: [{create: effect, fields: {what: paid, item: "${record.id}", number: %[1]d}}]
      - name: closed
        becomes: record.status == "closed"
        then: [{create: effect, fields: {what: closed, item: "${record.id}", number: %[1]d}}]
      - name: overdue
        at: due_at
        then: [{create: effect, fields: {what: overdue, item: "${record.id}", number: %[1]d}}]
---
kind: flow
name: pay
object: item
trigger: {change: updated, becomes: record.paid and record.kind == "chased"}
steps: [{publish: payment, data: {item: "${record.id}"}}]
---
kind: flow
name: audit
object: item
trigger: {change: updated, if: record.kind == "chased"}
steps: [{create: effect, fields: {what: audit, item: "${record.id}", number: "${record.revision}"}}]
---
kind: flow
name: visit
object: item
batch: 20
steps:
  - {create: effect, fields: {what: census, item: "${record.id}", due: "${run.due}"}}
  - tally: {runs: 1}
---
kind: schedule
name: census
every: 2 seconds
flow: visit
where: row.kind == "counted" and row.status == "open"
---
kind: flow
name: tick
steps:
  - {create: effect, fields: {what: beat, due: "${run.due}"}}
  - tally: {runs: 1}
---
kind: schedule
name: beat
every: 1 second
catch_up: all
flow: tick
`

// source returns an edition of the project. Each has other steps than the last.
func source(edition int) string {
	return fmt.Sprintf(project, edition, delay("escalate", edition)/time.Second)
}

// delay is how long after an item's date a path is due. Every second edition
// moves it, and at first it is so long that a timer which is not moved never runs.
func delay(path string, edition int) time.Duration {
	switch {
	case path == "remind":
		return 0
	case edition < 2:
		return time.Hour
	case edition/2%2 == 1:
		return time.Second
	default:
		return 2 * time.Second
	}
}
