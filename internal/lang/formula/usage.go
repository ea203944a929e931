package formula

import (
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A usage is what an expression may touch. Each list is in order of first use.
type usage struct {
	slots   []Slot
	clock   bool
	secrets bool
	reads   []place
	fields  []*value.Field
	objects []*value.Object
	// results has where the refs in the expression's value may come from.
	results []place
}

// A place is a stored field reached from the record in a slot, or with no path,
// that record.
type place struct {
	slot Slot
	path Path
	// object is what the place points to, if it is a ref.
	object *value.Object
}

// Uses reports whether the expression names the value in slot s.
func (e *Expr) Uses(s Slot) bool { return e != nil && slices.Contains(e.slots, s) }

// UsesClock reports whether the expression, or a formula field that it reads,
// calls now() or today().
func (e *Expr) UsesClock() bool { return e != nil && e.clock }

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

// Fields returns every field that the expression names, itself or through formulas.
func (e *Expr) Fields() []*value.Field {
	if e == nil {
		return nil
	}
	return slices.Clone(e.fields)
}

// Objects returns the objects whose records the expression may ask Env.Rows for.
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
	u.reads = unionPlaces(u.reads, part.reads...)
	u.results = unionPlaces(u.results, part.results...)
}

// inherit adds what holds of other whichever record it is evaluated on.
func (u *usage) inherit(other *usage) {
	u.clock = u.clock || other.clock
	u.secrets = u.secrets || other.secrets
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

func unionPlaces(set []place, more ...place) []place {
	for _, p := range more {
		if !slices.ContainsFunc(set, func(q place) bool { return p.slot == q.slot && slices.Equal(p.path, q.path) }) {
			set = append(set, p)
		}
	}
	return set
}

// These stop the places from doubling at each step of (x.a ?? x.b).
const (
	maxReads   = 1000
	maxOrigins = 100
)

// A surveyor works out a usage. It tracks where refs come from, so that a field
// is seen to be read however its record got there: through let, ?? or a list.
type surveyor struct {
	usage
	origins map[*node][]place
	tooMany bool
}

func survey(root *node) (usage, error) {
	s := surveyor{origins: map[*node][]place{}}
	s.results = s.visit(root)
	if s.tooMany {
		return usage{}, errors.New("the expression reads too many fields")
	}
	return s.usage, nil
}

// visit notes what n uses, and returns where the refs in its value may come from.
func (s *surveyor) visit(n *node) []place {
	from, seen := s.origins[n]
	if seen || s.tooMany {
		return from
	}
	for _, arg := range slices.Concat(n.binders, n.args) {
		from = unionPlaces(from, s.visit(arg)...)
	}
	switch n.form {
	case slotForm:
		s.slots = union(s.slots, n.slot)
		from = []place{{slot: n.slot, object: n.typ.Object}}
	case clockForm:
		s.clock = true
	case secretForm:
		s.secrets = true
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

// field notes the reading of a field from records that come from the given places.
func (s *surveyor) field(n *node, from []place) (results []place) {
	ref := n.args[0]
	s.fields = union(s.fields, n.field)
	if carried := ref.form == slotForm && ref.slot <= Row; !carried && n.form != idForm {
		s.objects = union(s.objects, ref.typ.Object)
	}
	own := []place{{path: Path{n.field}, object: n.typ.Object}}
	inner := &usage{reads: own, results: own}
	if n.form == formulaForm {
		inner = &n.formula.usage
		s.inherit(inner)
	}
	for _, base := range from {
		// The id behind a ref is in the ref, which has been noted.
		if base.object != ref.typ.Object || n.form == idForm && base.path != nil || len(s.reads) > maxReads {
			continue
		}
		s.reads = unionPlaces(s.reads, base.extend(inner.reads)...)
		results = unionPlaces(results, base.extend(inner.results)...)
	}
	return results
}

// extend returns places as they are reached by starting from the record at p.
func (p place) extend(places []place) []place {
	extended := make([]place, len(places))
	for i, q := range places {
		extended[i] = place{p.slot, slices.Concat(p.path, q.path), q.object}
	}
	return extended
}
