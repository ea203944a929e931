package engine_test

import (
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const deadlines = `
kind: object
name: task
fields: {deadline: date, outcome: text}
---
kind: flow
name: chase
object: task
trigger: {change: created}
steps:
  - wait: [{at: deadline}]
  - {update: "${record}", fields: {outcome: overdue}}
`

func TestAnArmFollowsADateThatWasBrieflyPast(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.Scratch(t, server, deadlines)
		r.Save("task", `{"id": "t", "deadline": "2100-01-10"}`)
		r.Drain()
		r.Save("task", `{"id": "t", "deadline": "2010-01-20"}`)
		r.Save("task", `{"id": "t", "deadline": "2100-01-20"}`)
		r.Elapse(10 * 24 * time.Hour)
		r.Expect("task", "outcome", "-")
		r.Elapse(10 * 24 * time.Hour)
		r.Expect("task", "outcome", "overdue")
	})
}

func TestAnArmFollowsADateThatWasPastWhenTheRunPaused(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		// The quota keeps one of the runs from resuming at once.
		r := rig.Scratch(t, server, deadlines+"---\nkind: settings\nlimits: {hourly_resumes: 1}")
		r.Save("task", `{"id": "a", "deadline": "2010-01-20"}`, `{"id": "b", "deadline": "2010-01-20"}`)
		r.Drain()
		r.Save("task", `{"id": "a", "deadline": "2100-01-20"}`, `{"id": "b", "deadline": "2100-01-20"}`)
		r.Elapse(10 * 24 * time.Hour)
		r.Expect("task", "outcome", "-", "overdue")
		r.Elapse(10 * 24 * time.Hour)
		r.Expect("task", "outcome", "overdue", "overdue")
	})
}
