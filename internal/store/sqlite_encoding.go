package store

import (
	"database/sql/driver"
	"fmt"
	"time"

	"modernc.org/sqlite"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// SQLite knows no time zones, so this function converts a local time. Only queries
// call it: the application's connections, in which the triggers run, lack it.
const fromLocalFunction = "morrow_from_local"

func init() {
	sqlite.MustRegisterDeterministicScalarFunction(fromLocalFunction, 2, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		text, _ := args[0].(string)
		name, _ := args[1].(string)
		zone, err := calendar.LoadZone(name)
		if err != nil {
			return nil, err
		}
		f := value.Field{Type: value.TypeOf(value.Datetime), Encoding: value.Encoding{Zone: zone}}
		return sqliteValue(readImageValue(text, &f)), nil
	})
}

// The column may also hold text, as a default of CURRENT_TIMESTAMP leaves there.
func (sqliteDialect) readEpoch(column sql, unit time.Duration) sql {
	perSecond := int64(time.Second / unit)
	// Rounding to SQLite's milliseconds is left to strftime.
	number := fmt.Sprintf(`CASE WHEN %%s BETWEEN %d AND %d THEN strftime(%s, %%s / %d.0, 'unixepoch') END`,
		firstSecond*perSecond, (lastSecond+1)*perSecond-1, sqliteInstantFormat, perSecond)
	return fill(`(CASE WHEN typeof(%s) IN ('integer', 'real') THEN `+number+` WHEN `+startsWithDate+` THEN strftime(`+sqliteInstantFormat+`, %s) END)`, column)
}

const startsWithDate = `typeof(%s) = 'text' AND %s GLOB '[0-9][0-9][0-9][0-9]-*'`

func (d sqliteDialect) readLocal(column sql, zone *time.Location) sql {
	return compose(fromLocalFunction+`(%s, %s)`, localText(column), d.literal(value.NewText(zone.String())))
}

// localText spells a column by localLayout, or as an instant if it names its own offset.
func localText(column sql) sql {
	return fill(`(CASE WHEN NOT (`+startsWithDate+`) THEN NULL WHEN substr(%s, 11) GLOB '*[Zz+-]*' THEN strftime(`+sqliteInstantFormat+`, %s)`+
		` ELSE strftime('%Y-%m-%dT%H:%M:%f000', %s) END)`, column)
}

// imageExpr is fieldExpr for a trigger. readImageValue finishes its work.
func (d sqliteDialect) imageExpr(row string, f *value.Field) sql {
	if f.Encoding.Zone != nil {
		return localText(columnIn(row, f.Column.Name))
	}
	return fieldExpr(d, row, f)
}

// Text sorts after every number.
func (d sqliteDialect) epochBetween(column sql, from, to value.Value) sql {
	numbers := between(column, from, to, func(v value.Value) sql { return d.param(v, value.Integer) })
	if to.IsNull() {
		return numbers
	}
	return compose(`(%s OR %s >= '')`, numbers, column)
}

// Only the date is spelled alike in every text, and one with its own offset may be a day or two away.
func (d sqliteDialect) localBetween(column sql, from, to value.Value) sql {
	day := func(v value.Value, days int) value.Value {
		if v.IsNull() {
			return v
		}
		return value.NewText(v.Datetime().AddDate(0, 0, days).Format(time.DateOnly))
	}
	return between(column, day(from, -2), day(to, 3), func(v value.Value) sql { return d.param(v, value.Text) })
}
