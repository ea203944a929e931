package spec

import (
	"math"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
)

const maxRecipients = 25

// A scheduleDraft is a stand-alone schedule whose flow or query has yet to be looked at.
type scheduleDraft struct {
	*Schedule
	keys mapping
}

// targetKeys reads what a stand-alone schedule fires, without looking it up.
func (c *checker) targetKeys(s *Schedule, m mapping) {
	s.Flow, _ = c.text(m["flow"])
	s.Export, _ = c.text(m["export"])
	goesWith := func(target string, keys ...string) {
		for _, key := range keys {
			if m.has(key) {
				c.problem(m[key].pos, "%s goes with %s; remove it", key, target)
			}
		}
	}
	switch {
	case m["flow"] == nil && m["export"] == nil:
		c.problem(s.Pos, "say what the schedule fires, with flow or export")
	case m.has("flow") && m.has("export"):
		c.problem(m["export"].pos, "a schedule has flow or export, not both")
	case m.has("flow"):
		goesWith("export, not with flow", "recipients")
	case m.has("export"):
		goesWith("flow, not with export", "where", "with", "max_records")
	}
	for i, n := range c.oneOrMore(m["recipients"], "email addresses") {
		switch address, ok := c.address(n); {
		case i == maxRecipients:
			c.problem(n.pos, "an export has at most %d recipients", maxRecipients)
		case !ok:
		case slices.ContainsFunc(s.Recipients, func(other string) bool { return strings.EqualFold(other, address) }):
			c.problem(n.pos, "%s is listed twice", address)
		default:
			s.Recipients = append(s.Recipients, address)
		}
	}
}

// targets checks schedules against the flows and queries that have no problem.
func (c *checker) targets(drafts []scheduleDraft) {
	exporters := map[string]*Schedule{}
	for _, d := range drafts {
		problems := len(c.problems)
		faults := c.errorCount
		switch {
		case d.Flow != "" && d.Export == "":
			c.runKeys(d.Schedule, d.keys, c.scheduledFlow(d.keys["flow"]), newUsage())
		case d.Export != "" && d.Flow == "":
			c.export(d, exporters)
		}
		if c.errorCount == faults {
			continue
		}
		found := slices.Clone(c.problems[problems:])
		if len(found) == 0 {
			found.add(d.Pos, "%s, or a definition that it or this schedule uses, has a problem", d.Flow+d.Export)
		}
		d.Problem = found.err()
		d.Where = ""
		d.With = nil
	}
}

func (c *checker) scheduledFlow(n *node) *Flow {
	if c.brokenDefinitions[definition{KindFlow, n.text}] {
		c.errorCount++
		return nil
	}
	return c.newScope(c.project.Settings.Zone).flowNamed(n)
}

// runKeys reads which runs of f a firing starts. It takes nil for a flow that could not be found.
func (c *checker) runKeys(s *Schedule, m mapping, f *Flow, uses usage) {
	scope := c.newScope(s.Zone)
	scope.uses = uses
	scope.bindVars()
	scope.hide("row", "row can only be used in where; the flow's steps have it as record")
	scope.hide("record", "a schedule has no record; in where, the record that is tested is row")
	s.With = scope.given(f.recipient(), s.Pos, m["with"])
	s.MaxRecords = c.integer(m["max_records"], 1, math.MaxInt32, 0)
	switch {
	case f == nil:
	case f.Object == nil:
		for _, key := range [...]string{"where", "max_records"} {
			if m.has(key) {
				c.problem(m[key].pos, "%s has no object, so there are no records for %s to apply to", f.Name, key)
			}
		}
	case m["where"] == nil:
		c.problem(s.Pos, "say which records of %s to run %s on with where; where: true takes them all", f.Object.Name, f.Name)
	default:
		scope.bindRecord("row", formula.Row, f.Object)
		if scope.condition(m["where"]) != nil {
			s.Where = m["where"].text
		}
	}
}

// export is given the schedule that each query has so far.
func (c *checker) export(d scheduleDraft, exporters map[string]*Schedule) {
	n := d.keys["export"]
	first := exporters[d.Export]
	q, err := c.project.Query(d.Export)
	if err != nil {
		c.unknownName(n, KindQuery, err)
		return
	}
	switch personal := q.personalFields(); {
	case len(q.Inputs) > 0:
		c.problem(n.pos, "%s has inputs, and a query with inputs cannot be scheduled", q.Name)
	case len(personal) > 0:
		c.problem(n.pos, "%s reads %s, and a query that reads a personal field cannot be scheduled", q.Name, strings.Join(personal, ", "))
	case first != nil:
		c.problem(n.pos, "a query has one export schedule, and %s has %s, at %s", q.Name, first.Name, first.Pos)
	default:
		exporters[d.Export] = d.Schedule
	}
}
