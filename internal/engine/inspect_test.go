package engine_test

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// A stuckLog holds up whoever reports a changed table, until it is released.
type stuckLog struct{ stuck, released chan struct{} }

func (l stuckLog) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "an attached table has changed") {
		close(l.stuck)
		<-l.released
	}
	return len(line), nil
}

func TestASlowInspectionHoldsUpNoRun(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), trials+`---
{kind: object, name: item}
---
{kind: flow, name: other, object: item, trigger: {change: created}, steps: [{stop: true}]}`)
		r.Exec(`ALTER TABLE accounts RENAME COLUMN secret TO hidden`)
		log := stuckLog{stuck: make(chan struct{}), released: make(chan struct{})}
		e := engine.New(r.Catalog, engine.Options{Log: slog.New(slog.NewTextHandler(log, nil))})
		ctx, stop := context.WithCancel(t.Context())
		var running errgroup.Group
		running.Go(func() error {
			e.Run(ctx)
			return nil
		})
		<-log.stuck
		r.Save("item", `{"id": "a"}`)
		waited := clock.Stopwatch()
		for len(r.Rows("morrow.runs", "", "status")) == 0 && waited() < 20*time.Second {
			e.Wake()
		}
		stop()
		close(log.released)
		r.Must(running.Wait())
		r.Expect("morrow.runs", "flow status", "other completed")
	})
}

func TestATimerOutlivesTheObjectThatItFollowed(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), `
{kind: object, name: account, table: APP.accounts, columns: [ends]}
---
{kind: flow, name: later, steps: [{stop: true}]}
---
{kind: flow, name: first, object: account, trigger: {change: created}, steps: [{start: later, at: ends, of: "${record}"}]}`)
		r.Exec(`INSERT INTO accounts (ends) VALUES ('2100-01-10')`)
		r.Drain()
		production := deploy.Options{Envs: []string{store.Production}}
		_, err := deploy.Undeploy(t.Context(), r.Catalog, "first", production)
		r.Must(err)
		_, err = deploy.Detach(t.Context(), r.Catalog, "account", production)
		r.Must(err)
		r.Elapse(10 * day)
		r.Expect("morrow.pending", "flow")
		r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			// A worker or a deploy may have read the object's name just before it went.
			_, err := match.Next(tx, deployed, "account")
			return err
		}))
	})
}
