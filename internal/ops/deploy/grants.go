package deploy

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// checkGrants refuses to deploy a flow for which Morrow's user lacks a privilege. A flow can
// always be paused, resumed or undeployed, and one that the deploy leaves out is no obstacle.
func (p *Plan) checkGrants(tx *store.Tx, deployed *catalog.Deployed) error {
	missing, err := deployed.MissingGrants(tx)
	if err != nil {
		return err
	}
	var flows, grants []string
	for _, c := range p.Changes {
		deploys := c.Action == Created || c.Action == Updated || c.Action == Unchanged
		if c.Kind != spec.KindFlow || !deploys || missing[c.Name] == nil {
			continue
		}
		flows = append(flows, c.Name)
		for _, grant := range missing[c.Name] {
			if !slices.Contains(grants, grant) {
				grants = append(grants, grant)
			}
		}
	}
	if len(flows) == 0 {
		return nil
	}
	return store.Rejectedf("Morrow's database user lacks privileges for %s; have an owner run:\n%s;", strings.Join(flows, ", "), strings.Join(grants, ";\n"))
}
