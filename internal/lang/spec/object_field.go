package spec

import (
	"regexp"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// field returns nil if the field's name or type cannot be used. implied is the type
// of its column, if it has one.
func (c *checker) field(o *value.Object, e entry, implied *value.Type) *value.Field {
	f := &value.Field{Name: e.key.text, Declared: true}
	switch {
	case slices.Contains(givenFields, f.Name) && o.Table == nil:
		c.problem(e.key.pos, "every object has %s already; it cannot be declared", f.Name)
		return nil
	case slices.Contains(systemColumns, f.Name):
		c.problem(e.key.pos, "PostgreSQL reserves the name %s; choose another", f.Name)
	case !identifierPattern.MatchString(f.Name):
		c.problem(e.key.pos, identifierRule, "a field")
	}
	m := mapping{"type": e.value}
	if e.value.is(mapNode) {
		m = c.mapping(e.value, fieldForm)
	}
	var typed bool
	f.Type, typed = c.fieldType(m["type"])
	if key, kind := c.encoding(f, m); key != "" {
		implied = new(value.TypeOf(kind))
		if typed && f.Type.Kind != kind {
			c.problem(m["type"].pos, "a field with %s is %s, whatever its column holds", key, kind)
			return nil
		}
	}
	if m["type"] == nil && implied != nil {
		f.Type = *implied
		typed = true
	}
	f.Personal = c.boolean(m["personal"], false)
	computedBy := computedKey(e.value)
	for _, key := range [...]string{"by", "where"} {
		if m.has(key) && (computedBy == "" || computedBy == "formula") {
			c.problem(m[key].pos, "%s is only for a rollup: a field with count, sum, min or max", key)
		}
	}
	switch {
	case computedBy != "":
		c.computedField(f, &formulaField{object: o, key: computedBy, source: e.value.get(computedBy), keys: m, typed: typed})
	case m["type"] == nil && implied == nil:
		c.problem(e.value.pos, "a field needs a type or a formula")
		return nil
	case !typed:
		return nil
	default:
		if f.Type.Kind == value.Datetime && isNow(m["default"]) {
			f.DefaultNow = true
			delete(m, "default")
		}
		c.fieldRules(f, m)
	}
	return f
}

// computedField leaves a formula or a rollup to be compiled once every object has its fields.
func (c *checker) computedField(f *value.Field, p *formulaField) {
	f.Formula = true
	c.pending[f] = p
	what := "a rollup"
	if p.key == "formula" {
		what = "a formula field"
	}
	for _, key := range [...]string{"required", "unique", "default", "one_of", "index", "values", "unit", "zone"} {
		if p.keys.has(key) {
			c.problem(p.keys[key].pos, "%s is not stored, so it cannot have %s", what, key)
		}
	}
	for _, key := range computedKeys {
		if key != p.key && p.keys.has(key) {
			c.problem(p.keys[key].pos, "a field cannot have both %s and %s", p.key, key)
		}
	}
}

var refPattern = regexp.MustCompile(`^ref\(\s*(\S+?)\s*\)$`)

func (c *checker) fieldType(n *node) (value.Type, bool) {
	if !c.expect(n, scalarNode, "a type, such as text") {
		return value.Type{}, false
	}
	if at := refPattern.FindStringSubmatchIndex(n.text); at != nil {
		o := c.table(n.part(at[2], at[3]), "a ref cannot point to it")
		return value.RefType(o), o != nil
	}
	var names []string
	for _, kind := range fieldKinds {
		if n.text == kind.String() {
			return value.TypeOf(kind), true
		}
		names = append(names, kind.String())
	}
	hint := "; the types are " + strings.Join(names, ", ") + " and ref(OBJECT)"
	if value.Nearest(n.text, names) != "" && !strings.HasPrefix(n.text, "ref") {
		hint = value.Suggest(n.text, names)
	}
	c.problem(n.pos, "unknown type %q%s", n.text, hint)
	return value.Type{}, false
}

func (c *checker) fieldRules(f *value.Field, m mapping) {
	f.Required = c.boolean(m["required"], false)
	f.Unique = c.boolean(m["unique"], false)
	f.Indexed = c.boolean(m["index"], false)
	for key, set := range map[string]bool{"unique": f.Unique, "index": f.Indexed, "one_of": m.has("one_of")} {
		if set && !f.Type.Kind.Ordered() {
			c.problem(m[key].pos, "a %s field cannot have %s", f.Type, key)
			delete(m, key)
		}
	}
	s := c.newScope(c.project.Settings.Zone)
	for _, label := range f.Encoding.Labels {
		f.OneOf = append(f.OneOf, value.NewText(label.Name))
	}
	var allowed []value.Value
	for _, n := range c.list(m["one_of"], "values") {
		if n.is(nullNode) {
			c.problem(n.pos, "one_of lists values; a field may be null unless it is required")
		} else if v, ok := s.constant(n, s.fieldValue(n, f)); ok {
			allowed = append(allowed, v)
		}
	}
	if n := m["one_of"]; n.is(listNode) && len(n.items) == 0 {
		c.problem(n.pos, "one_of needs at least one value")
	}
	if allowed != nil {
		f.OneOf = allowed
	}
	if n := m["default"]; n != nil {
		f.Default, _ = s.constant(n, s.fieldValue(n, f))
	}
}

// A formulaField is a formula field or a rollup on its way to being compiled.
type formulaField struct {
	object *value.Object
	// key is the one of computedKeys that it has, and source is what stands under that.
	key    string
	source *node
	keys   mapping
	// typed is set if the field declares its type.
	typed     bool
	compiling bool
}

// formula returns the expression of a formula field, or nil. It is compiled when
// it is first asked for, which puts the fields in order and shows up any cycle.
func (c *checker) formula(f *value.Field) *formula.Expr {
	p := c.pending[f]
	switch {
	case p == nil:
		return c.project.Formulas[f]
	case p.compiling:
		c.problem(p.source.pos, "the formula of %s.%s depends on itself", p.object.Name, f.Name)
		c.brokenFields[f.Name] = true
		return nil
	}
	p.compiling = true
	x := c.compileField(f, p)
	delete(c.pending, f)
	if x == nil {
		c.brokenObjects[p.object] = true
		c.brokenFields[f.Name] = true
		return nil
	}
	f.Type = x.Type()
	c.project.Formulas[f] = x
	return x
}

func (c *checker) compileField(f *value.Field, p *formulaField) *formula.Expr {
	if p.key != "formula" {
		return c.rollup(f, p)
	}
	s := c.newScope(c.project.Settings.Zone)
	s.bindRecord("record", formula.Record, p.object)
	x := s.expression(p.source, formula.Compile)
	if p.typed {
		x = s.convert(p.source, x, f.Type)
	}
	return x
}
