package spec

import (
	"strconv"

	"github.com/morrow-engine/morrow/internal/lang/formula"
)

// Branch is both if and switch: it takes the first case that holds.
type Branch struct {
	Cases []Case
	Else  []*Step

	isSwitch bool
}

// A Case is one condition of a Branch, with the steps that it leads to.
type Case struct {
	If   *formula.Expr
	Then []*Step
}

func (b *Branch) describe() Description {
	d := Description{Local: true}
	for i, c := range b.Cases {
		d.Expressions = append(d.Expressions, c.If)
		d.Blocks = append(d.Blocks, Block{Steps: c.Then, pointer: b.casePointer(i) + "/then"})
	}
	d.Blocks = append(d.Blocks, Block{Steps: b.Else, pointer: b.casePointer(len(b.Cases)) + "/else"})
	return d
}

// casePointer returns a JSON pointer from the step to the mapping that holds a case.
func (b *Branch) casePointer(i int) string {
	if !b.isSwitch {
		return ""
	}
	return "/switch/" + strconv.Itoa(i)
}

var ifStep = stepKind{
	form: stepForm([]string{"if"}, "then", "else"),
	read: (*bodyChecker).ifBranch,
	help: keyHelp{
		"step.if": {scalarSchema, "Branches on a condition, with then and else."},
	},
}

var switchStep = stepKind{
	form:        stepForm([]string{"switch"}),
	nestedForms: map[string]form{"case": caseForm, "last_case": elseForm},
	read:        (*bodyChecker).switchBranch,
	help: keyHelp{
		"step.switch": {listOf(unlessKey("case", "else", "last_case")), "Takes the first case that holds."},
	},
}

var (
	caseForm = form{what: "a case", required: []string{"if", "then"}}
	elseForm = form{what: "the last case", required: []string{"else"}}
)

func (b *bodyChecker) ifBranch(m mapping) Action {
	if m["then"] == nil && m["else"] == nil {
		b.problem(b.at, "an if step needs then or else")
	}
	branch := &Branch{}
	b.readBranches(2, func(i int) {
		if i == 0 {
			branch.Cases = []Case{b.branchCase(m)}
		} else {
			branch.Else = b.steps(m["else"])
		}
	})
	return branch
}

func (b *bodyChecker) branchCase(m mapping) Case {
	return Case{If: b.condition(m["if"]), Then: b.steps(m["then"])}
}

func (b *bodyChecker) switchBranch(m mapping) Action {
	branch := &Branch{isSwitch: true}
	cases := b.list(m["switch"], "cases")
	b.readBranches(len(cases), func(i int) {
		n := cases[i]
		if n.get("else") == nil || n.get("if") != nil {
			branch.Cases = append(branch.Cases, b.branchCase(b.keys(n, caseForm)))
			return
		}
		if i < len(cases)-1 {
			b.problem(n.pos, "else must be the last case")
		}
		branch.Else = b.steps(b.keys(n, elseForm)["else"])
	})
	if m["switch"].is(listNode) && len(branch.Cases) == 0 {
		b.problem(m["switch"].pos, "a switch needs at least one case with if and then")
	}
	return branch
}
