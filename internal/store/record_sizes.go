package store

import (
	"errors"
	"math"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// pageBytes is about how much a page of changes or records may hold, however few they are.
// A page always has at least one.
const pageBytes = 16 << 20

// sizeOf returns about how many bytes some values hold.
func sizeOf(values []value.Value) (size int) {
	for _, v := range values {
		size += v.Size()
	}
	return size
}

// PerPage returns how many things of some size make a page, from 1 to most.
func PerPage(size, most int) int { return min(1+pageBytes/(1+size), most) }

// MemoryOf returns about how many bytes some rows take.
func MemoryOf(rows []*value.Row) (size int) {
	for _, row := range rows {
		size += memoryOf(row.Values)
	}
	return size
}

func memoryOf(values []value.Value) int { return len(values)*value.ItemSize + sizeOf(values) }

// errEnoughRows ends a query early, and is no failure.
var errEnoughRows = errors.New("no more rows are wanted")

// unlessEnough returns nil for errEnoughRows.
func unlessEnough(err error) error {
	if errors.Is(err, errEnoughRows) {
		return nil
	}
	return err
}

// room is how many more bytes of rows a query may read. It is negative once the query has been cut short.
type room int

const anyRoom room = math.MaxInt

// take counts a row that has been kept, and returns errEnoughRows if no more may follow.
func (r *room) take(row []value.Value) error {
	if *r == anyRoom {
		return nil
	}
	if *r -= room(memoryOf(row)); *r < 0 {
		return errEnoughRows
	}
	return nil
}

// rowSize is about how many bytes the transaction loads for the row t. It is empty
// unless the object is attached, and has a field that can be large.
func (tx *Tx) rowSize(o *value.Object) sql {
	var sizes []sql
	for _, f := range o.Fields {
		mayBeLarge := f.Type.Kind == value.Text || holdsJSON(f)
		if mayBeLarge && f.Column != nil && !hasFixedSize(f.Column) && f.Lost() == "" && !tx.omitted[f] {
			sizes = append(sizes, compose(`coalesce(%s, 0)`, tx.columnSize(columnIn("t", f.Column.Name), f.Column)))
		}
	}
	return join(" + ", sizes)
}

// Neither function reads the value. A stored size may be that of a value which is compressed many times over.
func (postgresDialect) columnSize(column sql, c *value.Column) sql {
	if c.Form == value.TextForm || c.Native == byteaType {
		return compose(`octet_length(%s)::bigint`, column)
	}
	return compose(`8 * pg_column_size(%s)::bigint`, column)
}

func (sqliteDialect) columnSize(column sql, _ *value.Column) sql {
	return compose(`octet_length(%s)`, column)
}

// FittingLimit returns q's limit, or a lower one if its rows are too large for a page.
func (tx *Tx) FittingLimit(q Query) (int, error) {
	size := tx.rowSize(q.Object)
	if size.text == "" {
		return q.Limit, nil
	}
	defer tx.planFor(q)()
	sizes, err := tx.integers(compose(`SELECT %s FROM %s WHERE %s ORDER BY %s LIMIT %s`, size, tx.from(q.Object), tx.where(q.Filter), tx.orderBy(q), number(q.Limit)))
	if n := fitting(sizes); n < len(sizes) {
		return n, err
	}
	return q.Limit, err
}

// Fitting returns how many of the first of some records make a page.
func (tx *Tx) Fitting(o *value.Object, ids []string) (int, error) {
	size := tx.rowSize(o)
	if size.text == "" || len(ids) <= 1 || o.Table.Lost != "" {
		return len(ids), nil
	}
	defer tx.planAttached(o)()
	var (
		id    string
		bytes int64
	)
	byID := make(map[string]int64, len(ids))
	q := compose(`SELECT %s, %s FROM %s WHERE %s`, fieldExpr(tx.dialect, "t", o.ID()), size, tx.from(o), tx.hasID(o, ids))
	err := tx.scanEach(q, func() { byID[id] = bytes }, into(&id), into(&bytes))
	sizes := make([]int64, len(ids))
	for i, id := range ids {
		sizes[i] = byID[id]
	}
	return fitting(sizes), err
}

func fitting(sizes []int64) int {
	var total int64
	for i, size := range sizes {
		if total >= pageBytes {
			return i
		}
		total += size
	}
	return len(sizes)
}

// pageOfLog is a table of the ids of a log's oldest changes, up to a limit and the size of a page.
func (l ChangeLog) pageOfLog(o *value.Object, limit int) sql {
	size := raw(`coalesce(octet_length(old_row), 0) + coalesce(octet_length(new_row), 0)`)
	if _, truncates := l.tx.dialect.(truncateDialect); truncates && o.Table != nil && l.lane == 0 {
		// Reading a change also reads the truncated rows that had its key.
		size = l.tx.sql(`%s + CASE WHEN EXISTS (SELECT 1 FROM @truncations WHERE %s) THEN (SELECT coalesce(sum(octet_length(t.old_row)), 0)
			FROM @truncated AS t WHERE t.source = c.source AND t.record = c.record AND t.place < c.id) ELSE 0 END`, size, l.of(o))
	}
	return l.tx.sql(`(SELECT id FROM (SELECT id, sum(size) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) - size AS earlier FROM (
			SELECT id, %s AS size FROM @changes AS c WHERE %s AND id > 0 ORDER BY id LIMIT %s) AS oldest) AS summed WHERE earlier < %s)`,
		size, l.of(o), number(limit), number(pageBytes))
}

// fillsPage reports whether changes that were read by pageOfLog may have more after them. They have been through markReloads.
func fillsPage(changes []Change, limit int) bool {
	size := 0
	for _, c := range changes {
		if c.followsTruncated {
			return true
		}
		size += len(c.old) + len(c.new)
	}
	// The database's encoding may take more bytes than these texts do.
	return len(changes) == limit || size >= pageBytes/2
}
