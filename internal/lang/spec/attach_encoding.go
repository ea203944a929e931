package spec

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// encodingKeys are the keys of a field that say how its column holds its values.
var encodingKeys = []string{"values", "unit", "zone"}

var (
	units     = map[string]time.Duration{"seconds": time.Second, "milliseconds": time.Millisecond}
	unitNames = slices.Sorted(maps.Keys(units))
)

// encoding reads a field's values, unit or zone. It returns the key that the field has,
// or "", and the kind of field that this makes it.
func (c *checker) encoding(f *value.Field, m mapping) (key string, kind value.Kind) {
	for _, other := range encodingKeys {
		if m.has(other) && key != "" {
			c.problem(m[other].pos, "a field cannot have both %s and %s", key, other)
		} else if m.has(other) {
			key = other
		}
	}
	switch key {
	case "values":
		f.Encoding.Labels = c.labels(m[key])
		return key, value.Text
	case "unit":
		f.Encoding.Unit = units[c.oneOf(m[key], "unit", unitNames)]
	case "zone":
		f.Encoding.Zone = c.zone(m[key], nil)
		// PostgreSQL takes a name such as CET for a fixed offset, which has no summer time.
		if zone := f.Encoding.Zone; zone != nil && zone.String() != "UTC" && !strings.Contains(zone.String(), "/") && !calendar.IsOffset(zone) {
			c.problem(m[key].pos, "name the zone by its area and city, such as Europe/Berlin")
		}
	}
	return key, value.Datetime
}

func (c *checker) labels(n *node) (labels []value.Label) {
	for _, e := range c.entries(n, "a mapping from labels to numbers, such as {open: 0, closed: 1}") {
		text, ok := c.text(e.value)
		number, err := strconv.ParseInt(text, 10, 64)
		_, numeric := value.Encoding{}.NumberOf(e.key.text)
		taken := slices.IndexFunc(labels, func(l value.Label) bool { return l.Number == number })
		switch {
		case !ok:
		case err != nil:
			c.problem(e.value.pos, "%q is not a whole number", text)
		case numeric:
			c.problem(e.key.pos, "a label comes before its number, as in {open: 0}, and cannot be a number itself")
		case taken >= 0:
			c.problem(e.value.pos, "%d has the label %s already", number, labels[taken].Name)
		default:
			labels = append(labels, value.Label{Name: e.key.text, Number: number})
		}
	}
	if n.is(mapNode) && len(n.entries) == 0 {
		c.problem(n.pos, "values needs at least one label")
	}
	return labels
}

// checkEncoding refuses an encoding that a field's column cannot have.
func (a attacher) checkEncoding(at Pos, f *value.Field) {
	e, c := f.Encoding, f.Column
	// SQLite keeps a number as a number in any column that is not for text.
	holdsNumbers := c.Form.Kind() == value.Integer || c.Flexible && c.Form != value.LooseForm
	switch {
	case slices.Contains(a.table.Key, c.Name):
		a.problem(at, "the column %q is part of the key, so it cannot have values, unit or zone", c.Name)
	case e.Labels != nil && !holdsNumbers:
		a.problem(at, "values is for a column of whole numbers, and %q reads as %s", c.Name, c.Form.Kind())
	case e.Unit != 0 && !holdsNumbers && c.Form.Kind() != value.Decimal:
		a.problem(at, "unit is for a column of numbers, and %q reads as %s", c.Name, c.Form.Kind())
	case e.Zone != nil && c.Form != value.WallForm && (!c.Flexible || c.Form == value.IntegerForm):
		a.misfit(at, nil, "zone is for a timestamp without a time zone, which %q is not", c.Name)
		f.Encoding.Zone = nil // The application may have retyped the column, which then holds instants.
	}
}
