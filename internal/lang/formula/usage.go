package formula

import (
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A usage is what an expression may touch. Each list is in order of first use.
type usage struct {
	slots []Slot
	clock bool
	// calendars is set if it counts business time by one.
	calendars bool
	// secrets has the names of those that it reads. See Expr.ExaminesSecrets for examines.
	secrets  []string
	examines bool
	reads    []slotPath
	fields   []*value.Field
	objects  []*value.Object
	// results has where the refs in the expression's value may come from.
	results []slotPath
}

// A slotPath is a stored field reached from the record in a slot. With no path, it is the
// record itself.
type slotPath struct {
	slot Slot
	path Path
	// object is what the field points to, if it is a ref.
	object *value.Object
}

// Uses reports whether the expression names the value in slot s.
func (e *Expr) Uses(s Slot) bool { return e != nil && slices.Contains(e.slots, s) }

// Slots returns the slots whose values the expression names.
func (e *Expr) Slots() []Slot {
	if e == nil {
		return nil
	}
	return slices.Clone(e.slots)
}

// UsesClock reports whether the expression, or a formula field that it reads,
// calls now() or today().
func (e *Expr) UsesClock() bool { return e != nil && e.clock }

// UsesCalendars reports whether the expression, or a formula field that it reads, gives a calendar to a function.
func (e *Expr) UsesCalendars() bool { return e != nil && e.calendars }

// Reads returns the stored fields that the expression may read from the record
// in slot s. The refs on the way to a field are among them.
func (e *Expr) Reads(s Slot) []Path {
	if e == nil {
		return nil
	}
	var paths []Path
	for _, p := range e.reads {
		if p.slot == s {
			paths = append(paths, p.path)
		}
	}
	return paths
}

// Fields returns every field that the expression names, itself or through formulas and rollups.
func (e *Expr) Fields() []*value.Field {
	if e == nil {
		return nil
	}
	return slices.Clone(e.fields)
}

// Objects returns the objects whose records the expression may ask Env.Rows for, or for their totals.
func (e *Expr) Objects() []*value.Object {
	if e == nil {
		return nil
	}
	return slices.Clone(e.objects)
}

// include adds what a part of the expression uses.
func (u *usage) include(part *usage) {
	u.inherit(part)
	u.slots = union(u.slots, part.slots...)
	u.reads = unionPaths(u.reads, part.reads...)
	u.results = unionPaths(u.results, part.results...)
}

// inherit adds the parts of other that do not depend on which record it is evaluated on.
func (u *usage) inherit(other *usage) {
	u.clock = u.clock || other.clock
	u.calendars = u.calendars || other.calendars
	u.secrets = union(u.secrets, other.secrets...)
	u.examines = u.examines || other.examines
	u.fields = union(u.fields, other.fields...)
	u.objects = union(u.objects, other.objects...)
}

func union[T comparable](set []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(set, item) {
			set = append(set, item)
		}
	}
	return set
}

func unionPaths(set []slotPath, more ...slotPath) []slotPath {
	for _, p := range more {
		if !slices.ContainsFunc(set, func(q slotPath) bool { return p.slot == q.slot && slices.Equal(p.path, q.path) }) {
			set = append(set, p)
		}
	}
	return set
}

// These bound the number of paths, which can double at each step of (x.a ?? x.b).
const (
	maxReads   = 1000
	maxOrigins = 100
)

// A usageAnalyzer works out a usage. It tracks where refs come from, so that a field
// is seen to be read however its record got there: through let, ?? or a list.
type usageAnalyzer struct {
	usage
	origins map[*node][]slotPath
	tooMany bool
}

// analyzeUsage works out what the expression at root may touch.
func analyzeUsage(root *node) (usage, error) {
	s := usageAnalyzer{origins: map[*node][]slotPath{}}
	s.results = s.visit(root)
	if s.tooMany {
		return usage{}, errors.New("the expression reads too many fields")
	}
	return s.usage, nil
}

// visit notes what n uses, and returns where the refs in its value may come from.
func (s *usageAnalyzer) visit(n *node) []slotPath {
	from, seen := s.origins[n]
	if seen || s.tooMany {
		return from
	}
	for _, arg := range slices.Concat(n.binders, n.args) {
		from = unionPaths(from, s.visit(arg)...)
	}
	switch n.form {
	case slotForm:
		s.slots = union(s.slots, n.slot)
		from = []slotPath{{slot: n.slot, object: n.typ.Object}}
	case clockForm:
		s.clock = true
	case calendarForm:
		s.calendars = true
	case secretForm:
		s.secrets = union(s.secrets, n.secretName())
	case fieldForm, idForm, formulaForm:
		from = s.field(n, from)
	default:
	}
	if !mayHold(n.typ, value.Ref) {
		from = nil
	}
	s.origins[n] = from
	s.tooMany = s.tooMany || len(from) > maxOrigins || len(s.reads) > maxReads
	return from
}

// field notes that n reads a field of the records at from, and returns where the refs in its
// value may come from.
func (s *usageAnalyzer) field(n *node, from []slotPath) (results []slotPath) {
	ref := n.args[0]
	s.fields = union(s.fields, n.field)
	if r := n.field.Rollup; r != nil {
		s.fields = union(s.fields, r.Inputs...)
		s.objects = union(s.objects, r.Child)
	}
	// Record, Prior and Row hold their rows already. Any other ref is looked up in Env.Rows.
	hasRow := ref.form == slotForm && ref.slot <= Row
	if !hasRow && n.form != idForm {
		s.objects = union(s.objects, ref.typ.Object)
	}
	own := []slotPath{{path: Path{n.field}, object: n.typ.Object}}
	inner := &usage{reads: own, results: own}
	if n.form == formulaForm {
		inner = &n.formula.usage
		s.inherit(inner)
	}
	for _, base := range from {
		// The id behind a ref is in the ref, which has been noted.
		idOfRef := n.form == idForm && base.path != nil
		if base.object != ref.typ.Object || idOfRef || len(s.reads) > maxReads {
			continue
		}
		s.reads = unionPaths(s.reads, base.extend(inner.reads)...)
		results = unionPaths(results, base.extend(inner.results)...)
	}
	return results
}

// extend returns each of paths, re-rooted at the record that p points to.
func (p slotPath) extend(paths []slotPath) []slotPath {
	extended := make([]slotPath, len(paths))
	for i, q := range paths {
		extended[i] = slotPath{slot: p.slot, path: slices.Concat(p.path, q.path), object: q.object}
	}
	return extended
}
