package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
)

// Goto carries on at the step with that label.
type Goto struct{ Label string }

func (g *Goto) describe() Description { return Description{Subject: g.Label, Local: true} }

var gotoStep = stepKind{
	form: stepForm([]string{"goto"}),
	read: (*bodyChecker).jump,
	help: keyHelp{
		"step.goto": {scalarSchema, "Goes on at the step with this label."},
	},
}

func (b *bodyChecker) jump(m mapping) Action {
	label, ok := b.text(m["goto"])
	if ok {
		b.jumps = append(b.jumps, jump{label: m["goto"], from: b.region, step: b.count})
	}
	return &Goto{Label: label}
}

// Stop ends the run as completed.
type Stop struct{}

func (*Stop) describe() Description { return Description{Local: true} }

var stopStep = stepKind{
	form: stepForm([]string{"stop"}),
	read: (*bodyChecker).stop,
	help: keyHelp{
		"step.stop": {schema{"const": true}, "Ends the run as completed."},
	},
}

func (b *bodyChecker) stop(m mapping) Action {
	if !b.boolean(m["stop"], true) {
		b.problem(m["stop"].pos, "stop can only be true; to stop on a condition, put it under an if")
	}
	return &Stop{}
}

// Fail fails the step with a message.
type Fail struct{ Message *formula.Expr }

func (f *Fail) describe() Description {
	return Description{Expressions: []*formula.Expr{f.Message}, Local: true}
}

var failStep = stepKind{
	form: stepForm([]string{"fail"}),
	read: (*bodyChecker).fail,
	help: keyHelp{
		"step.fail": {scalarSchema, "Fails the step with this message."},
	},
}

func (b *bodyChecker) fail(m mapping) Action {
	if !b.expect(m["fail"], scalarNode, "a message") {
		return nil
	}
	return &Fail{Message: b.textTemplate(m["fail"], formula.CompileTemplate)}
}
