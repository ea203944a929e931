package engine_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// These are for profiling, on stores that are not durable. The figures that count come from bench/.

const benchProject = `
{kind: object, name: contract, fields: {status: text, amount: decimal, end_date: date, reminded: boolean}}
---
{kind: object, name: task, fields: {contract_id: text, subject: text, due: date}}
---
{kind: event, name: go, fields: {contract: text}}
---
kind: flow
name: remind
object: contract
trigger: {change: [created, updated], becomes: record.status == "active"}
%s
  - {update: "${record}", fields: {reminded: true}}
  - {create: task, fields: {contract_id: "${record.id}", subject: Renewal reminder, due: "${record.end_date}"}}
`

func BenchmarkRuns(b *testing.B) {
	for name, how := range map[string]string{
		"timers": "paths:\n- name: p\n  after: 1 hour\n  steps:",
		"waits":  "steps:\n  - wait: 1 hour",
		"events": "steps:\n  - wait: [{event: go, match: event.contract == record.id}]",
	} {
		b.Run(name+"/sqlite", func(b *testing.B) { benchmarkRuns(b, "", how, name == "events") })
		b.Run(name+"/postgres", func(b *testing.B) { benchmarkRuns(b, pgtest.URL(b), how, name == "events") })
	}
}

func benchmarkRuns(b *testing.B, url, how string, publish bool) {
	r := rig.Scratch(b, url, fmt.Sprintf(benchProject, how))
	r.Engine = engine.New(r.Catalog, engine.Options{})
	for page := range slices.Chunk(times(b.N, `{"id": "%07d", "status": "active", "amount": 1000.5, "end_date": "2100-02-1%d"}`), 5000) {
		r.Save("contract", page...)
	}
	r.Drain()
	b.ResetTimer()
	if publish {
		published := make([]events.Event, b.N)
		for i := range published {
			published[i] = events.Event{Name: "go", Data: map[string]value.Value{"contract": value.NewText(fmt.Sprintf("%07d", i))}}
		}
		_, err := events.Publish(b.Context(), r.Catalog, store.Production, "", published)
		r.Must(err)
	}
	r.Elapse(time.Hour)
	b.StopTimer()
	if n, err := r.Records("task", "").Count(b.Context(), ""); n != int64(b.N) || err != nil {
		b.Fatalf("%d tasks of %d: %v", n, b.N, err)
	}
}
