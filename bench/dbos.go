package main

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
	_ "github.com/dbos-inc/dbos-transact-golang/dbos/driver/sqlite"
	"golang.org/x/sync/errgroup"
)

// runDBOS drains a queue that holds a workflow for each contract.
func runDBOS(ctx context.Context, f *fixture) (result, error) {
	if err := f.loadContracts(ctx); err != nil {
		return result{}, err
	}
	config := dbos.Config{AppName: "bench", ApplicationVersion: "1", Logger: errorsOnly}
	if f.pool != nil {
		config.SystemDBPool, config.DatabaseSchema = f.pool, peerSchema
	} else {
		config.SQLiteSystemDB = f.db
	}
	app, err := dbos.NewContext(ctx, config)
	if err != nil {
		return result{}, err
	}
	defer dbos.Shutdown(app, 5*time.Second) //nolint:errcheck // The run has been checked, and its database is about to go.
	var done atomic.Int64
	if err := registerRemind(app, f, &done); err != nil {
		return result{}, err
	}
	var enqueuing errgroup.Group
	enqueuing.SetLimit(8)
	for _, id := range f.ids() {
		enqueuing.Go(func() error {
			_, err := dbos.Enqueue[bool](app, "due", "remind", id)
			return err
		})
	}
	if err := enqueuing.Wait(); err != nil {
		return result{}, err
	}

	r, err := f.time(ctx, func() error {
		if err := dbos.Launch(app); err != nil {
			return err
		}
		return f.await(ctx, &done, `SELECT 1 FROM workflow_status WHERE status = 'PENDING'`)
	})
	if err != nil {
		return r, err
	}
	return r, f.verify(ctx, `SELECT count(*) FROM workflow_status WHERE status = 'SUCCESS'`)
}

func registerRemind(app dbos.Context, f *fixture, done *atomic.Int64) (err error) {
	// Sharing the system database's pool lets DBOS checkpoint the step in the
	// application's own transaction.
	var source *dbos.DataSource
	statements := []string{remindCTE}
	if f.pool != nil {
		source, err = dbos.NewDataSource(app, f.pool)
	} else {
		source, err = dbos.NewDataSource(app, f.db)
		statements = []string{remindInsert, remindUpdate}
	}
	if err != nil {
		return err
	}
	remind := func(workflow dbos.Context, id int64) (bool, error) {
		defer done.Add(1)
		return dbos.RunAsTransaction(workflow, source, func(ctx context.Context, tx dbos.Tx) (bool, error) {
			for _, s := range statements {
				if _, err := tx.Exec(ctx, s, id); err != nil {
					return false, err
				}
			}
			return true, nil
		})
	}
	dbos.RegisterWorkflow(app, remind, dbos.WithWorkflowName("remind"))
	_, err = dbos.RegisterQueue(app, "due", dbos.WithWorkerConcurrency(1000), dbos.WithQueueBasePollingInterval(50*time.Millisecond))
	return err
}
