package generate

// A flowPath is one of a flow's paths, in the parts that a deploy may change.
type flowPath struct {
	name            string
	moment, options *mapping
	steps           list
}

func (p *flowPath) mapping() *mapping {
	return pairs("name", p.name).merge(p.moment).merge(p.options).put("steps", p.steps)
}

// addPathFlow adds a flow that has only paths.
func (g *generator) addPathFlow() {
	f := g.addFlow("timer", g.someObject(), anyEffect)
	g.triggerPaths(f)
	for range pick(g, []int{1, 1, 2, 2, 3}) {
		g.addPath(f)
	}
	g.addOptions(f)
	f.deployedLate = g.sometimes(Deploys, 20)
}

// triggerPaths gives a trigger to a flow without steps, which every update may therefore fire.
func (g *generator) triggerPaths(f *flow) {
	switch g.between(1, 6) {
	case 1:
		f.keys.put("trigger", createdOrUpdated())
	case 2, 3:
		f.keys.put("trigger", createdOrUpdated().set("if", g.usual(f.object, "record")))
	default:
		g.triggerOnce(f)
	}
}

func (g *generator) addPath(f *flow) {
	p := g.addEmptyPath(f, g.pathMoment(f))
	b := g.newBody(f)
	if p.options.has("repeat") {
		b.pauses = maxPauses - 1
	}
	p.steps = b.steps(0, 3)
}

// addEmptyPath adds a path with all but its steps.
func (g *generator) addEmptyPath(f *flow, moment *mapping) *flowPath {
	p := &flowPath{name: g.name("path"), moment: moment, options: pairs()}
	if g.chance(25) {
		p.options.set("while", g.usual(f.object, "record"))
	}
	if g.sometimes(Repeats, 55) {
		p.options.set("repeat", g.repeatSpan(f))
	}
	if g.sometimes(Lateness, 60) {
		p.options.set("skip_if_late", g.oneOf("10 minutes", g.span(1, 2), "never"))
	}
	if moment.has("at") && g.sometimes(Deploys, 15) {
		p.options.set("existing", "false")
	}
	if g.sometimes(FaultPaths, 20) {
		p.options.put("on_error", g.faultPath(f))
	}
	if g.sometimes(Bookkeeping, 30) {
		p.options.set("batch", g.number(2, 5))
	}
	f.paths = append(f.paths, p)
	return p
}

func (g *generator) repeatSpan(f *flow) string {
	if f.object == invoice && g.chance(20) {
		g.cueChanges(noticeField)
		return g.oneOf("${record.notice + 1} ", "${record.notice * 2} ") + g.tempo.unit
	}
	// A step of one month or year is the one that meets every month's end.
	if g.tempo.tick > day && g.chance(50) {
		return "1 " + g.tempo.unit
	}
	return g.businessSpan(2, 4)
}
