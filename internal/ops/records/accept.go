package records

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An acceptor converts and checks the values of inputs. It does no I/O.
type acceptor struct {
	object *value.Object
	zone   *time.Location
	// blankIsDefault has a new record take its default for a null, as for an empty cell.
	blankIsDefault bool
}

// accepted is what an acceptor has made of an input.
type accepted struct {
	place  int
	names  []string
	id     string
	fields []*value.Field
	values []value.Value
	// err is why the input is refused, if it is.
	err error
}

func (c acceptor) accept(inputs []Input) []accepted {
	var (
		names  []string
		fields []*value.Field
		err    error
	)
	all := make([]accepted, len(inputs))
	for i, in := range inputs {
		if !slices.Equal(names, in.Names) {
			names = in.Names
			fields, err = c.lookUp(names)
		}
		if all[i] = (accepted{place: in.Place, names: names, fields: fields, err: err}); err == nil {
			all[i].err = c.convert(&all[i], in.Values)
		}
	}
	return all
}

func (c acceptor) lookUp(names []string) (fields []*value.Field, err error) {
	fields = make([]*value.Field, len(names))
	for i, name := range names {
		if fields[i], err = c.object.Lookup(name); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

func (c acceptor) convert(a *accepted, values []value.Value) (err error) {
	a.values = slices.Clone(values)
	// What was read can be written back whole.
	*a = a.without(func(f *value.Field, v value.Value) bool {
		return f.Formula || f.Column != nil && f.Column.Generated || v.IsNull() && (f.Stamp || f.Lost() != "")
	})
	for i, f := range a.fields {
		switch {
		case f.Stamp:
			// A record that is brought in from elsewhere keeps its age.
			f = &value.Field{Name: f.Name, Type: f.Type, Index: f.Index}
		case a.values[i].IsNull() && c.blankIsDefault:
			continue
		}
		if a.values[i], err = f.Accept(a.values[i], c.zone); err != nil {
			return err
		}
		if f == c.object.ID() {
			a.id = a.values[i].Text()
		}
	}
	if a.id == "" && c.object.Table != nil {
		a.id = c.object.IDFrom(a.fields, a.values)
	}
	return nil
}

// without returns the input less some of its fields, and leaves it as it was.
func (a accepted) without(drop func(*value.Field, value.Value) bool) accepted {
	fields, values, dropped := a.fields, a.values, false
	for i, f := range fields {
		switch {
		case !drop(f, values[i]):
			if dropped {
				a.fields, a.values = append(a.fields, f), append(a.values, values[i])
			}
		case !dropped:
			a.fields = append(make([]*value.Field, 0, len(fields)), fields[:i]...)
			a.values, dropped = append(make([]value.Value, 0, len(values)), values[:i]...), true
		}
	}
	return a
}
