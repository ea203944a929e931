package deploy

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// cancelEmails cancels the unsent emails of a flow that the deploy takes out of the environment.
// If they were only held, they would all leave when a repaired version is deployed.
func (p *Plan) cancelEmails(tx *store.Tx, d catalog.Definition) error {
	before, _ := p.before.Definition(d.Kind, d.Name)
	if d.Kind != spec.KindFlow || !before.Live || d.Live {
		return nil
	}
	n, err := tx.CancelEmailsOf(d.Name, "the flow was undeployed")
	if n > 0 {
		change := p.change(d.Kind, d.Name)
		change.Details = append(change.Details, fmt.Sprintf("unsent emails cancelled: %d", n))
	}
	return err
}
