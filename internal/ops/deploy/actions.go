package deploy

import (
	"fmt"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// checkActions refuses to change whether an action is external while runs are paused. A paused run
// is saved by the points where its flow can stop, and an external action is such a point.
func (p *Plan) checkActions() error {
	for _, lane := range p.before.Lanes {
		if lane.Kind != catalog.Paused || lane.Access == nil || !lane.HasWork && !lane.HasFailed {
			continue
		}
		for name, was := range lane.Access.Actions {
			if now := p.after.Actions[name]; now != nil && now.External != was.External {
				return store.Conflictf("whether the action %s is external cannot change while %s has paused or failed runs; register it under a new name", name, lane.Flow)
			}
		}
	}
	return nil
}

// warnOfMissingActions warns of each flow that uses a Go action which this process does not have.
func (p *Plan) warnOfMissingActions(c *catalog.Catalog) {
	if len(p.after.Actions) == 0 {
		return
	}
	for _, d := range p.wanted {
		f := p.after.Flows[d.Name]
		if d.Kind != spec.KindFlow || !d.Live || f == nil {
			continue
		}
		used := map[string]*spec.Signature{}
		for _, path := range append([]*spec.Path{nil}, f.Paths...) {
			maps.Copy(used, flow.Compile(p.after, f, 0, path).Access.Actions)
		}
		for _, name := range slices.Sorted(maps.Keys(used)) {
			if err := c.Code.Lacks(used[name]); err != nil {
				p.Warnings = append(p.Warnings, fmt.Sprintf("the flow %s will run only in a Go program that has its action: %v", f.Name, err))
			}
		}
	}
}
