package runs

import (
	"context"
	"encoding/json"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// A RunTrace is the steps that a run took.
type RunTrace struct {
	Run      string              `json:"run"`
	Flow     string              `json:"flow"`
	Path     string              `json:"path" doc:"Empty for the flow's own steps."`
	Version  int                 `json:"version"`
	Record   string              `json:"record"`
	Status   string              `json:"status" enum:"waiting,retrying,completed,failed,cancelled,skipped"`
	Error    string              `json:"error,omitempty"`
	Segments []flow.TraceSegment `json:"segments" nullable:"false" doc:"One for each failed attempt, and with trace: all for each commit. Oldest first."`
	Earlier  bool                `json:"earlier,omitempty" doc:"There are segments before these 50."`
}

const maxSegments = 50

// Trace returns what is kept of the steps that a run took.
func Trace(ctx context.Context, c *catalog.Catalog, env, id string) (trace RunTrace, err error) {
	err = c.Transact(ctx, store.Read, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		found, err := tx.RunsByID([]string{store.Storable(id)}, store.NoLock)
		if err != nil {
			return err
		} else if len(found) == 0 || deployed.Lanes[found[0].Lane] == nil {
			return store.NotFoundf("there is no run with the id %q", id)
		}
		run := found[0]
		lane := deployed.Lanes[found[0].Lane]
		trace = RunTrace{
			Run:     run.ID,
			Flow:    lane.Flow,
			Path:    lane.Path,
			Version: run.Version,
			Record:  run.Record,
			Status:  string(run.Status),
			Error:   run.Error,
		}
		stored, err := tx.Segments(run.ID, maxSegments+1)
		trace.Earlier = len(stored) > maxSegments
		if trace.Earlier {
			stored = stored[1:]
		}
		trace.Segments = make([]flow.TraceSegment, len(stored))
		for i := 0; err == nil && i < len(stored); i++ {
			err = json.Unmarshal([]byte(stored[i]), &trace.Segments[i])
		}
		return err
	})
	return trace, err
}
