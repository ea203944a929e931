package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var (
	triggerForm = form{what: "a trigger", required: []string{"change"}, optional: []string{"if", "becomes", "event"}}
	changeNames = []string{"created", "updated", "deleted"}
)

func (c *flowChecker) trigger(n *node) *Trigger {
	if n == nil {
		return nil
	}
	if c.keys["object"] == nil && n.is(mapNode) {
		c.problem(n.pos, "a flow with a trigger needs an object, whose changes start it")
	}
	if e := n.get("event"); e != nil {
		c.problem(e.pos, "a trigger has change or event, not both; let two flows call a third")
	}
	m := c.mapping(n, triggerForm)
	t := &Trigger{Becomes: m["becomes"] != nil}
	c.changes(t, m["change"])
	c.startsOnce = !t.Updated || t.Becomes

	hasPaths := !isEmpty(c.keys["paths"])
	noPrior := ""
	if hasPaths {
		noPrior = "prior and changed() cannot be used in the trigger of a flow with paths, which is checked again later; use becomes"
	}
	s := c.scope(noPrior)
	source := m["if"]
	t.Condition = s.condition(source)
	if t.Becomes {
		source = m["becomes"]
		t.Condition = s.condition(source)
		c.warnOfClock(source, t.Condition, "a path")
	}
	switch {
	case m.has("if") && m.has("becomes"):
		c.problem(source.pos, "a trigger has if or becomes, not both; join the conditions with and")
	case m.has("becomes") && t.Deleted:
		c.problem(source.pos, "a deleted record does not become anything; use if")
	}
	return t
}

func (c *flowChecker) changes(t *Trigger, n *node) {
	flags := map[string]*bool{"created": &t.Created, "updated": &t.Updated, "deleted": &t.Deleted}
	for _, item := range c.oneOrMore(n, "changes") {
		name, ok := c.text(item)
		switch flag := flags[name]; {
		case !ok:
		case flag == nil:
			c.problem(item.pos, "unknown change %q%s", name, value.Suggest(name, changeNames))
		case *flag:
			c.problem(item.pos, "%s is listed twice", name)
		default:
			*flag = true
		}
	}
	switch {
	case isEmpty(n):
		c.problem(n.pos, "change needs created, updated or deleted")
	case t.Deleted && (t.Created || t.Updated):
		c.problem(n.pos, "deleted cannot be listed with other changes; give it a flow of its own")
		t.Deleted = false
		t.Updated = false
	}
}

// warnOfClock names what to write instead of the condition.
func (c *flowChecker) warnOfClock(n *node, x *formula.Expr, instead string) {
	if x == nil || !x.UsesClock() {
		return
	}
	field := "FIELD"
	for _, path := range x.Reads(formula.Record) {
		if len(path) == 1 && isTime(path[0].Type) {
			field = path[0].Name
			break
		}
	}
	c.warn(n.pos, "time alone changes no record, so this is only checked when the record is saved; "+
		"to act when the time comes, write %s with at: %s", instead, field)
}

func isTime(t value.Type) bool { return t.Kind == value.Date || t.Kind == value.Datetime }
