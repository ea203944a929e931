package tabular

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An Inference is an object that a file would load into.
type Inference struct {
	Fields []spec.DraftField
	// Rename is what an import needs as Options.Rename, beyond what was given.
	Rename []string
	// HasID is whether a column is the id. If none is, LikelyID may have the heading of one that could be.
	HasID    bool
	LikelyID string
}

// maxColumns keeps a file whose keys are data from filling memory. It is past what an object may have.
const maxColumns = 1000

// Infer reads a whole file, and gives each column the narrowest type that loses none of its values.
// Whether those can be read in only one way is left to Read. Its errors are those of Read.
func Infer(r io.Reader, object string, options Options) (Inference, error) {
	o := value.NewObject(object)
	o.AddStamps()
	c := newColumns(o, options)
	var (
		in      Inference
		seen    []*evidence
		byField = map[*value.Field]int{}
	)
	c.addField = func(heading string, line int) (*value.Field, error) {
		name := c.renamed(heading)
		switch {
		case len(seen) == maxColumns:
			return nil, refuse(line, "the file has more than %d columns", maxColumns)
		case name == "" && (isNumber(heading) || isMoment(heading, value.Datetime)):
			return nil, refuse(line, "%s is a value, where a heading should be; give every column one, or name this one with --rename", show(heading))
		case name == "":
			name = spec.FieldName(unaccent(heading), func(name string) bool { return o.Field(name) != nil })
		}
		f := &value.Field{Name: name, Type: value.TypeOf(value.Text)}
		o.Add(f)
		if c.field(heading) == nil && loosen(unaccent(heading)) != loosen(name) {
			in.Rename = append(in.Rename, listable(heading)+"="+name)
			c.options.Rename = slices.Concat(c.options.Rename, in.Rename[len(in.Rename)-1:])
		}
		c.byLooseName[loosen(name)] = f
		if in.LikelyID == "" && keyName.MatchString(name) {
			in.LikelyID = listable(heading)
		}
		byField[f] = len(seen)
		seen = append(seen, newEvidence(name))
		return f, nil
	}
	rows, err := open(r, c)
	for err == nil {
		var next row
		next, err = rows.next()
		for i, column := range next.columns {
			if at, added := byField[column.field]; added {
				seen[at].see(next.Values[i], next.Place)
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		return in, err
	}
	in.HasID = c.byField[o.Field(value.IDField)] != nil
	for _, e := range seen {
		in.Fields = append(in.Fields, e.field())
	}
	return in, nil
}

var (
	keyName = regexp.MustCompile(`(^|_)(id|no|nr|number|key|code|ref|reference|sku|uuid)$`)
	// labelName is for digits that nobody adds up, and that may yet come with a letter or a zero in front.
	labelName = regexp.MustCompile(keyName.String() + `|(^|_)(zip|postcode|postal|phone|mobile|fax|tel|telephone)(_|$)`)
	// A number would lose the zero of 007, and the plus of a telephone's.
	label = regexp.MustCompile(`^(0\d|\+\d{7}|\+\d+ )`)
)

// A candidate is a type that a column may have, with the count and the first of the values that do not fit.
type candidate struct {
	kind       value.Kind
	fits       func(string) bool
	mismatches int
	first      occurrence
}

// evidence is what a column's values have shown.
type evidence struct {
	name   string
	values int
	// candidates go from the narrowest to the widest.
	candidates []candidate
}

func newEvidence(name string) *evidence {
	e := &evidence{name: name}
	add := func(kind value.Kind, fits func(string) bool) {
		e.candidates = append(e.candidates, candidate{kind: kind, fits: fits})
	}
	if !labelName.MatchString(name) {
		add(value.Integer, isInteger)
		add(value.Decimal, func(s string) bool { return isNumber(s) && parses(s, value.Decimal) })
		add(value.Boolean, func(s string) bool { return booleans[strings.ToLower(s)] != "" })
		add(value.Date, func(s string) bool { return isMoment(s, value.Date) })
		add(value.Datetime, func(s string) bool { return isMoment(s, value.Datetime) })
	}
	add(value.List, func(s string) bool { return s == "[]" || strings.HasPrefix(s, `["`) && isValid(s, value.List) })
	add(value.JSON, func(s string) bool { return (s[0] == '[' || s[0] == '{') && isValid(s, value.JSON) })
	return e
}

func (e *evidence) see(v value.Value, line int) {
	if v.IsNull() {
		return
	}
	s := strings.TrimSpace(v.String())
	if v.Kind() != value.Text {
		text, _ := json.Marshal(v) // It came from JSON.
		s = string(text)
	}
	if meansNull(s) {
		return
	}
	e.values++
	for i := range e.candidates {
		c := &e.candidates[i]
		// Once most values have failed a candidate, testing more is a waste of time.
		hopeless := c.mismatches > 100 && c.mismatches > e.values/2
		if hopeless || !c.fits(s) {
			c.mismatches++
			c.first = cmp.Or(c.first, occurrence{s, line})
		}
	}
}

func (e *evidence) field() spec.DraftField {
	f := spec.DraftField{Name: e.name, Kind: value.Text}
	best := slices.MinFunc(e.candidates, func(a, b candidate) int { return a.mismatches - b.mismatches })
	switch {
	case e.values == 0:
		f.Comment = "the file has no value to tell its type by"
	case best.mismatches == 0:
		f.Kind = best.kind
	case 4*best.mismatches <= e.values:
		f.Comment = fmt.Sprintf("%s, but for %s on line %d", best.kind, show(best.first.text), best.first.line)
		if best.mismatches > 1 {
			f.Comment += fmt.Sprintf(" and %d more", best.mismatches-1)
		}
	}
	return f
}

func isNumber(s string) bool {
	r, _ := readNumber(s)
	return r != readings{} && !label.MatchString(s)
}

// isInteger leaves money to decimals, and also 1,234, which may have a fraction.
func isInteger(s string) bool {
	_, currency := readNumber(s)
	return currency == "" && isNumber(s) && parses(s, value.Integer) && !strings.ContainsAny(s, ".,")
}

// parses reports whether some reading of a number is within what a field holds.
func parses(number string, kind value.Kind) bool {
	r, _ := readNumber(number)
	return isValid(cmp.Or(r[point], r[comma]), kind)
}

func isMoment(s string, kind value.Kind) bool {
	r, zone, err := readDate(s, kind, true)
	return isZeroDate(s) || err == nil && isValid(cmp.Or(r[dayFirst], r[monthFirst]), kind) && (zone == "" || namesZone(zone))
}

func isValid(s string, kind value.Kind) bool {
	_, err := value.Parse(s, value.TypeOf(kind), time.UTC)
	return s != "" && err == nil
}
