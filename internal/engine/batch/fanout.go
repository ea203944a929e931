package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A run on a cycle divides its budgets by its fan-out: the number of things that it does
// which can carry the cycle on. Each write takes its share into the change log, before
// that number is known. So the first write is taken to be all, and a run that does
// more is rolled back and begun again with the true number. Other runs never are.

// onCycle reports whether the lane's flow can lead back to itself.
func (b *batch) onCycle() bool { return b.deployed.Cycles.Has(b.lane.Flow) }

// continues returns 1 if an effect of a run can carry its cycle on, and else 0.
func (b *batch) continues(e spec.Effect) int {
	if b.deployed.Cycles.Continues(b.lane.Flow, e) {
		return 1
	}
	return 0
}

// writeFanOut returns the fan-out of the member's present write, which also empties some refs.
func (m *member) writeFanOut(emptied []value.Edit) (n int) {
	if !m.wave.onCycle() {
		return 0
	}
	for _, edits := range [][]value.Edit{m.write().Edits, emptied} {
		for _, edit := range edits {
			n += m.wave.continues(m.effectOf(edit))
		}
	}
	return n
}

func (m *member) effectOf(edit value.Edit) spec.Effect {
	name := edit.Row().Object.Name
	switch {
	case edit.Old == nil:
		return spec.Effect{Kind: spec.Creates, Name: name}
	case edit.New == nil:
		return spec.Effect{Kind: spec.Deletes, Name: name}
	default:
		return spec.Effect{Kind: spec.Updates, Name: name, Own: m.updatesOwnRecord(edit)}
	}
}

func (m *member) updatesOwnRecord(edit value.Edit) bool {
	return edit.Old != nil && edit.New != nil && edit.Old.Object == m.wave.lane.Def.Object && edit.Old.ID() == m.Record
}

// movesOwnDate reports whether an edit could have the member's flow catch up, on a cycle.
func (m *member) movesOwnDate(edit value.Edit) bool {
	if !m.wave.onCycle() || !m.updatesOwnRecord(edit) {
		return false
	}
	changed := func(p formula.Path) bool {
		return p[0] != edit.New.Object.UpdatedAt() && !value.Equal(edit.Old.Get(p[0]), edit.New.Get(p[0]))
	}
	return slices.ContainsFunc(m.wave.lane.Def.Paths, func(path *spec.Path) bool {
		return slices.ContainsFunc(path.Moment.Date.Reads(formula.Record), changed)
	})
}

// catchUpFanOut returns 1 if the run may catch up on the budget that it came round with, and
// its write has not been counted. Otherwise each period would hand the whole budget on again.
func (m *member) catchUpFanOut() int {
	if !m.movedDate || !m.CameRound() {
		return 0
	}
	return 1 - m.wave.continues(spec.Effect{Kind: spec.Updates, Name: m.wave.lane.Object, Own: true})
}

// commitFanOut returns the fan-out of what a run leaves to its commit.
func (b *batch) commitFanOut(run *flow.Run) (n int) {
	for _, e := range run.Events {
		n += b.continues(spec.Effect{Kind: spec.Publishes, Name: e.Name})
	}
	for _, s := range run.Starts {
		n += b.continues(spec.Effect{Kind: spec.Starts, Name: s.Flow})
	}
	if run.Pause != nil {
		return n + 1
	}
	return n + b.continues(spec.Effect{Kind: spec.Publishes, Name: spec.RunFinished})
}

// recountFanOut gives a run that has ended its true fan-out, and reports whether its writes may stay.
func (m *member) recountFanOut() bool {
	if !m.wave.onCycle() {
		return true
	}
	assumed := max(1, m.FanOut)
	actual := max(1, m.writesFanOut+m.catchUpFanOut()+m.wave.commitFanOut(m.run))
	switch {
	case !m.wrote:
		m.FanOut = actual
		return true
	case actual == assumed || actual < assumed && m.recounted:
		// After one recount the number only grows, so recounts come to an end.
		return true
	default:
		m.FanOut = actual
		m.recounted = true
		return false
	}
}
