package spec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

const (
	maxPaths      = 100
	maxNameLength = 100
)

var pathForm = form{what: "a path", required: []string{"name", "steps"}, optional: momentKeys}.
	with("while", "pause_while", "repeat", "skip_if_late", "existing", "batch", "on_error")

func (c *flowChecker) paths(n *node, batch int) (paths []*Path) {
	items := c.list(n, "paths")
	if len(items) > 0 && c.keys["trigger"] == nil {
		c.problem(n.pos, "a flow with paths needs an object and a trigger, which arms them")
	}
	if len(items) > maxPaths {
		c.problem(items[maxPaths].pos, "a flow has at most %d paths", maxPaths)
		return nil
	}
	seen := map[string]Pos{}
	for _, item := range items {
		m := c.mapping(item, pathForm)
		p := c.path(item, m, batch)
		p.Name = c.uniqueName(m["name"], "path", seen)
		paths = append(paths, p)
	}
	c.suggestLadders(paths)
	return paths
}

// uniqueName reads a name that no other in seen may have.
func (r *reader) uniqueName(n *node, what string, seen map[string]Pos) string {
	name, ok := r.text(n)
	switch first, taken := seen[name]; {
	case !ok:
	case taken:
		r.problem(n.pos, "the %s %q is already defined on line %d", what, name, first.Line)
	case len(name) > maxNameLength:
		r.problem(n.pos, "the name of a %s is at most %d bytes long", what, maxNameLength)
		fallthrough
	default:
		seen[name] = n.pos
	}
	return name
}

func (c *flowChecker) path(n *node, m mapping, batch int) *Path {
	s := c.scope(noPriorInPaths)
	p := &Path{Pos: n.pos}
	p.Moment = s.moment(n.pos, m, func(m *Moment, at *node) {
		if at.is(listNode) {
			p.Rungs = s.ladder(m, at, c.flow.Object)
		} else {
			s.pathDate(m, at, c.flow.Object)
		}
	})
	p.While = s.condition(m["while"])
	p.PauseWhile = s.condition(m["pause_while"])
	p.Existing = c.boolean(m["existing"], true)
	p.RepeatAmount, p.RepeatUnit = s.repeat(m["repeat"])
	if late := m["skip_if_late"]; late.is(scalarNode) && strings.EqualFold(late.text, "never") {
		p.NeverSkip = true
	} else {
		p.SkipIfLate = c.span(late)
	}
	if p.IsLadder() && m.has("repeat") {
		c.problem(m["repeat"].pos, "a ladder has all its times in at, so it cannot repeat; add rungs, or a path that repeats")
	}
	if p.PauseWhile != nil {
		c.checkPause(p, m)
	}
	if m.has("after") && !m.has("at") && !c.startsOnce {
		c.problem(m["after"].pos, "every update would start this wait again; use becomes in the trigger, "+
			"or to count from the last change write at: %s after updated_at", m["after"].text)
	}
	if m["while"] == nil && c.flow.Trigger != nil {
		p.While = c.flow.Trigger.Condition
		p.InheritsWhile = true
	}
	for _, part := range p.parts(m) {
		if part.expr.UsesClock() {
			c.problem(part.node.pos, "when a path is due cannot depend on now() or today(), directly or through a formula field")
		}
	}
	if t := c.flow.Trigger; t != nil && t.Created && !t.Updated && mayBeEmpty(p.Moment.Date) {
		c.warn(m["at"].pos, "the trigger lists only created, so filling in %s later arms nothing; "+
			"write change: [created, updated], or make the date required", p.Moment.Date.Source())
	}
	if p.Moment.Unit.OpenTime() || slices.ContainsFunc(p.Rungs, Rung.countsHours) {
		c.countHours(&p.Moment, m, cmp.Or(m["after"], m["at"]))
	} else if p.RepeatUnit.OpenTime() {
		c.countHours(&p.Moment, m, m["repeat"])
	}
	p.Timing = c.timing(p, m)
	if isEmpty(m["steps"]) {
		c.problem(m["steps"].pos, "a path needs at least one step")
	}
	onError := cmp.Or(m["on_error"], c.keys["on_error"])
	newScope := func() *scope { return c.scope(noPriorInPaths) }
	p.Body, _ = c.body(m["steps"], onError, c.integer(m["batch"], 1, MaxBatch, batch), newScope)
	return p
}

// repeat reads a positive span whose number may be an expression.
func (s *scope) repeat(n *node) (*formula.Expr, calendar.Unit) {
	if !s.expect(n, scalarNode, "a span, such as 3 days") {
		return nil, 0
	}
	amount, unit := s.offset(n)
	if count, constant := constantOf(amount); constant && unit != 0 && count.Integer() <= 0 {
		s.problem(n.pos, spanNotPositive)
	}
	return amount, unit
}

// parts returns the expressions that decide when a path is due.
func (p *Path) parts(keys mapping) []momentPart {
	parts := p.Moment.parts(keys)
	if p.Repeats() {
		parts = append(parts, momentPart{"repeat", p.RepeatAmount, keys["repeat"]})
	}
	if p.PauseWhile != nil {
		parts = append(parts, momentPart{"pause_while", p.PauseWhile, keys["pause_while"]})
	}
	return parts
}

// checkPause refuses a pause_while on a path that has no one span of time to count.
func (c *flowChecker) checkPause(p *Path, m mapping) {
	at := m["pause_while"].pos
	switch {
	case c.flow.Trigger != nil && c.flow.Trigger.Deleted:
		c.problem(at, "a deleted record never changes, so nothing could end its pause; use while")
	case p.IsLadder():
		c.problem(at, "pause_while stops the count of one span, so it cannot go with a ladder; write a path for each span")
	case m.has("repeat"):
		c.problem(at, "pause_while stops the count of one span, so it cannot go with repeat; use while to stop a repeat")
	case p.Moment.Date != nil && (p.Moment.Before || p.Moment.Amount == nil):
		c.problem(at, "pause_while needs a span to count, as in after: 8 hours or at: 2 days after opened_at; a date comes whatever happens, so use while")
	case m.has("time"):
		c.problem(at, "a pause moves the time of day, so pause_while cannot go with time; use within to keep to certain hours")
	}
}

// mayBeEmpty reports whether a path's date comes from a field that a record can lack.
func mayBeEmpty(date *formula.Expr) bool {
	return slices.ContainsFunc(date.Reads(formula.Record), func(p formula.Path) bool {
		return slices.ContainsFunc(p, func(f *value.Field) bool {
			notNull := f.Column != nil && f.Column.NotNull
			return !f.Required && !notNull && !f.Stamp && f.Name != value.IDField
		})
	})
}

// Matching digests what decides which records a path of a flow is for, in an environment with those vars.
func (p *Project) Matching(f *Flow, path *Path, vars value.Value) string {
	parts := []string{fmt.Sprint(path.Existing, f.Trigger.Created, f.Trigger.Updated)}
	for _, condition := range []*formula.Expr{f.Trigger.Condition, path.While} {
		if condition == nil {
			continue
		}
		parts = append(parts, "condition "+condition.Source())
		if condition.Uses(formula.Vars) {
			parts = append(parts, "vars "+vars.JSON())
		}
		if condition.UsesCalendars() {
			parts = append(parts, "calendars "+p.calendarsDigest())
		}
		for _, field := range condition.Fields() {
			if field.Formula {
				parts = append(parts, field.Name+" "+p.Formulas[field].Source())
			}
		}
	}
	slices.Sort(parts)
	return digest(strings.Join(parts, "\n"))
}

// timing digests what decides when a path is due.
func (c *flowChecker) timing(p *Path, m mapping) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s %t %s %s\n", p.Moment.Unit, p.Moment.Before, p.RepeatUnit, c.flow.Zone)
	fmt.Fprintf(&b, "%q %q\n", c.project.calendars[p.Moment.Calendar.Name], c.project.calendars[p.Moment.Within.Name])
	for _, rung := range p.Rungs {
		fmt.Fprintln(&b, rung.Offset, rung.Before)
	}
	for _, part := range p.parts(m) {
		if part.role == "calendar" || part.role == "within" || part.expr.UsesCalendars() {
			fmt.Fprintln(&b, c.project.calendarsDigest())
		}
		if v, ok := part.expr.Constant(); ok {
			fmt.Fprintf(&b, "%s = %s\n", part.role, v.JSON())
			continue
		}
		fmt.Fprintf(&b, "%s %q\n", part.role, part.expr.Source())
		var fields []string
		for _, f := range part.expr.Fields() {
			source := ""
			if f.Formula {
				source = c.project.Formulas[f].Source()
			}
			fields = append(fields, fmt.Sprintf("%s %s %q", f.Name, f.Type, source))
		}
		slices.Sort(fields)
		fmt.Fprintln(&b, fields)
		if vars := c.project.Settings.Vars; part.expr.Uses(formula.Vars) {
			for _, environment := range slices.Sorted(maps.Keys(vars)) {
				fmt.Fprintf(&b, "%q %s\n", environment, vars[environment])
			}
		}
	}
	return digest(b.String())
}
