package main

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
)

// A riverPeer is River with one way of doing the job.
type riverPeer struct {
	workers  int
	cooldown time.Duration
	// poll is 0 for River's own interval.
	poll time.Duration
	work func(context.Context, *fixture) riverWork
}

type remindArgs struct {
	ID int64 `json:"id"`
}

func (remindArgs) Kind() string { return "remind" }

type (
	remindJob = river.Job[remindArgs]
	riverWork func(context.Context, *remindJob) error
)

func (p riverPeer) run(ctx context.Context, f *fixture) (result, error) {
	r, err := p.drain(ctx, f)
	if err != nil {
		return r, err
	}
	return r, f.verify(ctx)
}

// drain times a job for each contract, and checks that River has completed them all.
func (p riverPeer) drain(ctx context.Context, f *fixture) (result, error) {
	if err := f.loadContracts(ctx); err != nil {
		return result{}, err
	}
	if f.pool != nil {
		return runRiver(ctx, f, p, riverpgxv5.New(f.pool))
	}
	return runRiver(ctx, f, p, riversqlite.New(f.db))
}

// newRiver returns a client that is yet to be started, and the count of the jobs that it has done.
func newRiver[Tx any](ctx context.Context, f *fixture, p riverPeer, driver riverdriver.Driver[Tx]) (*river.Client[Tx], *atomic.Int64, error) {
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: errorsOnly})
	if err != nil {
		return nil, nil, err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return nil, nil, err
	}
	var done atomic.Int64
	work := p.work(ctx, f)
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *remindJob) error {
		err := work(ctx, job)
		if err == nil {
			done.Add(1)
		}
		return err
	}))
	client, err := river.NewClient(driver, &river.Config{
		FetchCooldown:     p.cooldown,
		FetchPollInterval: p.poll,
		Logger:            errorsOnly,
		Queues:            map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: p.workers}},
		Workers:           workers,
	})
	return client, &done, err
}

func insertJobs[Tx any](ctx context.Context, client *river.Client[Tx], jobs []river.InsertManyParams) error {
	for chunk := range slices.Chunk(jobs, 5000) {
		if _, err := client.InsertManyFast(ctx, chunk); err != nil {
			return err
		}
	}
	return nil
}

func runRiver[Tx any](ctx context.Context, f *fixture, p riverPeer, driver riverdriver.Driver[Tx]) (result, error) {
	client, done, err := newRiver(ctx, f, p, driver)
	if err != nil {
		return result{}, err
	}
	// The jobs start out available, which spares River the work of its scheduler.
	jobs := make([]river.InsertManyParams, f.n)
	for i, id := range f.ids() {
		jobs[i].Args = remindArgs{id}
	}
	if err := insertJobs(ctx, client, jobs); err != nil {
		return result{}, err
	}

	r, err := f.time(ctx, func() error {
		if err := client.Start(ctx); err != nil {
			return err
		}
		return f.await(ctx, done, `SELECT 1 FROM river_job WHERE state = 'running'`)
	})
	if err != nil {
		return r, err
	}
	if err := client.Stop(ctx); err != nil {
		return r, err
	}
	return r, f.expect(ctx, f.n, `SELECT count(*) FROM river_job WHERE state = 'completed'`)
}
