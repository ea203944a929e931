package morrow_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/morrow-engine/morrow"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const timed = `
{kind: object, name: item, fields: {size: integer, twice: integer}}
---
kind: flow
name: f
object: item
trigger: {change: created}
paths:
  - name: later
    after: 1 hour
    steps:
      - %s
      - {update: "${record}", fields: {twice: "${got.twice}"}}
`

// BenchmarkDueTimers times a timer that is due and updates its record, on a durable database.
func BenchmarkDueTimers(b *testing.B) {
	for _, way := range []struct{ name, step string }{
		{"yaml", `{set: {got: {twice: "${record.size * 2}"}}}`},
		{"action", `{action: double, with: {size: "${record.size}"}, as: got}`},
		{"external", `{action: far, with: {size: "${record.size}"}, as: got}`},
	} {
		b.Run(way.name+"/sqlite", func(b *testing.B) { timeDueTimers(b, "", way.step) })
		b.Run(way.name+"/postgres", func(b *testing.B) { timeDueTimers(b, pgtest.URL(b), way.step) })
	}
}

func timeDueTimers(b *testing.B, server, step string) {
	far := morrow.NewExternalAction("far", func(ctx context.Context, calls []*morrow.Call[sized, doubled]) error {
		return doubleAll(ctx, nil, calls)
	})
	r := rig.Unused(b, server)
	m, err := morrow.Open(b.Context(), morrow.Options{DB: r.URL, Actions: []morrow.Action{double, far}})
	r.Must(err)
	defer m.Close()
	r.Must(m.Apply(b.Context(), project(fmt.Sprintf(timed, step))))

	// A node whose clock is in the past arms the timers, so they are due to the program.
	r.Stage = &scenario.Stage{Clock: clock.NewVirtual(time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC))}
	r.Catalog = r.Node()
	r.Engine = engine.New(r.Catalog, engine.Options{})
	for page := range slices.Chunk(slices.Repeat([]string{`{"size": 21}`}, b.N), 5000) {
		r.Save("item", page...)
	}
	r.Drain()

	b.ReportAllocs()
	b.ResetTimer()
	r.Must(m.RunUntilIdle(b.Context()))
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "timers/s")
	if n, err := r.Records("item", "").Count(b.Context(), "row.twice == 42"); n != int64(b.N) || err != nil {
		b.Fatalf("%d of %d ran: %v", n, b.N, err)
	}
}
