package spec

import (
	"math"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// CreateRecords makes Count records in one transaction.
type CreateRecords struct {
	Count int

	object, fields *node
}

// UpdateRecord writes fields of one record.
type UpdateRecord struct {
	ID string

	object, fields *node
}

// DeleteRecord removes one record.
type DeleteRecord struct {
	ID string

	object *node
}

// Expect states what an object or a view holds.
type Expect struct {
	// Count is how many rows there must be, whether or not they are listed.
	Count int

	object, where, rows *node
}

func (*CreateRecords) testAction() {}
func (*UpdateRecord) testAction()  {}
func (*DeleteRecord) testAction()  {}
func (*Expect) testAction()        {}

func (r *reader) createRecords(m mapping) TestAction {
	return &CreateRecords{Count: r.integer(m["count"], 1, maxCount, 1), object: m["create"], fields: m["fields"]}
}

func (r *reader) updateRecord(m mapping) TestAction {
	id, _ := r.text(m["id"])
	return &UpdateRecord{ID: id, object: m["update"], fields: m["fields"]}
}

func (r *reader) deleteRecord(m mapping) TestAction {
	id, _ := r.text(m["id"])
	return &DeleteRecord{ID: id, object: m["delete"]}
}

func (r *reader) expectation(m mapping) TestAction {
	switch {
	case m.has("count") && m.has("rows"):
		r.problem(m["count"].pos, "rows lists all the rows, so there is no need for count")
	case m["count"] == nil && m["rows"] == nil:
		r.problem(m["expect"].pos, "say what to expect, with count or rows")
	}
	count := r.integer(m["count"], 0, math.MaxInt32, len(r.list(m["rows"], "rows")))
	return &Expect{Count: count, object: m["expect"], where: m["where"], rows: m["rows"]}
}

// Values are the fields that a test gives for a record, or expects of one.
type Values struct {
	Object *value.Object
	// Fields are in the order in which they were written.
	Fields []Assignment
	Pos    Pos

	zone *time.Location
}

// Eval returns the value of each field for the nth record. Its error is Problems.
func (v *Values) Eval(n int, now time.Time) (map[string]value.Value, error) {
	env := &formula.Env{Vars: make([]value.Value, countSlot+1), Now: now, Zone: v.zone, Budget: formula.DefaultBudget}
	env.Vars[countSlot] = value.NewInteger(int64(n))
	values := make(map[string]value.Value, len(v.Fields))
	for _, a := range v.Fields {
		var err error
		if values[a.Field.Name], err = a.Value.Eval(env); err != nil {
			return nil, Problems{{v.Pos, a.Field.Name + ": " + err.Error()}}
		}
	}
	return values, nil
}

// countSlot holds n, the number of the record being made.
const countSlot = formula.FirstFree

// An Expectation is an Expect with its names resolved.
type Expectation struct {
	Object *value.Object
	// Where is nil if every row counts.
	Where *formula.Expr
	// Rows is nil if only their number matters.
	Rows []*Values
}

// Resolve returns the object and the fields. Its error is Problems.
func (a *CreateRecords) Resolve(p *Project) (*Values, error) { return resolve(p, a.resolve) }

// Resolve returns the object and the fields. Its error is Problems.
func (a *UpdateRecord) Resolve(p *Project) (*Values, error) { return resolve(p, a.resolve) }

// Resolve returns the object. Its error is Problems.
func (a *DeleteRecord) Resolve(p *Project) (*value.Object, error) { return resolve(p, a.resolve) }

// Resolve returns what is expected of what. Its error is Problems.
func (a *Expect) Resolve(p *Project) (*Expectation, error) { return resolve(p, a.resolve) }

func (a *CreateRecords) precheck(c *checker) { a.resolve(c.testScope()) }
func (a *UpdateRecord) precheck(c *checker)  { a.resolve(c.testScope()) }
func (a *DeleteRecord) precheck(c *checker)  { a.resolve(c.testScope()) }
func (a *Expect) precheck(c *checker)        { a.resolve(c.testScope()) }

func resolve[T any](p *Project, read func(*scope) *T) (*T, error) {
	c := newChecker(p)
	result := read(c.testScope())
	if err := c.problems.err(); err != nil {
		return nil, err
	}
	return result, nil
}

func (c *checker) testScope() *scope {
	s := c.newScope(c.project.Settings.Zone)
	s.inTest = true
	return s
}

func (a *CreateRecords) resolve(s *scope) *Values {
	o := s.table(a.object, readOnly)
	s.bind("n", countSlot, value.TypeOf(value.Integer))
	return &Values{Object: o, Fields: s.newRecord(o, a.object.pos, a.fields), Pos: a.object.pos, zone: s.defaultZone}
}

func (a *UpdateRecord) resolve(s *scope) *Values {
	o := s.table(a.object, readOnly)
	return &Values{Object: o, Fields: s.assignments(o, a.fields, false), Pos: a.object.pos, zone: s.defaultZone}
}

func (a *DeleteRecord) resolve(s *scope) *value.Object { return s.table(a.object, readOnly) }

func (a *Expect) resolve(s *scope) *Expectation {
	e := &Expectation{Object: s.source(a.object)}
	for _, n := range s.list(a.rows, "rows") {
		row := &Values{Object: e.Object, Pos: n.pos, zone: s.defaultZone}
		for _, entry := range s.entries(n, fieldsAndValues) {
			if f := s.fieldNamed(e.Object, entry.key); f != nil {
				row.Fields = append(row.Fields, Assignment{Field: f, Value: s.typed(entry.value, f.Type)})
			}
		}
		e.Rows = append(e.Rows, row)
	}
	s.bindRecord("row", formula.Row, e.Object)
	e.Where = s.condition(a.where)
	return e
}
