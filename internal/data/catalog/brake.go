package catalog

import "github.com/morrow-engine/morrow/internal/lang/spec"

// Brake returns how many of a flow's timers one transaction may pull into the past, or 0 if
// that is any number. A flow that is paused has no need of its brake.
func (d *Deployed) Brake(flow string) int { return d.brakes[flow] }

// Braked reports whether a flow is paused because its brake has tripped.
func (d *Deployed) Braked(flow string) bool {
	definition, _ := d.Definition(spec.KindFlow, flow)
	return definition.Braked
}

// BrakedFlows names those flows, in order.
func (d *Deployed) BrakedFlows() (flows []string) {
	for _, definition := range d.Definitions {
		if definition.Braked {
			flows = append(flows, definition.Name)
		}
	}
	return flows
}

// assignBrakes gives a brake to each flow that sends or deletes, in any version that may yet run.
func (d *Deployed) assignBrakes() {
	d.brakes = map[string]int{}
	for _, v := range d.Versions {
		definition, _ := d.Definition(spec.KindFlow, v.Name)
		current := d.Flows[v.Name]
		if !definition.Paused && current != nil && v.Flow != nil && d.SendsOrDeletes(v.Flow) {
			d.brakes[v.Name] = current.Brake
		}
	}
}
