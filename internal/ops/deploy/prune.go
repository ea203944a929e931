package deploy

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// pruned returns, as undeployed, the live definitions that a project no longer has. It leaves what
// would take data with it: an object with records of its own, and the settings, which say how long
// history is kept. Actions belong to the program that declares them, and stay too.
func pruned(deployed *catalog.Deployed, documents []*spec.Document) (gone []catalog.Definition) {
	has := make(map[[2]string]bool, len(documents))
	for _, d := range documents {
		has[[2]string{d.Kind, d.Name}] = true
	}
	for _, d := range deployed.Definitions {
		hasRecords := d.Kind == spec.KindObject && deployed.Tables[d.Name] == nil
		stays := hasRecords || slices.Contains([]string{spec.KindSettings, spec.KindAction}, d.Kind)
		if d.Live && !stays && !has[[2]string{d.Kind, d.Name}] {
			takeOut(&d)
			gone = append(gone, d)
		}
	}
	return gone
}

// leaves reports whether an action takes a definition out of its environment altogether.
// An undeployed flow or schedule stays there, for its timers and its history.
func leaves(kind string, action Action) bool {
	return action == Deleted || action == Detached || action == Undeployed && !isScheduled(kind)
}

// warnOfUnpruned names what pruning leaves although the project no longer has it.
func (p *Plan) warnOfUnpruned() {
	for _, c := range p.Changes {
		switch {
		case c.Action != Kept:
		case c.Kind == spec.KindObject:
			p.warn("the object %s stays in %s, since it has records of its own", c.Name, p.Env)
		case c.Kind == spec.KindSettings:
			p.warn("the settings stay in %s; to go back to the defaults, apply settings that have no keys", p.Env)
		}
	}
}
