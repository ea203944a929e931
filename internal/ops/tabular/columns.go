package tabular

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// columns are the columns of one file.
type columns struct {
	object  *value.Object
	options Options
	// byLooseName has nil for a name that could be either of two fields.
	byLooseName map[string]*value.Field
	byField     map[*value.Field]*column
	// marks are the decimal marks that values have proved, in any column.
	marks [2]bool
	// semicolons separate the cells where spreadsheets write decimal commas.
	semicolons bool
	// addField makes a field for a heading that names none. It is set only while an object is being inferred.
	addField func(heading string, line int) (*value.Field, error)
}

func newColumns(o *value.Object, options Options) *columns {
	c := &columns{object: o, options: options, byLooseName: map[string]*value.Field{}, byField: map[*value.Field]*column{}}
	for _, f := range slices.Concat(o.Fields, o.Formulas) {
		name := loosen(f.Name)
		if _, taken := c.byLooseName[name]; taken {
			f = nil
		}
		c.byLooseName[name] = f
	}
	return c
}

// loosen makes one name of "End Date", "endDate" and "end_date".
func loosen(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// field returns the field that a heading names, or nil.
func (c *columns) field(heading string) *value.Field {
	if name := c.renamed(heading); name != "" {
		return c.object.Field(name)
	}
	if f := c.object.Field(strings.Join(strings.Fields(strings.ToLower(heading)), "_")); f != nil {
		return f
	}
	return c.byLooseName[loosen(unaccent(heading))]
}

// renamed returns the name that the options give a column, or "".
func (c *columns) renamed(heading string) string {
	for _, rename := range c.options.Rename {
		if from, to := splitRename(rename); isExactHeading(from, heading) {
			return to
		}
	}
	return ""
}

// unaccent spells Latin letters in ASCII, as the names of fields are.
func unaccent(heading string) string {
	var b strings.Builder
	for _, r := range norm.NFD.String(heading) {
		if plain := ligatures[unicode.ToLower(r)]; plain != "" {
			b.WriteString(plain)
		} else if !unicode.Is(unicode.Mn, r) {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// ligatures are the letters that Unicode does not split into a plain one and a mark.
var ligatures = map[rune]string{'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ı': "i"}

func (c *columns) ignores(heading string) bool {
	return slices.ContainsFunc(c.options.Ignore, func(name string) bool { return isSameHeading(name, heading) })
}

func isSameHeading(a, b string) bool { return a != "" && b != "" && loosen(a) == loosen(b) }

// isExactHeading tells "Discount" from "Discount %", which would otherwise name one field.
func isExactHeading(a, b string) bool { return strings.EqualFold(listable(a), listable(b)) }

// listable takes out of a heading what cannot stand in a list of them.
func listable(heading string) string {
	return strings.Join(strings.Fields(strings.NewReplacer(",", "", `"`, "").Replace(heading)), " ")
}

// A layout is the fields that some rows give, in their order.
type layout struct {
	names   []string
	columns []*column
}

// layout maps headings to fields, and refuses unknown and repeated ones.
func (c *columns) layout(headings []string, line int) (l layout, err error) {
	for _, heading := range headings {
		f := c.field(heading)
		if f == nil && c.addField != nil {
			if f, err = c.addField(heading, line); err != nil {
				return l, err
			}
		}
		if name := c.renamed(heading); f == nil && name != "" {
			return l, refuse(line, "--rename sends %s to %s, and %s has no such field%s", show(heading), show(name), c.object.Name, value.Suggest(name, c.object.FieldNames()))
		}
		if f == nil {
			err := ignoreOption.errorf("unknown column %s: %s has no such field%s (--ignore leaves a column out, and --rename sends it to a field)",
				show(heading), c.object.Name, value.Suggest(heading, c.object.FieldNames()))
			err.Readings = []Reading{{Setting: strings.ReplaceAll(heading, ",", "")}}
			return l, refuse(line, "%w", err)
		}
		if first := slices.Index(l.names, f.Name); first >= 0 {
			return l, refuse(line, "the column %s is repeated, as %s and %s (--rename sends one to another field)", f.Name, show(headings[first]), show(heading))
		}
		if c.byField[f] == nil {
			c.byField[f] = newColumn(c, f)
		}
		l.names = append(l.names, f.Name)
		l.columns = append(l.columns, c.byField[f])
	}
	return l, nil
}
