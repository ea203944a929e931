package store

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An encodingDialect writes the SQL for columns that hold instants by a value.Encoding.
type encodingDialect interface {
	// readEpoch and readLocal convert a column to a datetime, as read does.
	readEpoch(column sql, unit time.Duration) sql
	readLocal(column sql, zone *time.Location) sql
	// epochBetween and localBetween are tests that an index of the column can answer. They
	// hold at least where it is within the bounds, either of which may be null.
	epochBetween(column sql, from, to value.Value) sql
	localBetween(column sql, from, to value.Value) sql
}

// readEncoded converts the column of a field that has an encoding.
func readEncoded(d dialect, column sql, f *value.Field) sql {
	switch e := f.Encoding; {
	case e.Unit != 0:
		return d.readEpoch(column, e.Unit)
	case e.Zone != nil:
		return d.readLocal(column, e.Zone)
	default:
		// A number that has no label reads as its digits, so that it never passes for empty.
		cases := make([]sql, len(e.Labels))
		for i, label := range e.Labels {
			cases[i] = compose(`WHEN %s THEN %s`, raw(value.NewInteger(label.Number).String()), d.literal(value.NewText(label.Name)))
		}
		return compose(`(CASE %s %s ELSE %s END)`, d.read(column, f.Column, value.Integer), join(" ", cases), d.read(column, f.Column, value.Ref))
	}
}

// writtenField returns a row's value of a field as it is bound for the field's column.
func (tx *Tx) writtenField(row *value.Row, f *value.Field) value.Value {
	v, kind := row.Get(f), f.Type.Kind
	switch e := f.Encoding; {
	case v.IsNull():
	case e.Unit != 0:
		v, kind = value.NewInteger(e.Count(v.Datetime())), value.Integer
	case e.Zone != nil:
		v = value.NewDatetime(v.Datetime().Add(e.Offset(v.Datetime())))
	case e.Labels != nil:
		number, _ := e.NumberOf(v.Text()) // The field accepts only its labels.
		v, kind = value.NewInteger(number), value.Integer
	}
	if layout := tx.layouts[f]; layout != "" && !v.IsNull() {
		return value.NewText(v.Datetime().Format(layout))
	}
	return tx.written(v, f.Column, kind)
}

// encodedTest is nativeTest for a field that has an encoding. It is never exact.
func (tx *Tx) encodedTest(f *value.Field, op formula.Op, values []value.Value) sql {
	column := columnIn("t", f.Column.Name)
	switch {
	case f.Encoding.Labels == nil:
		return tx.instantsTest(column, f.Encoding, op, values)
	case op != formula.Equal && op != formula.In:
		return sql{}
	}
	var numbers []value.Value
	for _, v := range values {
		number, ok := f.Encoding.NumberOf(v.Text())
		if !ok {
			return sql{} // On SQLite the column may hold that very text.
		}
		numbers = append(numbers, value.NewInteger(number))
	}
	return tx.nativeIn(column, f.Column, numbers)
}

// instantsTest finds the rows whose instant may compare as op says with one of the values.
func (tx *Tx) instantsTest(column sql, e value.Encoding, op formula.Op, values []value.Value) sql {
	values = slices.DeleteFunc(slices.Clone(values), value.Value.IsNull)
	if len(values) == 0 {
		return sql{}
	}
	var from, to value.Value
	if op != formula.Less && op != formula.LessOrEqual {
		from, _ = storedBounds(e, slices.MinFunc(values, value.Compare).Datetime())
	}
	if op != formula.Greater && op != formula.GreaterOrEqual {
		_, to = storedBounds(e, slices.MaxFunc(values, value.Compare).Datetime())
	}
	if e.Unit != 0 {
		return tx.epochBetween(column, from, to)
	}
	return tx.localBetween(column, from, to)
}

// storedBounds returns bounds on what a column holds where it reads as an instant. They
// allow for fractions of a unit, and for a change of the clocks. A bound near the
// beginning or the end of time is null.
func storedBounds(e value.Encoding, t time.Time) (from, to value.Value) {
	const near = 48 * time.Hour
	switch {
	case e.Unit != 0:
		return value.NewInteger(e.Count(t) - 1), value.NewInteger(e.Count(t) + 1)
	case t.Year() <= 1 || t.Year() >= 9999:
		return from, to
	}
	offsets := []time.Duration{e.Offset(t.Add(-near)), e.Offset(t), e.Offset(t.Add(near))}
	return value.NewDatetime(t.Add(slices.Min(offsets))), value.NewDatetime(t.Add(slices.Max(offsets)))
}

// between tests a column against those of two bounds that are not null.
func between(column sql, from, to value.Value, bind func(value.Value) sql) sql {
	var tests []sql
	if !from.IsNull() {
		tests = append(tests, compose(`%s >= %s`, column, bind(from)))
	}
	if !to.IsNull() {
		tests = append(tests, compose(`%s <= %s`, column, bind(to)))
	}
	return join(" AND ", tests)
}

// localLayout is how a local time stands in an image, where a trigger cannot convert it.
const localLayout = "2006-01-02T15:04:05.000000"

// readImageValue reads a field from the text that a trigger logged. It returns null if it cannot.
func readImageValue(text string, f *value.Field) value.Value {
	if f.Encoding.Zone != nil {
		if local, err := time.Parse(localLayout, text); err == nil {
			text = f.Encoding.FromLocal(local).Format(time.RFC3339Nano)
		}
	}
	return value.ReadStored(text, f.Type)
}
