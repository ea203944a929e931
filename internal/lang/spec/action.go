package spec

import (
	"fmt"
	"slices"
	"strings"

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
	source += inputs.declaration("inputs") + outputs.declaration("outputs")
	return &Signature{Name: name, External: external, Inputs: inputs, Outputs: outputs, Source: source}
}

func (s Shape) declaration(key string) string {
	if len(s) == 0 {
		return ""
	}
	lines := make([]string, len(s))
	for i, f := range s {
		lines[i] = fmt.Sprintf("  %s: %s\n", f.Name, f.Type)
		if f.Required {
			lines[i] = fmt.Sprintf("  %s: {type: %s, required: true}\n", f.Name, f.Type)
		}
	}
	slices.Sort(lines)
	return key + ":\n" + strings.Join(lines, "")
}

var signatureForm = documentForm("an action", nil, []string{"external", "inputs", "outputs"})

func (c *checker) signature(d *Document) {
	var s *Signature
	passed := c.passes(d, func() {
		c.name(d)
		m := c.mapping(d.root, signatureForm)
		s = NewSignature(d.Name, c.boolean(m["external"], false), c.plainShape(m["inputs"]), c.plainShape(m["outputs"]))
	})
	if !passed {
		c.markBroken(d)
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
