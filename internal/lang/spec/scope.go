package spec

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A scope compiles expressions with the names that one place in a document can
// see. Its methods return a nil expression for what is missing or has a problem.
type scope struct {
	*checker
	names formula.Scope
	// brokenNames holds the names that a problem has left without a type.
	brokenNames map[string]bool
	// defaultZone is the zone of a datetime that is written without an offset.
	defaultZone *time.Location
	uses        usage
	// inTest is set for a test's own steps, which write as the application would.
	inTest bool
}

func (c *checker) newScope(zone *time.Location) *scope {
	return &scope{
		checker:     c,
		names:       formula.Scope{Names: map[string]formula.Binding{}, Hidden: map[string]string{}, Formula: c.formula, Calendar: c.project.Calendar},
		brokenNames: map[string]bool{},
		defaultZone: zone,
		uses:        newUsage(),
	}
}

func (s *scope) bind(name string, slot formula.Slot, t value.Type) {
	delete(s.names.Hidden, name)
	s.names.Names[name] = formula.Binding{Slot: slot, Type: t}
}

// bindRecord takes nil for an object that could not be found.
func (s *scope) bindRecord(name string, slot formula.Slot, o *value.Object) {
	s.brokenNames[name] = o == nil
	if o != nil {
		s.bind(name, slot, value.RefType(o))
		s.uses.objects[o] = true
	}
}

func (s *scope) bindVars() {
	s.brokenNames["vars"] = s.project.vars.Kind == value.Null
	if !s.brokenNames["vars"] {
		s.bind("vars", formula.Vars, s.project.vars)
	}
}

// bindInput takes the inputs that n declares for a kind of definition, and whether all could be read.
func (s *scope) bindInput(kind string, n *node, inputs Shape, complete bool) {
	s.brokenNames["input"] = !complete
	if n == nil {
		s.hide("input", "this "+kind+" has no inputs; declare them under inputs")
	} else if complete {
		s.bind("input", formula.Input, inputs.Type())
	}
}

func (s *scope) hide(name, why string) {
	delete(s.names.Names, name)
	delete(s.brokenNames, name)
	s.names.Hidden[name] = why
}

// shadow returns a function that gives a name back the meaning that it has now.
func (s *scope) shadow(name string) (restore func()) {
	binding, bound := s.names.Names[name]
	why := s.names.Hidden[name]
	lost := s.brokenNames[name]
	return func() {
		s.hide(name, why)
		if bound {
			s.bind(name, binding.Slot, binding.Type)
		}
		s.brokenNames[name] = lost
	}
}

// A compiler is formula.Compile, or one of its siblings.
type compiler func(string, formula.Scope) (*formula.Expr, error)

// expression reads a bare expression.
func (s *scope) expression(n *node, compile compiler) *formula.Expr {
	if !s.expect(n, scalarNode, "an expression") {
		return nil
	}
	if strings.HasPrefix(n.text, "${") {
		s.problem(n.pos, "this is an expression already; write it without ${…}")
		return nil
	}
	return s.compile(n, compile)
}

func (s *scope) condition(n *node) *formula.Expr { return s.expression(n, formula.CompileCondition) }

func (s *scope) compile(n *node, compile compiler) *formula.Expr {
	s.probe(n)
	if !s.countParts(n, 0) {
		return nil
	}
	x, err := compile(n.text, s.names)
	if err != nil {
		at := n.pos
		message := err.Error()
		if e, ok := errors.AsType[*formula.Error](err); ok {
			at = n.posAt(e.Offset)
			message = e.Message
		}
		s.problemAt(n, at, message)
		return nil
	}
	if !s.countParts(n, x.Parts()) {
		return nil
	}
	s.uses.include(x)
	if err := x.UnknownLabel(); err != nil {
		s.misfit(n.pos, nil, "%v", err)
	}
	return x
}

// field reads the name of a field, which may go through refs, of the record of o in slot.
func (s *scope) field(n *node, o *value.Object, slot formula.Slot) *formula.Expr {
	return s.compile(n, func(dotted string, names formula.Scope) (*formula.Expr, error) {
		return formula.FieldOf(o, dotted, slot, names)
	})
}

// problemIn reports a problem with n, unless it may follow from an earlier one.
func (s *scope) problemIn(n *node, format string, args ...any) {
	s.problemAt(n, n.pos, fmt.Sprintf(format, args...))
}

var mentionPattern = regexp.MustCompile(`\.?\w+`)

func (s *scope) problemAt(n *node, at Pos, message string) {
	followsOn := slices.ContainsFunc(mentionPattern.FindAllString(n.text, -1), func(word string) bool {
		return s.brokenNames[word] || s.brokenFields[strings.TrimPrefix(word, ".")]
	})
	if followsOn {
		s.errorCount++
		return
	}
	s.problem(at, "%s", message)
}

// eachName visits whatever in a part that cannot be read might have defined a name.
func eachName(n *node, visit func(string)) {
	if n.is(scalarNode) {
		visit(n.text)
	}
	for _, item := range n.items {
		eachName(item, visit)
	}
	for _, e := range n.entries {
		visit(e.key.text)
		eachName(e.value, visit)
	}
}
