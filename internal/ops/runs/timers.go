package runs

import (
	"context"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Timer names a row of morrow.pending that belongs to no run yet.
type Timer struct {
	ID  string    `json:"id" doc:"Its id in morrow.pending."`
	Due time.Time `json:"due,omitzero" doc:"If given, a timer that is now due at another time is refused. A repeating timer keeps its id, so this makes a request safe to send twice."`
}

// RunTimer makes a timer due now. Its run takes the place of the one that it would have had.
func RunTimer(ctx context.Context, c *catalog.Catalog, env string, t Timer) error {
	return t.change(ctx, c, env, (*worklog.Writer).RunTimerNow)
}

// CancelTimer cancels a timer, or of one that repeats, the next time.
func CancelTimer(ctx context.Context, c *catalog.Catalog, env string, t Timer) error {
	return t.change(ctx, c, env, (*worklog.Writer).CancelTimer)
}

func (t Timer) change(ctx context.Context, c *catalog.Catalog, env string, act worklog.TimerIntervention) error {
	key, ok := store.TimerKey(t.ID)
	if !ok {
		return store.Rejectedf("%q is not a timer's id; a row of morrow.pending that has a run is resumed or cancelled by that run", t.ID)
	}
	return c.Transact(ctx, store.Write, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		return match.InterveneInTimer(tx, deployed, key, t.Due, act)
	})
}
