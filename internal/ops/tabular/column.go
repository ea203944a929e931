package tabular

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A convention is a matter on which files go one of two ways.
type convention struct {
	option
	// names are the flag's values, and traits say what each means.
	names, traits [2]string
}

var (
	dateOrder   = &convention{"date_order", [2]string{"dmy", "mdy"}, [2]string{"the day first", "the month first"}}
	decimalMark = &convention{"decimal", [2]string{"point", "comma"}, [2]string{"a decimal point", "a decimal comma"}}
)

// The ways of a convention, as indexes.
const (
	unsettled = -1

	dayFirst, monthFirst = 0, 1
	point, comma         = 0, 1
)

// readings are a value's clean form under each way of a convention, or "" where it has none.
type readings [2]string

// A sighting is a value as it stands in the file.
type sighting struct {
	text string
	line int
}

// A column is the values of one field, and what they have shown of how they are written.
type column struct {
	file  *columns
	field *value.Field
	// convention is nil for a type that has none.
	convention *convention
	way        int
	// proof is the value that settled the way, unless an option did.
	proof sighting
	// presumed is set while the way rests on the rest of the file, and proof is the value that needed it.
	presumed bool
	// currency is the symbol of the first number that had one.
	currency sighting
}

func newColumn(file *columns, f *value.Field) *column {
	c := &column{file: file, field: f, way: unsettled}
	switch kind := f.Type.Kind; {
	case kind.Number():
		c.convention, c.way = decimalMark, slices.Index(decimalMark.names[:], file.options.Decimal)
	case kind == value.Date, kind == value.Datetime:
		c.convention, c.way = dateOrder, slices.Index(dateOrder.names[:], file.options.DateOrder)
	}
	return c
}

// respell returns a value in its clean form. If that depends on a way that is
// not settled yet, it returns both readings instead.
func (c *column) respell(v value.Value, line int) (value.Value, *readings, error) {
	kind := c.field.Type.Kind
	// A formula's values are never stored, so they cannot be wrong.
	if v.Kind() != value.Text || c.field.Formula || c.convention == nil && kind != value.Boolean {
		return v, nil, nil
	}
	s := sighting{strings.TrimSpace(v.Text()), line}
	if meansNull(s.text) {
		return value.Value{}, nil, nil
	}
	if kind == value.Boolean {
		return value.NewText(readBoolean(s.text)), nil, nil
	}
	r, err := c.read(s)
	switch {
	case err != nil:
		return v, nil, err
	case r == readings{}:
		return value.NewText(s.text), nil, nil
	case r[0] == r[1]:
		return value.NewText(r[0]), nil, nil
	case r[0] == "":
		return value.NewText(r[1]), nil, c.learn(1, s)
	case r[1] == "":
		return value.NewText(r[0]), nil, c.learn(0, s)
	case c.way == unsettled, c.presumed:
		return v, new(r), nil
	default:
		return value.NewText(r[c.way]), nil, nil
	}
}

func (c *column) read(s sighting) (readings, error) {
	// East Asian keyboards type digits at full width.
	if strings.ContainsFunc(s.text, func(r rune) bool { return '０' <= r && r <= '９' }) {
		s.text = width.Fold.String(s.text)
	}
	if c.convention == dateOrder {
		r, err := readDate(s.text, c.field.Type.Kind, c.file.options.DateOrder != "")
		if err != nil {
			return r, c.refuse(s, "%w", err)
		}
		return r, nil
	}
	r, currency := readNumber(s.text)
	switch {
	case currency == "":
	case c.currency.text == "":
		c.currency = sighting{currency, s.line}
	case c.currency.text != currency:
		return r, c.refuse(s, "is in another currency than the %s on line %d, and the field keeps only the number", c.currency.text, c.currency.line)
	}
	return r, nil
}

// learn notes a value that can be read in only one way.
func (c *column) learn(way int, s sighting) error {
	switch v := c.convention; {
	case c.way == unsettled, c.way == way && c.presumed:
		c.way, c.proof, c.presumed = way, s, false
	case c.way == way:
		return nil
	case c.presumed:
		return c.ambiguous(c.proof)
	case c.proof == sighting{}:
		return c.refuse(s, "%w", v.errorf("does not have %s, as %s %s says it should", v.traits[c.way], v.flag(), v.names[c.way]))
	default:
		return c.refuse(s, "has %s, but %s on line %d has %s; write the whole column one way",
			v.traits[way], show(c.proof.text), c.proof.line, v.traits[c.way])
	}
	if c.convention == decimalMark {
		c.file.marks[way] = true
		for _, f := range c.file.object.Fields {
			if other := c.file.byField[f]; other != nil && other.presumed && other.way != way {
				return other.ambiguous(other.proof)
			}
		}
	}
	return nil
}

// presume settles a column whose own values have not, where its type and the rest
// of the file agree: a decimal is in the clean form and nothing suggests commas,
// or an integer has thousands in the way that other columns have proved.
func (c *column) presume(s sighting) error {
	dotted, marks := strings.Contains(s.text, "."), c.file.marks
	switch kind := c.field.Type.Kind; {
	case kind == value.Decimal && dotted && !marks[comma] && (marks[point] || !c.file.semicolons):
		c.way = point
	case kind == value.Integer && !dotted && marks == [2]bool{point: true}:
		c.way = point
	case kind == value.Integer && dotted && marks == [2]bool{comma: true}:
		c.way = comma
	default:
		return c.ambiguous(s)
	}
	c.proof, c.presumed = s, true
	return nil
}

func (c *column) ambiguous(s sighting) error {
	r, _ := c.read(s) // It has been read before.
	v := c.convention
	err := v.errorf("is ambiguous: give %s %s if it is %s, or %s %s if it is %s", v.flag(), v.names[0], r[0], v.flag(), v.names[1], r[1])
	err.Readings = []Reading{{v.names[0], r[0]}, {v.names[1], r[1]}}
	return c.refuse(s, "%w", err)
}

func (c *column) refuse(s sighting, format string, args ...any) error {
	return refuse(s.line, "%w", &value.FieldError{Field: c.field.Name, Err: fmt.Errorf("%s %w", show(s.text), fmt.Errorf(format, args...))})
}
