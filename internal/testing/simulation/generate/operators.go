package generate

// intervene does what a person does to runs and timers.
func (g *generator) intervene() list {
	f := pick(g, g.flows)
	switch {
	case len(f.paths) > 0 && g.chance(60):
		return g.actOnTimers(f)
	case g.chance(65):
		return list{g.retryRuns(f)}
	default:
		return list{g.narrow(pairs("cancel", f.name), f)}
	}
}

func (g *generator) retryRuns(f *flow) *mapping {
	action := g.narrow(pairs("retry", f.name), f)
	if g.chance(35) {
		action.set("restart", "true")
	}
	return action
}

// actOnTimers runs or cancels timers, and may then do what must not bring them back.
func (g *generator) actOnTimers(f *flow) list {
	action := g.narrow(pairs(g.oneOf("run_timer", "cancel_timer"), f.name), f)
	p := pick(g, f.paths)
	if g.chance(60) {
		action.set("path", p.name)
	}
	if g.world.off[f.name] != "" || !g.sometimes(Deploys, 50) {
		return list{action}
	}
	if g.countsDays() {
		p.moment.set("time", g.timeOfDay())
	}
	return list{action, g.deploy(f.document())}
}

// narrow has an action concern one record, half of the time.
func (g *generator) narrow(action *mapping, f *flow) *mapping {
	if len(g.world.records[f.object]) > 0 && g.chance(50) {
		action.set("record", g.someRecord(f.object))
	}
	return g.bySomeone(action)
}
