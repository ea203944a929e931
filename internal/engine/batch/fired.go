package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/engine/firing"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// runFired takes one step of a firing's walk, or runs some records that it has
// found. Those have one row of work between them, and get their own only if
// they fail, pause or must wait their turn.
func (b *batch) runFired(e *worklog.Entry, sizer *Sizer) (settled int, err error) {
	f, matches, err := firing.Continue(b.tx, b.deployed, b.writer, b.lane, e.Firing)
	if err != nil || f == nil {
		e.Drop()
		return 1, err
	}
	if e.State.Walk != "" {
		return 1, firing.Walk(b.tx, b.deployed, b.writer, b.lane, e, f, matches)
	}
	var ids []string
	if err := json.Unmarshal([]byte(e.State.Records), &ids); err != nil {
		return 0, err
	}
	b.matches = matches
	tasks, w := make([]*task, sizer.limit(len(ids))), firing.RunOf(f, e.ArmedAt)
	w.State.Since = e.State.Since
	for i, id := range ids[:len(tasks)] {
		w.Record = id
		tasks[i] = b.newTask(b.writer.Queue(b.lane, w))
		tasks[i].Drop()
	}
	if settled, err = b.run(slices.Clone(tasks)); err != nil {
		return 0, err
	}
	ids = ids[len(tasks):]
	for _, t := range tasks {
		if t.outcome == undecided || t.outcome == held {
			ids = append(ids, t.Record)
		}
	}
	if len(ids) == 0 {
		e.Drop()
	} else if settled > 0 {
		e.State.Records = value.NewTextList(ids).JSON()
		e.MarkChanged()
	}
	return settled, nil
}

func (b *batch) findOccupied(tasks []*task) (err error) {
	records := make([]string, len(tasks))
	for i, t := range tasks {
		records[i] = t.Record
	}
	b.occupied, err = b.tx.Unfinished(b.lane.Flow, records)
	return err
}

// errFilter is not retried, since a retry would not test the record again.
var errFilter = errors.New("the schedule's where")

// stillWanted reports whether a record that a firing found is to have a run, now that it is locked.
func (b *batch) stillWanted(evaluator *match.Evaluator, t *task, row *value.Row) (bool, error) {
	if row == nil || b.occupied[t.Record] {
		return false, nil
	}
	holds, err := evaluator.Selects(b.matches.Where, row, b.tx.Now, b.matches.Zone)
	if err != nil {
		return false, fmt.Errorf("%w: %s", errFilter, err.Error())
	}
	return holds, nil
}
