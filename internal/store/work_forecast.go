package store

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// These read what is to come from the index that orders work, and never its rows.

// CountWork returns how much of a lane's work is due before a time, counting no further than most.
func (tx *Tx) CountWork(lane int64, before time.Time, most int) (count int, err error) {
	defer tx.plan(tx.planner)
	tx.plan(byKey)
	q := tx.sql(`SELECT count(*) FROM (SELECT 1 FROM @work WHERE lane = %s AND due < %s LIMIT %s) AS counted`,
		tx.integer(lane), tx.instant(before), tx.integer(int64(most)))
	err = tx.scanOne(q, into(&count))
	return count, err
}

// A WorkBucket is some work, of which only the number and the first and last times are known.
type WorkBucket struct {
	N           int
	First, Last time.Time
}

// WorkBuckets divides a lane's work at each of some times, which are in order. It
// leaves out what is due from the last one on, and the parts that are empty.
func (tx *Tx) WorkBuckets(lane int64, ends []time.Time) (buckets []WorkBucket, err error) {
	defer tx.plan(tx.planner)
	tx.plan(byKey)
	spans := make([][2]time.Time, len(ends))
	for i, end := range ends {
		spans[i][1] = end
		if i > 0 {
			spans[i][0] = ends[i-1]
		}
	}
	within := tx.sql(`FROM @work WHERE lane = %s AND due >= v.column1 AND due < v.column2`, tx.integer(lane))
	for some := range slices.Chunk(spans, tx.maxRows(2)) {
		edge := func(i int) column {
			return columnOf(some, "", value.Datetime, func(span [2]time.Time) value.Value { return value.NewDatetime(span[i]) })
		}
		q := compose(`SELECT (SELECT count(*) %s), (SELECT due %s ORDER BY due LIMIT 1), (SELECT due %s ORDER BY due DESC LIMIT 1) FROM %s`,
			within, within, within, tx.rows([]column{edge(0), edge(1)}, len(some)))
		var found WorkBucket
		err := tx.scanEach(q, func() {
			if found.N > 0 {
				buckets = append(buckets, found)
			}
		}, into(&found.N), into(&found.First), into(&found.Last))
		if err != nil {
			return nil, err
		}
	}
	return buckets, nil
}
