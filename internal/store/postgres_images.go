package store

import (
	"fmt"
	"hash/crc32"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Most writes are logged by one expression, which PostgreSQL inlines into the trigger's function.
// It has no settings of its own, since each would cost as much as all that it does. So it looks
// nothing up on the writer's search path, and leaves the conversion of columns to readRawImage.
//
// A raw image is the names of the fields, and then their columns as row_to_json writes them:
//
//	status,ends{"f1":"trial","f2":"2027-03-31"}

// The function's parameters are the old row, the new row and the operation.
const oldRow, newRow = "($1)", "($2)"

// smallValue is the stored size up to which a value is cheap to read: a larger one lies outside its row.
const smallValue = 2000

// changeExpr returns the expression. It gives the record's id, its two images and a digest; or
// null for a write that is not logged; or an empty array for one that is left to the logger.
func (d postgresDialect) changeExpr(names captureNames, o *value.Object, w Watch) string {
	var b strings.Builder
	when := func(test, result string) { fmt.Fprintf(&b, "\n\tWHEN %s THEN %s", test, result) }
	const forLogger = `'{}'`

	// The first test is made when the plan is, and the second, which never holds, has any
	// change to the table's name or columns make a new plan.
	when(`NOT `+names.fits+`(CASE WHEN false THEN $1 END)`, forLogger)
	when(`pg_catalog.pg_column_size(`+d.quoted(nativeName(o.Table).text)+`::pg_catalog.regclass) IS NULL`, forLogger)
	when(isOperation("UPDATE")+` AND `+unchanged(o, w, oldRow, newRow), "NULL")
	if o.Protect {
		when(isOperation("DELETE"), forLogger)
	}
	when(setting("morrow.origin")+` OPERATOR(pg_catalog.=) '`+unlogged+`'`, "NULL")
	when(setting("morrow.skip")+` OPERATOR(pg_catalog.<>) ''`, forLogger)
	for _, test := range unusualSettings(imageFields(o, w)[1:]) {
		when(test, forLogger)
	}
	// Text is left to the trigger's test of the whole, since a test for each field would slow every write.
	binary := slices.DeleteFunc(imageFields(o, w)[1:], func(f *value.Field) bool { return f.Column.Native != byteaType })
	if len(binary) > 0 {
		when(fmt.Sprintf(`%s OPERATOR(pg_catalog.>) %d`, largest(binary, oldRow, newRow), maxLogged), forLogger)
	}
	key := o.ID().Key
	when(isOperation("UPDATE")+` AND `+d.keyChanged(key), forLogger)
	id := ofWrittenRow(func(row string) string { return d.rawID(row, key) })
	if slices.ContainsFunc(key, func(c *value.Column) bool { return !hasFixedSize(c) }) {
		when(fmt.Sprintf(`%[1]s OPERATOR(pg_catalog.=) '' OR pg_catalog.octet_length(%[1]s) OPERATOR(pg_catalog.>) %d`, id, maxLoggedID), forLogger)
	}
	parts := []string{
		id,
		`CASE WHEN NOT ` + isOperation("INSERT") + ` THEN ` + rawImage(o, w, oldRow) + ` END`,
		`CASE WHEN NOT ` + isOperation("DELETE") + ` THEN ` + rawImage(o, w, newRow) + ` END`,
		`CASE WHEN NOT ` + isOperation("UPDATE") + ` THEN ` + ofWrittenRow(func(row string) string { return digest(o, w, row) }) + ` END`,
	}
	return "CASE" + b.String() + "\n\tELSE ARRAY[\n\t\t" + strings.Join(parts, ",\n\t\t") + "]\nEND"
}

func (d postgresDialect) quoted(text string) string { return d.literal(value.NewText(text)).text }

// The operation is a constant in each plan, so these tests cost nothing.
func isOperation(name string) string { return `($3 OPERATOR(pg_catalog.=) '` + name + `')` }

// ofWrittenRow is an expression over the new row, or over the old one of a delete.
func ofWrittenRow(expr func(row string) string) string {
	return `CASE WHEN ` + isOperation("DELETE") + ` THEN ` + expr(oldRow) + ` ELSE ` + expr(newRow) + ` END`
}

func setting(name string) string { return `pg_catalog.current_setting('` + name + `', true)` }

// unusualSettings returns tests for a writer's settings that would change how one of the fields is spelled.
func unusualSettings(fields []*value.Field) (tests []string) {
	has := func(forms ...value.Form) bool {
		return slices.ContainsFunc(fields, func(f *value.Field) bool { return slices.Contains(forms, f.Column.Form) && !isTextArray(f.Column) })
	}
	if has(value.FloatForm, value.ArrayForm, value.OtherForm) {
		tests = append(tests, setting("extra_float_digits")+`::pg_catalog.int4 OPERATOR(pg_catalog.<) 1`)
	}
	if has(value.ArrayForm, value.OtherForm) {
		tests = append(tests, `NOT pg_catalog.starts_with(`+setting("DateStyle")+`, 'ISO')`,
			setting("TimeZone")+` OPERATOR(pg_catalog.<>) ALL ('{UTC,Etc/UTC}')`)
	}
	return tests
}

func isTextArray(c *value.Column) bool {
	return c.Native == "pg_catalog._text" || c.Native == "pg_catalog._varchar"
}

// hasFixedSize reports whether every value of a column is small.
func hasFixedSize(c *value.Column) bool {
	return slices.Contains([]value.Form{
		value.IntegerForm, value.FloatForm, value.BooleanForm, value.DateForm, value.InstantForm, value.WallForm, value.UUIDForm, value.EnumForm,
	}, c.Form)
}

// unloggedColumns returns the columns whose change gets an update logged, though they are not in its images.
func unloggedColumns(o *value.Object, w Watch) []*value.Column {
	logged := imageFields(o, w)
	return slices.DeleteFunc(watchedColumns(o, Watch{Fields: w.Fields}), func(c *value.Column) bool {
		return slices.Contains(o.ID().Key, c) || slices.ContainsFunc(logged, func(f *value.Field) bool { return f.Column == c })
	})
}

func rowOfColumns(row string, columns []*value.Column, more ...string) string {
	var items []string
	for _, c := range columns {
		items = append(items, columnIn(row, c.Name).text)
	}
	return "ROW(" + strings.Join(append(items, more...), ", ") + ")"
}

func storedSize(row string, c *value.Column) string {
	return "pg_catalog.pg_column_size(" + columnIn(row, c.Name).text + ")"
}

const byteaType = "pg_catalog.bytea"

// largest is at most the size of the largest value that some fields have in some rows. It reads none of them.
func largest(fields []*value.Field, rows ...string) string {
	sizes := []string{"0"}
	for _, row := range rows {
		for _, f := range fields {
			switch c := f.Column; {
			case c == nil || hasFixedSize(c):
			case c.Native == byteaType:
				sizes = append(sizes, "pg_catalog.octet_length("+columnIn(row, c.Name).text+")")
			case c.Form == value.TextForm:
				sizes = append(sizes, "pg_catalog.octet_length("+columnIn(row, c.Name).text+"::pg_catalog.text)")
			default:
				sizes = append(sizes, storedSize(row, c))
			}
		}
	}
	return "GREATEST(" + strings.Join(sizes, ", ") + ")"
}

// unchanged tests whether an update has left the key and the watched columns as they were. It
// reads a large value that is not logged only if all the others are the same.
func unchanged(o *value.Object, w Watch, before, after string) string {
	mayBeLarge := slices.DeleteFunc(unloggedColumns(o, w), hasFixedSize)
	cheap := slices.DeleteFunc(watchedColumns(o, Watch{Creates: true, Fields: w.Fields}), func(c *value.Column) bool { return slices.Contains(mayBeLarge, c) })
	small := func(row string) string {
		var values []string
		for _, c := range mayBeLarge {
			values = append(values, fmt.Sprintf(`CASE WHEN %s OPERATOR(pg_catalog.<) %d THEN %s END`, storedSize(before, c), smallValue, columnIn(row, c.Name).text))
		}
		return rowOfColumns(row, cheap, values...)
	}
	test := "pg_catalog.record_image_eq(" + small(before) + ", " + small(after) + ")"
	if len(mayBeLarge) > 0 {
		test += " AND pg_catalog.record_image_eq(" + rowOfColumns(before, mayBeLarge) + ", " + rowOfColumns(after, mayBeLarge) + ")"
	}
	return test
}

// maxDigested is the stored size of the largest value that is hashed.
const maxDigested = 256 << 10

// digest hashes the watched columns that are not logged, so that a row which is deleted and inserted
// can be told to have kept them. It begins with a hash of their names and a colon, and ends there if one is huge.
func digest(o *value.Object, w Watch, row string) string {
	var names, sizes, values []string
	for _, c := range unloggedColumns(o, w) {
		names = append(names, c.Name)
		column := columnIn(row, c.Name).text
		if !hasFixedSize(c) {
			sizes = append(sizes, storedSize(row, c))
		}
		if !hasFixedSize(c) && c.Form != value.NumericForm && c.Native != byteaType {
			column += `::pg_catalog.text COLLATE pg_catalog."C"` // Not every type has a hash function.
		}
		values = append(values, column)
	}
	if len(values) == 0 {
		return "NULL::pg_catalog.text"
	}
	return fmt.Sprintf(`pg_catalog.concat('%08x:', CASE WHEN GREATEST(%s) OPERATOR(pg_catalog.<) %d THEN pg_catalog.hash_record_extended(ROW(%s), 0) END)`,
		crc32.ChecksumIEEE([]byte(strings.Join(names, " "))), strings.Join(append(sizes, "0"), ", "), maxDigested, strings.Join(values, ", "))
}

const keptUnlogged = "kept"

// digestOfUpdate returns keptUnlogged, or "" if the digests of a row before and after do not show it to have kept its unlogged columns.
// Where a deploy has changed which those are, they read as unchanged, as does a field that an image lacks.
func digestOfUpdate(before, after string) string {
	oldColumns, oldHash, _ := strings.Cut(before, ":")
	newColumns, newHash, _ := strings.Cut(after, ":")
	if oldColumns != "" && oldColumns == newColumns && (oldHash != newHash || oldHash == "") {
		return ""
	}
	return keptUnlogged
}

func (d postgresDialect) keyChanged(key []*value.Column) string {
	tests := make([]string, len(key))
	for i, c := range key {
		before, after := columnIn(oldRow, c.Name), columnIn(newRow, c.Name)
		if !hasFixedSize(c) || c.Form == value.EnumForm {
			before, after = d.keyPart(before, c), d.keyPart(after, c)
		}
		tests[i] = before.text + " OPERATOR(pg_catalog.<>) " + after.text
	}
	return "(" + strings.Join(tests, " OR ") + ")"
}

// rawID is idExpr with nothing that a search path could replace.
func (d postgresDialect) rawID(row string, key []*value.Column) string {
	parts := make([]string, len(key))
	for i, c := range key {
		parts[i] = d.keyPart(columnIn(row, c.Name), c).text
		if len(key) > 1 && c.Form.Kind() == value.Text {
			parts[i] = fmt.Sprintf(`pg_catalog.replace(pg_catalog.replace(%s, %s, %s), ',', %s)`, parts[i], d.quoted(`\`), d.quoted(`\\`), d.quoted(`\,`))
		}
	}
	return "(" + strings.Join(parts, " OPERATOR(pg_catalog.||) ',' OPERATOR(pg_catalog.||) ") + ")"
}

// rawNames begins a raw image, as a literal.
func rawNames(o *value.Object, w Watch) string {
	return "'" + forFields(imageFields(o, w)[1:], ",", func(f *value.Field) string { return f.Name }) + "'::pg_catalog.text"
}

func rawImage(o *value.Object, w Watch, row string) string {
	columns := forFields(imageFields(o, w)[1:], ", ", func(f *value.Field) string { return rawColumn(row, f.Column) })
	return rawNames(o, w) + ` OPERATOR(pg_catalog.||) pg_catalog.row_to_json(ROW(` + columns + `))::pg_catalog.text`
}

// rawColumn is a column as a number, a boolean or a string of JSON.
func rawColumn(row string, c *value.Column) string {
	column := columnIn(row, c.Name).text
	switch c.Form {
	case value.IntegerForm, value.NumericForm, value.FloatForm, value.BooleanForm, value.DateForm, value.WallForm:
		return column
	case value.InstantForm:
		return `pg_catalog.timezone('0'::pg_catalog.interval, ` + column + `)`
	case value.ArrayForm:
		return `pg_catalog.to_json(` + column + `::pg_catalog.text[])::pg_catalog.text`
	default:
		return column + `::pg_catalog.text`
	}
}

// readRawImage sets the fields that a raw image has.
func readRawImage(row *value.Row, image string) {
	start := max(0, strings.IndexByte(image, '{'))
	names := image[:start]
	for _, item := range gjson.Parse(image[start:]).ForEach {
		var name string
		name, names, _ = strings.Cut(names, ",")
		if f := row.Object.Stored(name); f != nil && f.Column != nil && f.Lost() == "" {
			row.Values[f.Index] = readRawValue(item, f)
		}
	}
}

// beyondRange matches the numbers and times that a column can hold, and a field cannot.
var beyondRange = regexp.MustCompile(`^(NaN|-?[Ii]nfinity|-?[0-9.]+(e[-+][0-9]+)?|[0-9]{4,}-[0-9]{2}-[0-9]{2}(T[0-9:.]+)?( BC)?)$`)

// readRawValue does to a column what postgresDialect.read would have. It returns
// value.Unread for what the column could hold only after it was retyped.
func readRawValue(item gjson.Result, f *value.Field) value.Value {
	text := item.Raw
	switch item.Type {
	case gjson.Null:
		return value.Value{}
	case gjson.String:
		text = item.Str
	default:
	}
	v := decodeRaw(text, f)
	if v.IsNull() && !holdsJSON(f) && !beyondRange.MatchString(text) {
		return value.Unread
	}
	return v
}

// decodeRaw reads a column's text by its field's encoding, as readEncoded would. It returns null if it cannot.
func decodeRaw(text string, f *value.Field) value.Value {
	switch e := f.Encoding; {
	case e.Labels != nil:
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return value.Value{}
		}
		return value.NewText(e.LabelOf(number))
	case e.Unit != 0:
		return instantOfCount(text, e.Unit)
	}
	v := value.ReadStored(text, f.Type)
	if f.Encoding.Zone == nil || v.IsNull() {
		return v
	}
	if local := v.Datetime(); local.Before(firstLocal) || local.After(lastLocal) {
		return value.Value{}
	}
	return value.NewDatetime(f.Encoding.FromLocal(v.Datetime()))
}

// These bound the local times that are an instant in every zone.
var firstLocal, lastLocal = time.Date(1, 1, 2, 0, 0, 0, 0, time.UTC), time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)

// instantOfCount returns the instant that is some units after 1970, to the nearest microsecond, or null.
func instantOfCount(text string, unit time.Duration) value.Value {
	count, ok := new(big.Rat).SetString(text)
	if !ok {
		return value.Value{}
	}
	rounded := count.Mul(count, big.NewRat(unit.Microseconds(), 1)).FloatString(0)
	micros, err := strconv.ParseInt(rounded, 10, 64)
	if err != nil || micros < firstSecond*1e6 || micros >= (lastSecond+1)*1e6 {
		return value.Value{}
	}
	return value.NewDatetime(time.UnixMicro(micros))
}
