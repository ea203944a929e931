package store

import (
	"cmp"
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// ErrDrifted reports that an attached table is no longer as its snapshot says.
var ErrDrifted = errors.New("an attached table has changed")

// checkSnapshot returns ErrDrifted unless a table is still as its snapshot says.
func (tx *Tx) checkSnapshot(t *value.Table) error {
	if now, err := tx.Reinspect(t); err != nil || !SameTable(now, t) {
		return cmp.Or(err, ErrDrifted)
	}
	return nil
}

// A logRow is a change as the trigger wrote it to the log.
type logRow struct {
	// followsTruncated is set if a truncated row had its key, and so counted toward the size of its page.
	followsTruncated         bool
	record, old, new, origin string
	// digest, in an insert or a delete, is a hash of the watched columns that the image leaves out, or "" if there are none.
	// An update that was made of those two has keptUnlogged, if it did keep them.
	digest string
	// txid is 0 where the database does not tell.
	txid int64
	// rows has the id of the row, and then that of an insert which has been merged into it, or 0.
	rows [2]int64
}

// RepairChanges turns a page of an attached table's log into whole changes, in the order in which they
// were made, with their rows. full says that more of the log may follow. It returns ErrDrifted if the
// table's snapshot must be brought up to date first.
func (tx *Tx) RepairChanges(o *value.Object, changes []Change, full bool) ([]Change, error) {
	return tx.repairWith(o, changes, full, tx.take)
}

// repairWith is RepairChanges, with the function that fetches what else the page's transactions did to its records.
func (tx *Tx) repairWith(o *value.Object, changes []Change, full bool, read func(*value.Object, sql) ([]Change, error)) ([]Change, error) {
	if o.Table == nil {
		return changes, nil
	}
	if test := tx.restOf(o, changes, full); test.text != "" {
		rest, err := read(o, test)
		if err != nil {
			return nil, err
		}
		changes = append(changes, rest...)
	}
	changes = inTransactionOrder(changes)
	return changes, tx.readImages(o, changes)
}

// restOf returns a test for the changes after a full page that the same transactions made to the
// same records. It is empty if there can be none.
func (tx *Tx) restOf(o *value.Object, changes []Change, full bool) sql {
	if !full || changes[0].txid == 0 {
		return sql{}
	}
	records := textColumn(changes, "", func(c Change) string { return c.record })
	pairs := tx.rows([]column{records, integerColumn(changes, "", func(c Change) int64 { return c.txid })}, len(changes))
	// The sum keeps the planner to the index on records.
	return compose(`%s AND %s AND id + 0 > %s AND (record, txid) IN (SELECT * FROM %s)`,
		tx.narrow(raw("record"), records, len(changes)), tx.logOf(o), tx.integer(changes[len(changes)-1].ID), pairs)
}

// inTransactionOrder puts what each transaction did to a record in the order in
// which it did it, and makes a delete and the insert after it an update.
func inTransactionOrder(changes []Change) []Change {
	type recordInTx struct {
		record string
		txid   int64
	}
	positions := make(map[recordInTx][]int, len(changes))
	for i, c := range changes {
		if c.txid != 0 {
			key := recordInTx{c.record, c.txid}
			positions[key] = append(positions[key], i)
		}
	}
	for _, at := range positions {
		if len(at) == 1 {
			continue
		}
		steps := make([]Change, len(at))
		for i, position := range at {
			steps[i] = changes[position]
		}
		steps = chained(steps)
		for i, position := range at {
			if i+1 < len(steps) && replacesRow(steps[i], steps[i+1]) {
				deletion, insertion := &steps[i], &steps[i+1]
				deletion.new = insertion.new
				deletion.rows[1] = insertion.rows[0]
				insertion.new = ""
				deletion.digest = digestOfUpdate(deletion.digest, insertion.digest)
			}
			steps[i].ID = changes[position].ID
			changes[position] = steps[i]
		}
	}
	return slices.DeleteFunc(changes, func(c Change) bool { return c.old == "" && c.new == "" })
}

// replacesRow reports whether two changes are a delete and an insert that count as one update.
// A delete that Morrow made stays one, or the runs that share a transaction would show.
func replacesRow(first, second Change) bool {
	deletedByMorrow := first.Origin.Deleting && !second.Origin.Deleting
	return first.old != "" && first.new == "" && second.old == "" && !deletedByMorrow
}

// chained orders changes so that each begins with the row that the last one left.
// Triggers fire when their statement ends, so one of the application's, fired for
// an earlier row, can change a later row again before its first change is logged.
// A change that nobody watches breaks the chain, and the log's order then stands.
func chained(steps []Change) []Change {
	from, surplus := map[string][]Change{}, map[string]int{}
	for _, c := range steps {
		from[c.old] = append(from[c.old], c)
		surplus[c.old]++
		surplus[c.new]--
	}
	// The chain starts at the row that is left more often than it is reached, or else where the log does.
	first := slices.IndexFunc(steps, func(c Change) bool { return surplus[c.old] > 0 })
	row := steps[max(0, first)].old
	var chain []Change
	for len(from[row]) > 0 {
		next := from[row][0]
		chain = append(chain, next)
		from[row] = from[row][1:]
		row = next.new
	}
	if len(chain) < len(steps) {
		return steps
	}
	return chain
}
