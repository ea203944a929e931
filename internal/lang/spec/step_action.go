package spec

import (
	"fmt"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Perform calls a Go action.
type Perform struct {
	Signature *Signature
	// With gives a map with some of its inputs. As takes a map of its outputs, or is NoSlot.
	With *formula.Expr
	As   formula.Slot
	// Retry is the step's, or else the flow's. Only an external action has any.
	Retry []calendar.Span
}

func (p *Perform) describe() Description {
	d := Description{Expressions: []*formula.Expr{p.With}}
	if p.Signature != nil {
		d.Subject = p.Signature.Name
		d.CallsOut = p.Signature.External
	}
	return d
}

var actionStep = stepKind{
	form: stepForm([]string{"action"}, "with", "as", "retry"),
	read: (*bodyChecker).perform,
	help: keyHelp{
		"step.action": {stringSchema, "Calls this registered Go function, once for the whole batch."},
	},
}

func (b *bodyChecker) perform(m mapping) Action {
	s := b.signatureNamed(m["action"])
	if s == nil {
		b.given(nil, b.at, m["with"])
		b.markVariableBroken(m["as"])
		return &Perform{}
	}
	inputs := &recipient{shape: s.Inputs, name: s.Name, noun: "input", key: "with"}
	p := &Perform{Signature: s, As: NoSlot, With: b.given(inputs, b.at, m["with"])}
	if s.External {
		p.Retry = b.retry(m["retry"], b.owner.flow.Retry)
	} else if m.has("retry") {
		b.problem(m["retry"].pos, "%s is not external, so it is retried with its run; set retry on the flow", s.Name)
	}
	if m.has("as") && len(s.Outputs) == 0 {
		b.problem(m["as"].pos, "%s has no outputs for as to take", s.Name)
		b.markVariableBroken(m["as"])
	} else {
		p.As = b.assignExactly(m["as"], s.Outputs.Type())
	}
	return p
}

// signatureNamed returns nil if there is no such action.
func (b *bodyChecker) signatureNamed(n *node) *Signature {
	if !b.expect(n, scalarNode, "the name of an action") {
		return nil
	}
	s := b.project.Actions[n.text]
	if s != nil {
		return s
	}
	hint := "; an action is Go code, so apply the project from the program that registers it, or declare it with kind: action"
	if names := slices.Sorted(maps.Keys(b.project.Actions)); value.Nearest(n.text, names) != "" {
		hint = value.Suggest(n.text, names)
	}
	b.unknownName(n, KindAction, fmt.Errorf("unknown action %q%s", n.text, hint))
	return nil
}
