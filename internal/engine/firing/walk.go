package firing

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// stride is how many records a step of a walk finds, at least.
const stride = 8000

// Continue returns a firing that has work in a lane, with the records that it is for, or nil if
// it is not to go on. If its flow or its where is the reason, the firing is errored.
func Continue(tx *store.Tx, deployed *catalog.Deployed, writer *worklog.Writer, lane *catalog.Lane, id string) (*store.Firing, *query.Selection, error) {
	found, err := tx.Firings([]string{id})
	if err != nil || len(found) == 0 || found[0].Status != store.Running {
		return nil, nil, err
	}
	if !lane.Deployed || lane.Program == nil {
		giveUp(writer, id, worklog.FlowUndeployed, undeployed(lane.Flow, tx.Env))
		return nil, nil, nil
	}
	plan := found[0].Plan
	matches := &query.Selection{Object: lane.Def.Object, Now: tx.Now, Zone: deployed.Settings.Zone}
	matches.Where, err = deployed.Condition(matches.Object, plan.Where)
	if err == nil && plan.Zone != "" {
		matches.Zone, err = calendar.LoadZone(plan.Zone)
	}
	if err != nil {
		invalid(writer, id, err)
		return nil, nil, nil
	}
	tx.Include(matches.Where.Fields())
	return found[0], matches, nil
}

// giveUp has Advance error a firing.
func giveUp(writer *worklog.Writer, id, reason, message string) {
	p := writer.Progress(id)
	p.Reason = reason
	p.Error = message
}

func invalid(writer *worklog.Writer, id string, err error) {
	giveUp(writer, id, Invalid, fmt.Sprintf("the schedule's where: %v; fix it and apply it again", err))
}

// A checkpoint is how far a walk has come. It goes no further than the record
// that was last when it began, so a flow that adds records cannot keep it going.
type checkpoint struct {
	After string `json:"after,omitempty"`
	UpTo  string `json:"up_to,omitempty"`
}

// Walk takes the step of a firing's walk that e is, and leaves work for the records that it finds.
func Walk(tx *store.Tx, deployed *catalog.Deployed, writer *worklog.Writer, lane *catalog.Lane, e *worklog.Entry, f *store.Firing, matches *query.Selection) error {
	e.Drop()
	var at checkpoint
	if err := json.Unmarshal([]byte(e.State.Walk), &at); err != nil {
		return err
	}
	ids, err := step(tx, deployed, lane, f, matches, &at)
	if tooMany, ok := errors.AsType[tooManyError](err); ok {
		giveUp(writer, f.ID, MaxRecords, tooMany.Error())
		return nil
	}
	if errors.Is(err, query.ErrBad) || errors.Is(err, store.ErrRejected) {
		invalid(writer, f.ID, err)
		return nil
	}
	if err != nil {
		return err
	}
	var pieces []store.State
	for batch := range slices.Chunk(ids, lane.Batch) {
		pieces = append(pieces, store.State{Records: value.NewTextList(batch).JSON()})
	}
	progress := writer.Progress(f.ID)
	progress.Add(store.Counts{Found: int64(len(ids)), Outstanding: int64(len(ids))})
	if at.After == "" {
		progress.Outstanding-- // The walk itself was outstanding, and is over.
	} else {
		// The next step comes halfway through, so that the workers never run dry.
		next, _ := json.Marshal(at)
		pieces = slices.Insert(pieces, len(pieces)/2, store.State{Walk: string(next)})
	}
	for _, state := range pieces {
		state.Since = e.State.Since
		writer.Queue(lane, piece(f, state))
	}
	return nil
}

type tooManyError struct{ count, most int64 }

func (e tooManyError) Error() string {
	return fmt.Sprintf("%d records match, and max_records is %d; narrow the where, or raise that", e.count, e.most)
}

// step moves a checkpoint on, to "" at the end, and returns the ids that it passes.
func step(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, f *store.Firing, matches *query.Selection, at *checkpoint) (ids []string, err error) {
	o := lane.Def.Object
	if at.UpTo == "" {
		if most := int64(f.Plan.MaxRecords); most > 0 {
			count, err := matches.Count(tx, deployed)
			if err != nil {
				return nil, err
			}
			if count > most {
				return nil, tooManyError{count, most}
			}
		}
		last, err := tx.Select(store.Query{Object: o, Order: []spec.Order{{Field: formula.Path{o.ID()}, Descending: true}}, Limit: 1})
		if err != nil || len(last) == 0 {
			return nil, err
		}
		at.UpTo = last[0].ID()
	}
	// Whole batches keep each step's last one from being short.
	limit := (stride + lane.Batch - 1) / lane.Batch * lane.Batch
	ids, at.After, err = matches.IDs(tx, deployed, at.After, at.UpTo, limit)
	return ids, err
}
