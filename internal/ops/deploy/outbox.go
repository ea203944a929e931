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
	cancel := fmt.Sprintf(`morrow runs cancel --where 'row.flow == %q'`, flow.Name)
	if flow.Paused || sending.Held() {
		return store.Conflictf("%s has held calls (%d), which undeploying would not stop; first let them leave, or give them up with %s", flow.Name, n, cancel)
	}
	p.Warnings = append(p.Warnings, fmt.Sprintf("the paused runs of %s go on, and will make their queued calls (%d); to give them up: %s", flow.Name, n, cancel))
	return nil
}
