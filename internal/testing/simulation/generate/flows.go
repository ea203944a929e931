package generate

// effects says what a flow's steps may do. Those that other flows can set off may do less,
// which is what keeps a project free of cycles.
type effects int

const (
	// evidenceOnly allows nothing that starts a run.
	evidenceOnly effects = iota
	// ownRecord also allows writes to the flow's record and its account.
	ownRecord
	// anyEffect also allows publishing, starting flows, and writing other records.
	anyEffect
)

// A flow is a flow's definition as it now stands. The history edits it, and deploys it again.
type flow struct {
	name, object string
	// keys has all but the name, the object, the steps and the paths.
	keys  *mapping
	steps list
	paths []*flowPath

	effects effects
	// startsOnce is set unless every update fires the trigger. Only then can a path have after.
	startsOnce bool
	// helper is set if other flows call or start it, and scheduled if a schedule runs it.
	helper, scheduled bool
	// fixed is set if no deploy may edit it.
	fixed bool
	// deployedLate is set if it is left out of the project, for the history to deploy over existing records.
	deployedLate bool
	// fixes are edits that each stop one of its steps from failing.
	fixes []func()
}

func (f *flow) fixWith(edit func()) { f.fixes = append(f.fixes, edit) }

// document returns a copy, which later edits leave as it is.
func (f *flow) document() *mapping {
	document := pairs("kind", "flow", "name", f.name)
	if f.object != "" {
		document.set("object", f.object)
	}
	document.merge(f.keys)
	if len(f.steps) > 0 {
		document.put("steps", f.steps)
	}
	var paths list
	for _, p := range f.paths {
		paths = append(paths, p.mapping())
	}
	if len(paths) > 0 {
		document.put("paths", paths)
	}
	return document.copy()
}

func (g *generator) flowDocuments() []*mapping {
	var documents []*mapping
	for _, f := range g.flows {
		if !f.deployedLate {
			documents = append(documents, f.document())
		}
	}
	for _, s := range g.schedules {
		if !s.own {
			documents = append(documents, s.document())
		}
	}
	return documents
}

func (g *generator) addFlow(prefix, object string, effects effects) *flow {
	f := &flow{name: g.name(prefix), object: object, keys: pairs(), effects: effects}
	g.flows = append(g.flows, f)
	return f
}

func (g *generator) newBody(f *flow) *body { return &body{generator: g, flow: f} }

// addFlows adds a few flows, and then now and then one that those set off.
func (g *generator) addFlows() {
	if g.sometimes(Schedules, 85) {
		g.addScheduledFlow()
	}
	if g.has(Recurrence) && g.sometimes(Rollups, 70) {
		g.addRecurrenceByChildren()
	} else if g.has(Recurrence) {
		g.addRecurrence()
	}
	if g.has(Brakes) && !g.has(BatchLimits) {
		g.addBrakedFlow()
	}
	if g.has(Cycles) {
		g.addCycle()
	}
	for range max(g.between(1, 3)-len(g.flows), g.between(0, 1)) {
		add := choose(g, []choice[func()]{
			{6, true, g.addChangeFlow},
			{8, g.has(Paths), g.addPathFlow},
			{3, true, g.addUpdateFlow},
			{4, g.has(Rollups), g.addRollupFlow},
			{2, g.has(Deletes), g.addDeletionFlow},
			{3, g.has(Events), g.addEventFlow},
			{1, true, g.addAPIFlow},
			{4, g.has(Crowds) && (g.has(Waits) || g.has(HTTP)), g.addBatchThatPauses},
			{4, g.has(Paths) && g.has(HTTP) && g.has(RefusedCalls), g.addPathThatCalls},
			{6, g.has(Starts) && g.has(HTTP) && g.has(RefusedCalls), g.addStartThatCalls},
			{3, g.has(Crowds), g.addBatchThatContends},
			{6, g.has(Deploys) && g.has(HTTP) && g.has(RefusedCalls), g.addFlowToFix},
		})
		add()
	}
	if g.counters["t"] > 0 && g.sometimes(Tasks, 60) {
		g.addTaskFlow()
	}
	if g.counters[notice] > 0 && g.chance(40) {
		g.addEventFlow()
	}
	if g.sometimes(BuiltInEvents, 75) {
		g.addBuiltInEventFlow()
	}
}

// addOptions adds the keys that any flow may have.
func (g *generator) addOptions(f *flow) {
	// The default has five more attempts, each an instant of its own.
	if g.chance(90) {
		f.keys.put("retry", g.retrySpans())
	}
	if g.sometimes(Zones, 30) {
		f.keys.set("zone", pick(g, zones))
	}
	if g.sometimes(Calendars, 20) {
		f.keys.set("within", office)
	}
	if g.sometimes(Users, 20) {
		f.keys.set("run_as", pick(g, users))
	}
	if g.sometimes(Quotas, 50) {
		f.keys.set("rate", g.number(1, 3)+" per "+g.oneOf("minute", "hour", "day"))
		if f.object != "" && f.object != task && g.chance(40) {
			// Some records share a key, and none changes its own.
			f.keys.set("rate_key", g.oneOf("${record.id}", `${record.id endsWith "1"}`))
		}
	}
	if g.sometimes(FaultPaths, 25) {
		f.keys.put("on_error", g.faultPath(f))
	}
	if g.sometimes(Overlap, 70) {
		g.addOverlap(f)
	}
	if g.sometimes(Bookkeeping, 40) {
		f.keys.set("batch", g.number(2, 5))
	}
	if g.sometimes(Bookkeeping, 60) {
		f.keys.merge(pick(g, []*mapping{pairs("history", "failures", "trace", "failures"), pairs("history", "all", "trace", "all")}))
	}
}

func (g *generator) addOverlap(f *flow) {
	overlap := g.oneOf("allow", "skip", "skip", "stop_previous", "stop_previous", "queue", "queue", "queue_all", "queue_all")
	if overlap == "allow" && f.keys.has("key") {
		return
	}
	f.keys.set("overlap", overlap)
	switch {
	case overlap == "allow" || f.object != invoice:
	case g.sometimes(Failures, 10):
		f.keys.set("key", "${record.id} ${1 / (record.amount - 2)}")
	case g.sometimes(Contention, 60):
		f.keys.set("key", "${record.amount % 2}")
	case g.chance(25):
		f.keys.set("key", "${record.id} ${record.amount > 9}")
	}
}

// takeInputs declares a flow's inputs, and returns a body that shows them.
func (g *generator) takeInputs(f *flow) *body {
	f.keys.put("inputs", nest("n", pairs("type", "integer", "default", "7")).set("extra", g.extra.fieldType))
	b := g.newBody(f)
	b.show("input.n", "input.extra")
	return b
}

// addAPIFlow adds a flow that only the history starts.
func (g *generator) addAPIFlow() {
	f := g.addFlow("manual", g.oneOf(invoice, invoice, ""), anyEffect)
	f.steps = g.takeInputs(f).steps(2, 4)
	g.addOptions(f)
	g.cueStart(5, f)
}

// cueStart has the history start a flow, as the API would.
func (g *generator) cueStart(weight int, f *flow) {
	g.cueWrite(weight, func() *mapping {
		if g.world.off[f.name] != "" && g.chance(90) {
			return nil
		}
		action := pairs("start", f.name)
		if f.object != "" {
			action.set("record", g.someRecord(f.object))
		}
		if f.keys.has("inputs") && g.chance(70) {
			action.put("with", pairs("n", g.number(1, 9)).put("extra", g.extra.value))
		}
		return action
	})
}
