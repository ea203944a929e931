package generate

import (
	"slices"
	"strings"
)

// A flowPath is one of a flow's paths, in the parts that a deploy may change.
type flowPath struct {
	name            string
	moment, options *mapping
	steps           list
	// pauseWhile is left out while the path has nothing that it could pause.
	pauseWhile string
}

func (p *flowPath) mapping() *mapping {
	path := pairs("name", p.name).merge(p.moment).merge(p.options)
	if _, isLadder := path.get("at").(list); isLadder {
		path.remove("repeat")
	}
	if p.pauseWhile != "" && canPause(path) {
		path.set("pause_while", p.pauseWhile)
	}
	return path.put("steps", p.steps)
}

// canPause reports whether a path counts one span forward.
func canPause(path *mapping) bool {
	at, _ := path.get("at").(scalar)
	countsSpan := path.has("after") || strings.Contains(string(at), " after ")
	return countsSpan && !slices.ContainsFunc([]string{"time", "repeat"}, path.has)
}

// pauseCondition returns a condition that the history makes true and false again, or "" if the flow can have none.
func (g *generator) pauseCondition(f *flow) string {
	trigger, _ := f.keys.get("trigger").(*mapping)
	if trigger == nil || trigger.get("change") == scalar("deleted") {
		return ""
	}
	if f.object == account {
		return g.about("record", reading(`@.tier == "silver"`, tierField, tierField))
	}
	return g.about("record", choose(g, []choice[condition]{
		{4, true, reading(`@.amount >= 5`, amountField, amountField, amountField)},
		{2, true, reading(`@.amount % 2 == 0`, amountField, amountField)},
		{2, true, reading(`@.status != "open"`, statusField, statusField)},
		{4, g.has(Refs), reading(`@.account.tier != "gold"`, tierField, tierField, accountField)},
		{2, g.has(Vars), reading(`@.amount > vars.least`, amountField)},
		{2, g.has(Formulas), reading(`not @.live`, amountField, amountField)},
		{1, g.has(Failures), reading(`100 / (@.amount - 2) < 50`, amountField, amountField)},
	}))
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
	if g.sometimes(PausedClocks, 80) {
		p.pauseWhile = g.pauseCondition(f)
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
