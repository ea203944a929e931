package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Signature is what a Go action takes and gives. It is deployed like any other
// definition, so a process that lacks the code can still check the flows that use it.
type Signature struct {
	Name string
	// External is set if it is called after a commit, and not inside the transaction.
	External        bool
	Inputs, Outputs Shape
	// Source declares it in YAML, and is the same for two signatures that agree.
	Source string
}

// NewSignature returns a signature with its Source.
func NewSignature(name string, external bool, inputs, outputs Shape) *Signature {
	source := fmt.Sprintf("kind: %s\nname: %s\n", KindAction, name)
	if external {
		source += "external: true\n"
	}
	return &Signature{name, external, inputs, outputs, source + inputs.declaration("inputs") + outputs.declaration("outputs")}
}

func (s Shape) declaration(key string) string {
	if len(s) == 0 {
		return ""
	}
	lines := make([]string, len(s))
	for i, f := range s {
		if lines[i] = fmt.Sprintf("  %s: %s\n", f.Name, f.Type); f.Required {
			lines[i] = fmt.Sprintf("  %s: {type: %s, required: true}\n", f.Name, f.Type)
		}
	}
	slices.Sort(lines)
	return key + ":\n" + strings.Join(lines, "")
}

var signatureForm = documentForm("an action", nil, []string{"external", "inputs", "outputs"})

func (c *checker) signature(d *Document) {
	var s *Signature
	sound := c.sound(d, func() {
		c.name(d)
		m := c.mapping(d.root, signatureForm)
		s = NewSignature(d.Name, c.boolean(m["external"], false), c.plainShape(m["inputs"]), c.plainShape(m["outputs"]))
	})
	if !sound {
		c.lose(d)
		return
	}
	c.project.Actions[d.Name] = s
}

func (c *checker) plainShape(n *node) Shape {
	shape, _ := c.shape(n)
	for _, f := range shape {
		if f.Type.Kind == value.Ref {
			c.problem(n.get(f.Name).pos, "an action takes and gives no refs; declare the id as text")
		}
	}
	return shape
}

// Perform calls a Go action.
type Perform struct {
	Signature *Signature
	// With gives a map with some of its inputs. As takes a map of its outputs, or is NoSlot.
	With *formula.Expr
	As   formula.Slot
	// Retry is the step's, or else the flow's. Only an external action has any.
	Retry []calendar.Span
}

func (*Perform) action() {}

func (b *bodyChecker) perform(m mapping) Action {
	s := b.signatureNamed(m["action"])
	if s == nil {
		b.given(nil, b.at, m["with"])
		b.loseVariable(m["as"])
		return &Perform{}
	}
	p := &Perform{Signature: s, As: NoSlot, With: b.given(&recipient{s.Inputs, s.Name, "input", "with"}, b.at, m["with"])}
	if s.External {
		p.Retry = b.retry(m["retry"], b.owner.flow.Retry)
	} else if m.has("retry") {
		b.problem(m["retry"].pos, "%s is not external, so it is retried with its run; set retry on the flow", s.Name)
	}
	if m.has("as") && len(s.Outputs) == 0 {
		b.problem(m["as"].pos, "%s has no outputs for as to take", s.Name)
		b.loseVariable(m["as"])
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
	b.dangling(n, KindAction, fmt.Errorf("unknown action %q%s", n.text, hint))
	return nil
}
