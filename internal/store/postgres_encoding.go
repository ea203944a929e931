package store

import (
	"fmt"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// The first and the last second that a datetime can hold, counted from 1970.
const firstSecond, lastSecond int64 = -62135596800, 253402300799

// to_timestamp takes a float, which is exact only for whole seconds.
func (postgresDialect) readEpoch(column sql, unit time.Duration) sql {
	perSecond := int64(time.Second / unit)
	seconds := fmt.Sprintf(`(%%s::text::numeric * %v)`, unit.Seconds())
	return fill(fmt.Sprintf(`(CASE WHEN %%s BETWEEN %d AND %d THEN to_timestamp(trunc(%[3]s)::float8)`+
		` + round(mod(%[3]s, 1) * 1000000)::float8 * interval '1 microsecond' END)`,
		firstSecond*perSecond, (lastSecond+1)*perSecond-1, seconds), column)
}

// A bigint can be compared with any column of numbers by its index.
func (d postgresDialect) epochBetween(column sql, from, to value.Value) sql {
	return between(column, from, to, func(v value.Value) sql { return d.param(v, value.Integer) })
}

func (postgresDialect) localBetween(column sql, from, to value.Value) sql {
	return between(column, from, to, func(v value.Value) sql {
		return sql{placeholder + "::text::timestamp", []value.Value{value.NewText(v.Datetime().Format(localLayout))}}
	})
}
