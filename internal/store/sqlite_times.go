package store

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// SQLite has no type for times, and an application compares its own as they are stored. So Morrow
// looks at how a table's rows hold them, and writes its own alike.

// sampledRows is how many of a table's first rows are looked at.
const sampledRows = 20

// sampleTimes returns some of a column's values as SQL spells them. If it has none, the table's other times stand in.
func sampleTimes(tx *Tx, t *value.Table, c *value.Column, rows int) ([]string, error) {
	others := slices.DeleteFunc(slices.Clone(t.Columns), func(other *value.Column) bool {
		return other == c || other.Form != value.InstantForm || other.Lost != ""
	})
	for _, column := range slices.Insert(others, 0, c) {
		samples, err := tx.texts(compose(`SELECT quote(v) FROM (SELECT %s AS v FROM %s AS t LIMIT %s) WHERE v IS NOT NULL`,
			columnIn("t", column.Name), nativeName(t), number(rows)))
		if err != nil || len(samples) > 0 {
			return samples, err
		}
	}
	return nil, nil
}

// isPrismas reports whether the file has Prisma's table of migrations.
func isPrismas(tx *Tx) (has bool, err error) {
	err = tx.scanOne(raw(`SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = '_prisma_migrations')`), into(&has))
	return has, err
}

// A count with 12 digits is after 1973 in milliseconds, and after the year 5138 in seconds.
var wholeNumber, longNumber = regexp.MustCompile(`^-?\d+$`), regexp.MustCompile(`^-?\d{12,}$`)

func (sqliteDialect) sampleUnit(tx *Tx, t *value.Table, c *value.Column) (time.Duration, error) {
	if c.Form != value.InstantForm {
		return 0, nil
	}
	samples, err := sampleTimes(tx, t, c, 1000)
	if err != nil {
		return 0, err
	}
	prisma, err := isPrismas(tx)
	switch {
	case len(samples) == 0 && prisma, slices.ContainsFunc(samples, longNumber.MatchString):
		return time.Millisecond, err
	case slices.ContainsFunc(samples, wholeNumber.MatchString):
		return time.Second, err
	default:
		return 0, err
	}
}

// isoSample matches a time with a T in it, and captures its fraction and its offset.
var isoSample = regexp.MustCompile(`^'\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?(\.\d+)?(Z|[-+][\d:]+)?'$`)

// prismaSample is as Prisma's driver adapters write a time.
const prismaSample = `'2027-03-31T09:00:00.000+00:00'`

// isoLayout returns how to spell a field's times if most of its column's have a T in them, and otherwise "".
func (sqliteDialect) isoLayout(tx *Tx, t *value.Table, f *value.Field) (string, error) {
	samples, err := sampleTimes(tx, t, f.Column, sampledRows)
	if err != nil {
		return "", err
	}
	if len(samples) == 0 {
		if prisma, err := isPrismas(tx); err != nil || !prisma {
			return "", err
		}
		samples = []string{prismaSample}
	}
	iso := slices.DeleteFunc(slices.Clone(samples), func(s string) bool { return !isoSample.MatchString(s) })
	if 2*len(iso) < len(samples) {
		return "", nil
	}
	parts := isoSample.FindStringSubmatch(iso[0])
	fraction, offset := parts[1], parts[2]
	layout := "2006-01-02T15:04:05.999999"
	if len(fraction) > len(".00") {
		layout = "2006-01-02T15:04:05." + strings.Repeat("0", min(len(fraction)-1, 9))
	}
	switch {
	case offset == "" || f.Encoding.Zone != nil:
		return layout, nil
	case offset == "Z":
		return layout + "Z07:00", nil
	default:
		return layout + "-07:00", nil
	}
}

// A textTimeDialect is that of a database that keeps times as text.
type textTimeDialect interface {
	isoLayout(tx *Tx, t *value.Table, f *value.Field) (string, error)
}

// findLayouts has writtenField spell the times of some fields as their table does.
func (tx *Tx) findLayouts(t *value.Table, fields []*value.Field) error {
	d, spells := tx.dialect.(textTimeDialect)
	if !spells {
		return nil
	}
	if tx.layouts == nil {
		tx.layouts = map[*value.Field]string{}
	}
	for _, f := range fields {
		_, known := tx.layouts[f]
		if known || f.Type.Kind != value.Datetime || f.Column == nil || f.Lost() != "" || f.Encoding.Unit != 0 || f.Column.Form == value.IntegerForm {
			continue
		}
		layout, err := d.isoLayout(tx, t, f)
		if err != nil {
			return err
		}
		tx.layouts[f] = layout
	}
	return nil
}
