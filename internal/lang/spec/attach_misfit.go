package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Misfit is something that a definition asks of an attached table, and that the table cannot do.
// It does not keep the definition from loading, since a table can change under what is deployed.
type Misfit struct {
	Problem
	// UnlessFilled is set if all is well where a trigger of this table fills in a column.
	UnlessFilled *value.Table
}

func (c *checker) misfit(at Pos, unlessFilled *value.Table, format string, args ...any) {
	m := Misfit{Problem{at, fmt.Sprintf(format, args...)}, unlessFilled}
	if !slices.Contains(c.misfits, m) {
		c.misfits = append(c.misfits, m)
	}
}

// checkRequiredColumns notes the columns that a new record leaves out, and its table needs.
func (s *scope) checkRequiredColumns(o *value.Object, at Pos, assignments []Assignment) {
	if o.Table == nil {
		return
	}
	assigned := func(f *value.Field) bool {
		return slices.ContainsFunc(assignments, func(a Assignment) bool { return a.Field == f })
	}
	var missing []string
	for _, column := range o.Table.Columns {
		f := o.FieldOf(column)
		switch {
		case !column.MustBeGiven():
		case slices.Contains(o.ID().Key, column) && (assigned(o.ID()) || o.TakesMadeUpID()):
		case f != nil && (f.Required || assigned(f) || !f.Default.IsNull() || o.StartsAsNow(f)):
		default:
			missing = append(missing, column.Name)
		}
	}
	if missing != nil {
		s.misfit(at, o.Table, "the table %s requires %s, which a new %s must be given", o.Table.TableName(), strings.Join(missing, ", "), o.Name)
	}
}

// Differences lists the ways in which an object's declared fields, which are all that its tests
// go by, differ from what a table enforces. The table must have its Rules.
func Differences(o *value.Object, t *value.Table) (differences []string) {
	for _, f := range o.Fields {
		if f.Column == nil || !f.Declared || f.Lost() != "" || slices.Contains(t.Key, f.Column.Name) {
			continue
		}
		if column := t.Column(f.Column.Name); column != nil && !column.Generated {
			for _, difference := range fieldDifferences(o, f, column) {
				differences = append(differences, f.Name+" "+difference)
			}
		}
	}
	return differences
}

func fieldDifferences(o *value.Object, f *value.Field, c *value.Column) (differences []string) {
	if c.MustBeGiven() && !f.Required && f.Default.IsNull() && !o.StartsAsNow(f) {
		differences = append(differences, "is required")
	}
	if preset := defaultOf(f, c); !preset.IsNull() && !value.Equal(preset, f.Default) {
		differences = append(differences, "has the default "+value.Describe(preset))
	}
	if labels := labelsOf(c); labels != nil && f.Type.Kind == value.Text && !f.Encoding.IsSet() {
		declared := make([]string, len(f.OneOf))
		for i, v := range f.OneOf {
			declared[i] = v.Text()
		}
		if !slices.Equal(slices.Sorted(slices.Values(declared)), slices.Sorted(slices.Values(labels))) {
			differences = append(differences, "is one of "+renderTexts(labels))
		}
	}
	return differences
}

// labelsOf returns the only texts that a column takes, or nil.
func labelsOf(c *value.Column) []string {
	if c.Labels != nil || c.Rules == nil {
		return c.Labels
	}
	return c.Rules.Allowed
}

// defaultOf returns a column's default as a value of its field, if that is a plain constant.
func defaultOf(f *value.Field, c *value.Column) value.Value {
	if c.Rules == nil || c.Rules.Constant.IsNull() {
		return value.Value{}
	}
	text := c.Rules.Constant.Text()
	switch kind := f.Type.Kind; {
	case f.Encoding.Labels != nil:
		if number := value.ReadStored(text, value.TypeOf(value.Integer)); !number.IsNull() {
			text = f.Encoding.LabelOf(number.Integer())
		}
	case kind == value.Ref || kind == value.Datetime || c.Form == value.OtherForm || strings.Contains(text, "${"):
		return value.Value{}
	case kind == value.Boolean:
		return value.NewBoolean(slices.Contains([]string{"1", "t", "true"}, strings.ToLower(text)))
	case kind == value.List && (text == "{}" || text == "[]"):
		return value.NewList(nil)
	case kind == value.List:
		return value.Value{}
	}
	return value.ReadStored(text, f.Type)
}
