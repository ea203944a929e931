package main

import "context"

// The floor is the job in hand-written, set-wise SQL with a timer table and a
// history table: what the database itself costs, with no engine on top.
const (
	batchSize    = 200
	floorWorkers = 2 // SQLite has one writer.
)

func (f *fixture) timeFloor(ctx context.Context, drain func() error) (result, error) {
	r, err := f.time(ctx, drain)
	if err != nil {
		return r, err
	}
	if err := f.expect(ctx, 0, `SELECT count(*) FROM timer`); err != nil {
		return r, err
	}
	return r, f.verify(ctx, `SELECT count(*) FROM run`, `SELECT count(DISTINCT record) FROM run`)
}
