package store

import (
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Cache is the formula.Rows of a transaction. It has one Row for each record.
// Asking for a record that it lacks does no I/O: it is noted, and Fill reads all
// that were noted with one query for each object.
type Cache struct {
	tx *Tx
	// locked are the objects whose records are locked as they are read.
	locked map[*value.Object]bool
	// rows has nil for a record that is known not to exist.
	rows   map[recordKey]*value.Row
	busy   map[recordKey]bool
	wanted map[*value.Object]map[string]bool
	// totals has the Totals of the rollups that have been read.
	totals map[*value.Object]bool
	stall  Stall
}

type recordKey struct {
	object *value.Object
	id     string
}

// A Stall is why something that was computed from a Cache is not to be trusted.
type Stall uint8

// The stalls, from the mildest.
const (
	NoStall Stall = iota
	// Unread is a record that Fill will read.
	Unread
	// Locked is a record that another transaction holds.
	Locked
)

// NewCache returns an empty cache that locks the records of the given objects.
func (tx *Tx) NewCache(locked map[*value.Object]bool) *Cache {
	return &Cache{
		tx: tx, locked: locked,
		rows: map[recordKey]*value.Row{}, busy: map[recordKey]bool{}, wanted: map[*value.Object]map[string]bool{},
		totals: map[*value.Object]bool{},
	}
}

// Row implements formula.Rows.
func (c *Cache) Row(o *value.Object, id string) *value.Row {
	key := recordKey{o, id}
	row, known := c.rows[key]
	switch {
	case known:
	case c.busy[key]:
		c.stall = Locked
	default:
		if c.wanted[o] == nil {
			c.wanted[o] = map[string]bool{}
		}
		c.wanted[o][id] = true
		c.stall = max(c.stall, Unread)
	}
	return row
}

// Peek returns a record if the cache has it, and notes nothing. Nil does not mean that it is Gone.
func (c *Cache) Peek(o *value.Object, id string) *value.Row { return c.rows[recordKey{o, id}] }

// Gone reports whether the cache knows that a record does not exist. One that it
// has not read is not gone.
func (c *Cache) Gone(o *value.Object, id string) bool {
	row, known := c.rows[recordKey{o, id}]
	return known && row == nil
}

// Owns reports whether a row is the cache's own for its record.
func (c *Cache) Owns(row *value.Row) bool { return c.Peek(row.Object, row.ID()) == row }

// Put sets what the cache knows of a record: its row, or with nil that it does not exist.
func (c *Cache) Put(o *value.Object, id string, row *value.Row) { c.rows[recordKey{o, id}] = row }

// ForgetTotals drops the totals of rollups that an edit may have changed.
func (c *Cache) ForgetTotals(e value.Edit) {
	if e.New == nil && e.Old.Object.Table != nil {
		c.forgetAllTotals() // The deletion may cascade to any table.
	}
	for view := range c.totals {
		for _, parent := range view.TotalsOf.ParentsOf(e) {
			delete(c.rows, recordKey{view, parent})
		}
	}
}

func (c *Cache) forgetAllTotals() {
	if len(c.totals) > 0 {
		maps.DeleteFunc(c.rows, func(key recordKey, _ *value.Row) bool { return c.totals[key.object] })
		clear(c.totals)
	}
}

// Stalled returns the worst stall since it was last called.
func (c *Cache) Stalled() Stall {
	stall := c.stall
	c.stall = NoStall
	return stall
}

// Fill reads the records that Row was asked for and did not have.
func (c *Cache) Fill() (used Usage, err error) {
	byName := func(a, b *value.Object) int { return strings.Compare(a.Name, b.Name) }
	for _, o := range slices.SortedFunc(maps.Keys(c.wanted), byName) {
		ids := slices.Sorted(maps.Keys(c.wanted[o]))
		delete(c.wanted, o)
		if o.TotalsOf != nil {
			c.totals[o] = true
		}
		locking := NoLock
		if c.locked[o] {
			locking = LockOrSkip
		}
		stored := c.tx.stored(o)
		if stored == nil {
			for _, id := range ids {
				c.Put(o, id, nil)
			}
			continue
		}
		rows, busy, err := c.tx.Load(stored, ids, locking)
		if err != nil {
			return used, err
		}
		if locking == NoLock && len(rows) < len(ids) {
			if err := c.tx.CheckVisible(stored); err != nil {
				return used, err
			}
		}
		for _, id := range ids {
			key := recordKey{o, id}
			if busy[id] {
				c.busy[key] = true
			} else if _, known := c.rows[key]; !known {
				c.rows[key] = c.tx.reshape(rows[id], o)
			}
		}
		used.Queries++
		used.RowsRead += len(rows)
	}
	return used, nil
}

// Resolve calls compute until it has had every record that it asks for. That
// takes one round for each ref in the longest chain that it follows.
func (c *Cache) Resolve(compute func()) error {
	for {
		compute()
		if len(c.wanted) == 0 {
			return nil
		}
		if _, err := c.Fill(); err != nil {
			return err
		}
		c.Stalled()
	}
}

// Adopt takes in rows that a query found, after which Row returns each of them.
// Where it must lock one, and that is held or has changed since, Row stalls.
func (c *Cache) Adopt(o *value.Object, rows []*value.Row) error {
	mustLock := c.locked[o] && c.tx.forUpdate(LockOrSkip).text != ""
	var unlocked []string
	for _, row := range rows {
		key := recordKey{o, row.ID()}
		switch {
		case c.rows[key] != nil:
			c.rows[key].Values = row.Values
		case mustLock:
			unlocked = append(unlocked, key.id)
		default:
			c.rows[key] = row
		}
	}
	locked, _, err := c.tx.Load(o, unlocked, LockOrSkip)
	for _, row := range rows {
		key := recordKey{o, row.ID()}
		if fresh := locked[key.id]; fresh != nil && slices.EqualFunc(fresh.Values, row.Values, value.Equal) {
			c.rows[key] = row
		} else if c.rows[key] == nil {
			delete(c.rows, key)
			c.busy[key] = true
		}
	}
	return err
}

// Refresh reads all the cache's records again, into the rows that it has for them.
func (c *Cache) Refresh() error {
	c.forgetAllTotals()
	ids := map[*value.Object][]string{}
	for key := range c.rows {
		if !key.object.View {
			ids[key.object] = append(ids[key.object], key.id)
		}
	}
	for o, ids := range ids {
		fresh, _, err := c.tx.Load(o, ids, NoLock)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if row := c.Peek(o, id); row != nil && fresh[id] != nil {
				row.Values = fresh[id].Values
			} else {
				c.Put(o, id, fresh[id])
			}
		}
	}
	return nil
}
