package runs

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/lang/view"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Request asks for a run of a flow's steps.
type Request struct {
	Env, Flow, User string
	// Record is "" for a flow that has no object.
	Record string
	Inputs map[string]value.Value
	// Key, if it is not "", makes the request safe to repeat.
	Key string
	// Followed keeps the run in history even if its flow keeps only failures, as Await needs.
	Followed bool
}

// Start starts a run and returns its id. If the request has been made before,
// under the same key, it is not fresh, and the id is that of the first.
func Start(ctx context.Context, c *catalog.Catalog, r Request) (id string, fresh bool, err error) {
	if len(r.Key) > value.MaxIDLength || store.Storable(r.Key) != r.Key {
		return "", false, store.Rejectedf("an idempotency key is text of at most %d bytes", value.MaxIDLength)
	}
	err = c.Transact(ctx, store.Write, r.Env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		if _, known := deployed.Definition(spec.KindFlow, r.Flow); !known {
			return deployed.NoSuchFlow(r.Flow)
		}
		// A repeat gets its answer even if the flow or the record has gone since.
		newID := tx.NewID()
		if id, err = claimKey(tx, r, newID); err != nil || id != newID {
			return err
		}
		fresh = true
		return queue(tx, deployed, r, id)
	})
	return id, fresh, err
}

// claimKey records the request's idempotency key for the run id. It returns the id of the run that
// the key first started, which is id if the key is new or empty.
func claimKey(tx *store.Tx, r Request, id string) (string, error) {
	if r.Key == "" {
		return id, nil
	}
	digest := fmt.Sprintf("%x", sha256.Sum256(value.NewList([]value.Value{value.NewText(r.Record), value.NewMap(r.Inputs)}).AppendJSON(nil)))
	first, firstDigest, err := tx.ClaimStart(r.Flow, r.Key, digest, id)
	if err == nil && firstDigest != digest {
		err = store.Rejectedf("the idempotency key %q was used for another request, which started the run %s", r.Key, first)
	}
	return first, err
}

// queue validates a request, and queues the run's first attempt.
func queue(tx *store.Tx, deployed *catalog.Deployed, r Request, id string) error {
	lane := deployed.StartLane(r.Flow, "")
	if d, _ := deployed.Definition(spec.KindFlow, r.Flow); !d.Live {
		return store.Conflictf("the flow %s is not deployed in %s", r.Flow, r.Env)
	} else if lane == nil {
		return store.Rejectedf("the flow %s has no steps to start, only paths", r.Flow)
	}
	if err := checkStartable(lane, tx.Now); err != nil {
		return err
	}
	if _, err := RecordFor(tx, lane.Def, r.Record); err != nil {
		return err
	}
	input, err := lane.Def.Inputs.Accept(r.Inputs, lane.Def.Zone)
	if err != nil {
		return store.Mark(err, store.ErrRejected)
	}
	w := worklog.FirstAttempt(r.Record, tx.Now, r.User, nil)
	w.State.Input = input.JSON()
	w.State.SetOrigin(id)
	if r.Record != "" {
		// The log may still hold the deletion of an earlier record with this id.
		place, err := tx.NextPlace()
		if err != nil {
			return err
		}
		w.State.AfterChange = strconv.FormatInt(place.Serial, 10)
	}
	if r.Followed || r.Key != "" {
		w.State.Followed = "true"
	}
	writer := worklog.NewWriter(deployed)
	writer.RecordWaiting(writer.Queue(lane, w), id, tx.Now)
	return writer.Write(tx)
}

func checkStartable(lane *catalog.Lane, now time.Time) error {
	var why string
	switch s := lane.Def.Schedule; {
	case lane.Mismatch != "":
		why = "is suspended: " + lane.Mismatch
	case lane.Suspended:
		why = "is paused, or calls one that is"
	case s != nil && s.Ended(now) && !s.APIAfterEnd:
		why = "has a schedule that has ended"
	case lane.Def.OnlyScheduled(now):
		why = "is started only by its schedule"
	default:
		return nil
	}
	return store.Conflictf("the flow %s %s", lane.Flow, why)
}

// RecordFor returns the record that a run of a flow is asked for, which is nil if the flow has no object.
func RecordFor(tx *store.Tx, f *spec.Flow, id string) (*value.Row, error) {
	switch {
	case f.Object == nil && id == "":
		return nil, nil
	case f.Object == nil:
		return nil, store.Rejectedf("the flow %s has no object, so it takes no record", f.Name)
	case id == "":
		return nil, store.Rejectedf("the flow %s needs a record of %s", f.Name, f.Object.Name)
	case store.Storable(id) == id:
		if found, _, err := tx.Load(f.Object, []string{id}, store.NoLock); err != nil || found[id] != nil {
			return found[id], err
		}
	}
	return nil, store.Rejectedf("there is no %s with the id %q", f.Object.Name, id)
}

// Await returns a run's row of morrow.runs once the run is over, or as it stands at the timeout.
// It polls, since any node may be running it.
func Await(ctx context.Context, c *catalog.Catalog, env, id string, timeout time.Duration) (run query.Table, over bool, err error) {
	const firstInterval, maxInterval = time.Millisecond, 100 * time.Millisecond
	set := records.Set{Catalog: c, Env: env, Object: view.Runs.Name}
	deadline := time.After(timeout)
	timedOut := timeout <= 0
	for wait := firstInterval; ; wait = min(wait*3/2, maxInterval) {
		if run, err = set.Get(ctx, id, nil); err != nil {
			return run, false, err
		}
		status := store.Status(run.Rows[0][slices.Index(run.Fields, "status")].Text())
		over = status != store.Waiting && status != store.Retrying
		if over || timedOut {
			return run, over, nil
		}
		select {
		case <-time.After(wait):
		case <-deadline:
			timedOut = true
		case <-ctx.Done():
			return run, false, ctx.Err()
		}
	}
}
