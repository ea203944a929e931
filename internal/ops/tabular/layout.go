package tabular

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A layout is the fields that some rows give, in their order.
type layout struct {
	names   []string
	columns []*column
	// slots has the index in those of each heading.
	slots []int
}

// layout maps headings to fields, and refuses unknown and repeated ones. With listsRepeat, a list
// may have a column for each of its items.
func (c *columns) layout(headings []string, line int, listsRepeat bool) (l layout, _ error) {
	var unknown []string
	firstHeading := map[*value.Field]string{}
	for _, heading := range headings {
		f, err := c.fieldOrNew(heading, line)
		if err != nil {
			return l, err
		}
		if f == nil {
			unknown = append(unknown, heading)
			continue
		}
		if first, repeated := firstHeading[f]; repeated {
			if c.addField != nil && first == heading && f.Name != value.IDField && !f.Stamp {
				f.Type = value.TypeOf(value.List)
			}
			if !listsRepeat || f.Type.Kind != value.List {
				return l, refuse(line, "the column %s is repeated, as %s and %s (--rename sends one to another field)", f.Name, show(first), show(heading))
			}
			c.byField[f].repeated = true
			l.slots = append(l.slots, slices.Index(l.names, f.Name))
			continue
		}
		firstHeading[f] = heading
		if c.byField[f] == nil {
			c.byField[f] = newColumn(c, f)
		}
		c.byField[f].takeZoneOf(heading)
		l.slots = append(l.slots, len(l.names))
		l.names = append(l.names, f.Name)
		l.columns = append(l.columns, c.byField[f])
	}
	if unknown != nil {
		return l, refuse(line, "%w", c.unknownColumns(unknown))
	}
	return l, nil
}

// fieldOrNew returns the field for a heading, or nil if there is none and none can be added.
func (c *columns) fieldOrNew(heading string, line int) (*value.Field, error) {
	f := c.field(heading)
	switch name := c.renamed(heading); {
	case f != nil:
		return f, nil
	case c.addField != nil:
		return c.addField(heading, line)
	case name != "":
		return nil, refuse(line, "--rename sends %s to %s, and %s has no such field%s", show(heading), show(name), c.object.Name, value.Suggest(name, c.object.FieldNames()))
	default:
		return nil, nil
	}
}

// maxUnknownColumns bounds a message. A file with more has no header, or is meant for another object.
const maxUnknownColumns = 200

// unknownColumns returns the error that names all the headings for which there is no field.
func (c *columns) unknownColumns(headings []string) *OptionError {
	const remedy = "(--ignore leaves a column out, and --rename sends it to a field)"
	var (
		named    []string
		readings []Reading
	)
	for _, heading := range headings[:min(len(headings), maxUnknownColumns)] {
		setting := Reading{Setting: strings.ReplaceAll(heading, ",", "")}
		if slices.Contains(readings, setting) {
			continue
		}
		readings = append(readings, setting)
		name := show(heading)
		if suggestion := value.Suggest(heading, c.object.FieldNames()); strings.HasSuffix(suggestion, "?") {
			name += " (" + strings.TrimPrefix(suggestion, "; ") + ")"
		}
		named = append(named, name)
	}
	if len(headings) > maxUnknownColumns {
		named = append(named, "and more")
	}
	err := ignoreOption.errorf("unknown columns %s: %s has no such fields %s", strings.Join(named, ", "), c.object.Name, remedy)
	if len(named) == 1 {
		err = ignoreOption.errorf("unknown column %s: %s has no such field%s %s", show(headings[0]), c.object.Name, value.Suggest(headings[0], c.object.FieldNames()), remedy)
	}
	err.Readings = readings
	return err
}
