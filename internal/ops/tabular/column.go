package tabular

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A convention is something that files write in one of two ways: the order of day and month, the
// decimal mark, or what joins a list. Each way is a choice.
type convention struct {
	option
	// names are the flag's values, and traits say what each means.
	names, traits [2]string
}

var (
	dateOrder     = &convention{"date_order", [2]string{"dmy", "mdy"}, [2]string{"the day first", "the month first"}}
	decimalMark   = &convention{"decimal", [2]string{"point", "comma"}, [2]string{"a decimal point", "a decimal comma"}}
	listSeparator = &convention{"list_separator", [2]string{"semicolon", "comma"}, [2]string{"semicolons between items", "commas between items"}}
)

// The choices of a convention, as indexes into its names and into readings.
const (
	unsettled = -1

	dayFirst, monthFirst = 0, 1
	point, comma         = 0, 1
	semicolon            = 0
)

// readings are a value's clean form under each choice of a convention, or "" where it has none.
type readings [2]string

// An occurrence is a value's text and line in the file, kept for error messages.
type occurrence struct {
	text string
	line int
}

// A column is the values of one field, and what they have shown of how they are written.
type column struct {
	file  *columns
	field *value.Field
	// convention is nil for a type that has none.
	convention *convention
	choice     int
	// proof is the value that settled the choice, unless an option did.
	proof occurrence
	// presumed is set while the choice is inferred from the rest of the file. proof is then the value
	// that needed the choice.
	presumed bool
	// currency is the symbol of the first number that had one.
	currency occurrence
	// epoch is the first Unix time, with its unit as the text.
	epoch occurrence
	// zone is that of the times which name none, or nil for the project's.
	zone *time.Location
	// zoneErr is set instead if the heading speaks of a zone, and does not say which.
	zoneErr error
	// isKey is set if the values tell records or things apart, so that every digit counts.
	isKey bool
	// repeated is set for a list that has a column for each item.
	repeated bool
}

func newColumn(file *columns, f *value.Field) *column {
	c := &column{file: file, field: f, choice: unsettled, zone: file.zone}
	c.isKey = f.Type.Kind == value.Ref || labelName.MatchString(f.Name)
	switch kind := f.Type.Kind; {
	case kind.Number():
		c.convention, c.choice = decimalMark, slices.Index(decimalMark.names[:], file.options.Decimal)
	case kind == value.Date, kind == value.Datetime:
		c.convention, c.choice = dateOrder, slices.Index(dateOrder.names[:], file.options.DateOrder)
	case kind == value.List:
		c.convention, c.choice = listSeparator, slices.Index(listSeparator.names[:], file.options.ListSeparator)
	}
	return c
}

// normalize returns a value in its clean form. If that depends on a choice that is
// not settled yet, it returns both readings instead.
func (c *column) normalize(v value.Value, line int) (value.Value, *readings, error) {
	kind := c.field.Type.Kind
	// A formula's values are never stored, so they cannot be wrong.
	if v.Kind() != value.Text || c.field.Formula {
		return v, nil, nil
	}
	s := occurrence{strings.TrimSpace(v.Text()), line}
	if c.isKey && isScientific(s.text) {
		return v, nil, c.refuse(s, "%w", errLostDigits)
	}
	if c.convention == nil && kind != value.Boolean {
		return v, nil, nil
	}
	if meansNull(s.text) || c.convention == dateOrder && isZeroDate(s.text) {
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
	case c.choice == unsettled, c.presumed:
		return v, new(r), nil
	default:
		return value.NewText(r[c.choice]), nil, nil
	}
}

// read returns the readings of a date, a number or a list.
func (c *column) read(s occurrence) (readings, error) {
	if c.convention == listSeparator {
		return readList(s.text, c.file.options.ListSeparator != ""), nil
	}
	// East Asian keyboards type digits at full width.
	if strings.ContainsFunc(s.text, func(r rune) bool { return '０' <= r && r <= '９' }) {
		s.text = width.Fold.String(s.text)
	}
	if c.convention == dateOrder {
		r, err := c.readMoment(s)
		if err != nil {
			return r, c.refuse(s, "%w", err)
		}
		return r, nil
	}
	r, currency := readNumber(s.text)
	switch {
	case currency == "":
	case c.currency.text == "":
		c.currency = occurrence{currency, s.line}
	case c.currency.text != currency:
		return r, c.refuse(s, "is in another currency than the %s on line %d, and the field keeps only the number", c.currency.text, c.currency.line)
	}
	return r, nil
}

// readMoment returns the readings of a date or a datetime, as instants if their zone is known.
func (c *column) readMoment(s occurrence) (readings, error) {
	kind := c.field.Type.Kind
	localZone := cmp.Or(c.zone, c.file.options.ProjectZone, time.UTC)
	if instant, unit, ok := readEpoch(s.text); ok {
		c.epoch = cmp.Or(c.epoch, occurrence{unit, s.line})
		if c.epoch.text != unit {
			return readings{}, fmt.Errorf("would be Unix %s, but line %d has Unix %s; write the whole column one way", unit, c.epoch.line, c.epoch.text)
		}
		clean, err := cleanInstant(instant, kind, localZone)
		return readings{clean, clean}, err
	}
	r, suffix, err := readDate(s.text, kind, c.file.options.DateOrder != "")
	switch {
	case err != nil || kind == value.Date || r == readings{}:
		return r, err
	case suffix == "" && c.zoneErr != nil && !hasOffset(cmp.Or(r[0], r[1])):
		return r, c.zoneErr
	case suffix == "" && c.zone == nil:
		return r, nil
	}
	for choice, wall := range r {
		if wall == "" {
			continue
		}
		zone := c.zone
		if suffix != "" {
			if zone, err = zoneOfTime(suffix, wall, localZone); err != nil {
				return r, err
			}
		}
		if v, err := value.Parse(wall, c.field.Type, zone); err == nil {
			r[choice] = v.Datetime().Format(time.RFC3339Nano)
		}
	}
	return r, nil
}

// learn settles the column's choice from a value that has only one reading. It returns an error if
// that contradicts an earlier value or an option.
func (c *column) learn(choice int, s occurrence) error {
	switch v := c.convention; {
	case c.choice == unsettled, c.choice == choice && c.presumed:
		c.choice = choice
		c.proof = s
		c.presumed = false
	case c.choice == choice:
		return nil
	case c.presumed:
		return c.ambiguous(c.proof)
	case c.proof == occurrence{}:
		return c.refuse(s, "%w", v.errorf("does not have %s, as %s %s says it should", v.traits[c.choice], v.flag(), v.names[c.choice]))
	default:
		return c.refuse(s, "has %s, but %s on line %d has %s; write the whole column one way",
			v.traits[choice], show(c.proof.text), c.proof.line, v.traits[c.choice])
	}
	if c.convention == decimalMark {
		c.file.marks[choice] = true
		for _, f := range c.file.object.Fields {
			if other := c.file.byField[f]; other != nil && other.presumed && other.choice != choice {
				return other.ambiguous(other.proof)
			}
		}
	}
	return nil
}

// presume settles a column whose own values have not, where its type and the rest
// of the file agree: a decimal is in the clean form and nothing suggests commas,
// or an integer has thousands separators of the kind that other columns have proved.
func (c *column) presume(s occurrence) error {
	dotted := strings.Contains(s.text, ".")
	marks := c.file.marks
	switch kind := c.field.Type.Kind; {
	case kind == value.Decimal && dotted && !marks[comma] && (marks[point] || !c.file.semicolons):
		c.choice = point
	case kind == value.Integer && !dotted && marks == [2]bool{point: true}:
		c.choice = point
	case kind == value.Integer && dotted && marks == [2]bool{comma: true}:
		c.choice = comma
	default:
		return c.ambiguous(s)
	}
	c.proof = s
	c.presumed = true
	return nil
}

// ambiguous returns the error for a value with two readings, which names the flag that chooses
// one.
func (c *column) ambiguous(s occurrence) error {
	r, _ := c.read(s) // It has been read before.
	v := c.convention
	err := v.errorf("is ambiguous: give %s %s if it is %s, or %s %s if it is %s", v.flag(), v.names[0], r[0], v.flag(), v.names[1], r[1])
	err.Readings = []Reading{{v.names[0], r[0]}, {v.names[1], r[1]}}
	return c.refuse(s, "%w", err)
}

func (c *column) refuse(s occurrence, format string, args ...any) error {
	return refuse(s.line, "%w", &value.FieldError{Field: c.field.Name, Err: fmt.Errorf("%s %w", show(s.text), fmt.Errorf(format, args...))})
}
