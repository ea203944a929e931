package records

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A parser converts and checks the values of inputs. It does no I/O.
type parser struct {
	object *value.Object
	zone   *time.Location
	// blankIsDefault gives a new record the field's default in place of a null, as suits an empty
	// cell.
	blankIsDefault bool
}

// A parsedInput is an input with its fields looked up and its values converted to their types.
type parsedInput struct {
	place  int
	names  []string
	id     string
	fields []*value.Field
	values []value.Value
	// err is why the input is refused, if it is.
	err error
}

func (p parser) parse(inputs []Input) []parsedInput {
	var (
		names  []string
		fields []*value.Field
		err    error
	)
	all := make([]parsedInput, len(inputs))
	for i, in := range inputs {
		if !slices.Equal(names, in.Names) {
			names = in.Names
			fields, err = p.lookUp(names)
		}
		all[i] = parsedInput{place: in.Place, names: names, fields: fields, err: err}
		if err == nil {
			all[i].err = p.convert(&all[i], in.Values)
		}
	}
	return all
}

func (p parser) lookUp(names []string) (fields []*value.Field, err error) {
	fields = make([]*value.Field, len(names))
	for i, name := range names {
		if fields[i], err = p.object.Lookup(name); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// convert converts an input's values to the types of their fields, and finds the record's id.
func (p parser) convert(a *parsedInput, values []value.Value) (err error) {
	a.values = slices.Clone(values)
	// Read-only fields are ignored, so that a record that was read can be written back whole.
	*a = a.without(func(f *value.Field, v value.Value) bool {
		return f.Formula || f.Column != nil && f.Column.Generated || v.IsNull() && (f.Stamp || f.Lost() != "")
	})
	for i, f := range a.fields {
		switch {
		case f.Stamp:
			// An imported record keeps its created_at and updated_at.
			f = &value.Field{Name: f.Name, Type: f.Type, Index: f.Index}
		case a.values[i].IsNull() && p.blankIsDefault:
			continue
		}
		if a.values[i], err = f.Accept(a.values[i], p.zone); err != nil {
			return err
		}
		if f == p.object.ID() {
			a.id = a.values[i].Text()
		}
	}
	if a.id == "" && p.object.Table != nil {
		a.id = p.object.IDFrom(a.fields, a.values)
	}
	return nil
}

// without returns the input less some of its fields. Inputs share their slices, so it copies them,
// but only once a field is dropped.
func (a parsedInput) without(drop func(*value.Field, value.Value) bool) parsedInput {
	fields := a.fields
	values := a.values
	dropped := false
	for i, f := range fields {
		switch {
		case !drop(f, values[i]):
			if dropped {
				a.fields = append(a.fields, f)
				a.values = append(a.values, values[i])
			}
		case !dropped:
			a.fields = append(make([]*value.Field, 0, len(fields)), fields[:i]...)
			a.values = append(make([]value.Value, 0, len(values)), values[:i]...)
			dropped = true
		}
	}
	return a
}
