package engine_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// tenantRates has a keyed rate that is met by starts, and one that is met by the calls of two flows.
const tenantRates = `
{kind: object, name: job, fields: {tenant: text}}
---
{kind: object, name: done, fields: {by: text}}
---
kind: flow
name: started
object: job
trigger: {change: created}
rate: 3 per minute
rate_key: ${record.tenant}
steps: [{create: done, fields: {by: "start ${record.tenant}"}}]
---
kind: flow
name: called
object: job
rate: 3 per minute
rate_key: ${record.tenant}
steps: [{create: done, fields: {by: "call ${record.tenant}"}}]
---
{kind: flow, name: one, object: job, trigger: {change: created}, batch: 7, steps: [{call: called}]}
---
{kind: flow, name: other, object: job, trigger: {change: created}, steps: [{call: called}]}
`

func jobsOf(tenant string, n int) []string {
	return slices.Repeat([]string{fmt.Sprintf(`{"tenant": %q}`, tenant)}, n)
}

func TestAKeyedRateIsExactAcrossNodes(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, tenantRates)
		second := engine.New(r.Node(), engine.Options{})
		r.Save("job", slices.Concat(jobsOf("a", 40), jobsOf("b", 10))...)
		for minute := 1; minute <= 3; minute++ {
			var both sync.WaitGroup
			both.Go(func() {
				if err := second.Drain(t.Context()); err != nil {
					t.Error(err)
				}
			})
			r.Drain()
			both.Wait()
			r.Drain()
			r.Expect("done", "by", slices.Repeat([]string{"start a", "start b", "call a", "call b"}, 3*minute)...)
			if n := attentionOf(r).AwaitingRate; n != int64(150-12*minute) {
				t.Errorf("the status counts %d runs in line after %d minutes", n, minute)
			}
			r.Must(r.Jump(r.Clock.Now().Add(time.Minute)))
		}
	})
}

func TestAKeysBacklogIsNotTakenUpAgainOnEachTurn(t *testing.T) {
	r := rig.New(t, "", tenantRates)
	r.Save("job", jobsOf("a", 300)...)
	r.Drain()
	taken := 0
	r.Engine = engine.New(r.Catalog, engine.Options{Lockstep: func(s engine.Step) {
		if s.Kind == store.RunLane {
			taken++
		}
	}})
	r.Elapse(5 * time.Minute)
	if want := 5 * 2 * 3; taken != want {
		t.Errorf("batches took up %d pieces of work, and %d had room", taken, want)
	}
}

const pacedFlows = `
{kind: object, name: job, fields: {tenant: text}}
---
{kind: flow, name: own, object: job, trigger: {change: created}, rate: 2 per minute, steps: [{http: {url: "https://crm.example.com/own"}}]}
---
{kind: flow, name: keyed, object: job, rate: 2 per minute, rate_key: "${record.tenant}", steps: [{http: {url: "https://crm.example.com/keyed"}}]}
---
{kind: flow, name: caller, object: job, trigger: {change: created}, steps: [{call: keyed}]}
---
{kind: flow, name: silent, object: job, trigger: {change: created}, rate: 2 per minute, steps: [{update: "${record}", fields: {tenant: a}}]}
`

func TestARateOutlastsAHoldOnSending(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, pacedFlows)
		r.Save("job", jobsOf("a", 10)...)
		r.Drain()
		wantRequests(t, r, 4)
		setSending(r, (*store.Tx).HoldSending)
		r.Elapse(time.Hour)
		wantRows(t, r, "morrow.runs", `row.flow == "silent" and row.status == "completed"`, 10)
		setSending(r, (*store.Tx).StartSending)
		for _, want := range []int{8, 12, 16, 20} {
			r.Drain()
			wantRequests(t, r, want)
			r.Must(r.Jump(r.Clock.Now().Add(time.Minute)))
		}
	})
}
