package spec

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/value"
)

const fieldsAndValues = "a mapping from fields to their values"

// newRecord reads the fields of a record that is created at owner.
func (s *scope) newRecord(o *value.Object, owner Pos, n *node) []Assignment {
	before := s.faults
	assignments := s.assignments(o, n, true)
	if o == nil || s.faults != before || n != nil && len(assignments) != len(n.entries) || n.is(brokenNode) {
		return assignments
	}
	for _, f := range o.Fields {
		given := func(a Assignment) bool { return a.Field == f }
		if mustBeGiven(f) && !slices.ContainsFunc(assignments, given) {
			s.problem(owner, "%s.%s is required and has no default, so fields must set it", o.Name, f.Name)
		}
	}
	return assignments
}

// assignments reads fields and their values. Without an object it still looks
// for mistakes in the expressions.
func (s *scope) assignments(o *value.Object, n *node, creating bool) (assignments []Assignment) {
	for _, e := range s.entries(n, fieldsAndValues) {
		switch f := s.fieldNamed(o, e.key); {
		case f == nil:
			s.untyped(e.value)
		case f.Formula:
			s.problem(e.key.pos, "%s is a formula field, so it cannot be written", f.Name)
		case f.Stamp:
			s.problem(e.key.pos, "%s is set by Morrow, so it cannot be written", f.Name)
		case f == o.ID() && !creating:
			s.problem(e.key.pos, "the id of a record cannot be changed")
		default:
			if x := s.fieldValue(e.value, f); x != nil {
				assignments = append(assignments, Assignment{f, x})
			}
		}
	}
	return assignments
}

func (s *scope) fieldNamed(o *value.Object, n *node) *value.Field {
	if o == nil {
		return nil
	}
	f, err := o.Lookup(n.text)
	if err != nil {
		s.blame(n, "%v", err)
		return nil
	}
	s.uses.fields[f] = true
	return f
}
