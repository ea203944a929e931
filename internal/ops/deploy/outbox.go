package deploy

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// stopSending deals with what a flow has in the outbox, if the deploy takes it out of the environment.
func (p *Plan) stopSending(tx *store.Tx, d catalog.Definition) error {
	before, _ := p.before.Definition(d.Kind, d.Name)
	if d.Kind != spec.KindFlow || !before.Live || d.Live {
		return nil
	}
	if err := p.checkQueuedCalls(tx, before); err != nil {
		return err
	}
	if err := p.checkHeldRuns(tx, before); err != nil {
		return err
	}
	// If emails were only held, they would all leave when a repaired version is deployed.
	n, err := tx.CancelEmailsOf(d.Name, "the flow was undeployed")
	if n > 0 {
		change := p.change(d.Kind, d.Name)
		change.Details = append(change.Details, fmt.Sprintf("unsent emails cancelled: %d", n))
	}
	return err
}

// checkQueuedCalls warns of the calls that outlast a flow, since its paused runs go on. If a
// person is holding those calls, it refuses, so that undeploying never passes for cancelling them.
func (p *Plan) checkQueuedCalls(tx *store.Tx, flow catalog.Definition) error {
	n, err := tx.CountCommittedCalls(flow.Name)
	if err != nil || n == 0 {
		return err
	}
	sending, err := tx.Sending()
	if err != nil {
		return err
	}
	cancel := cancelCommand(flow.Name)
	if flow.Paused || sending.Held() {
		return store.Conflictf("%s has held calls (%d), which undeploying would not stop; first let them leave, or give them up with %s", flow.Name, n, cancel)
	}
	p.Warnings = append(p.Warnings, fmt.Sprintf("the paused runs of %s go on, and will make their queued calls (%d); to give them up: %s", flow.Name, n, cancel))
	return nil
}

// checkHeldRuns refuses to end a pause that holds runs which would send or delete at once, as after the brake has tripped.
func (p *Plan) checkHeldRuns(tx *store.Tx, flow catalog.Definition) error {
	if !flow.Paused {
		return nil
	}
	for _, lane := range p.before.Lanes {
		if lane.Kind != catalog.Paused || lane.Flow != flow.Name || lane.Def == nil || !p.before.SendsOrDeletes(lane.Def) {
			continue
		}
		due, err := tx.NextWork(lane.ID, store.Cursor{}, tx.Now, 1, store.NoLock)
		if err != nil {
			return err
		}
		if len(due) > 0 {
			return store.Conflictf("%s has held runs that are due, which undeploying would not stop; first resume it, or give them up with %s", flow.Name, cancelCommand(flow.Name))
		}
	}
	return nil
}

func cancelCommand(flow string) string {
	return fmt.Sprintf(`morrow runs cancel --where 'row.flow == %q'`, flow)
}
