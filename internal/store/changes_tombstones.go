package store

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A deletion reaches the records with a foreign key to it as their own changes: the database
// empties the key, or deletes them. SQLite logs those before the deletion, and PostgreSQL after
// it, perhaps many pages later. There a tombstone keeps the deleted row for them to read.

// OutlivesTarget reports whether a ref that still points to a deleted record is sure to be
// emptied, changed or deleted further on in the log.
func (tx *Tx) OutlivesTarget(ref *value.Field) bool {
	if !tx.logsDeletionFirst() {
		return false
	}
	if ref.Column != nil {
		return ref.Column.IsForeignKey()
	}
	return ref.Type.Object.Table == nil
}

func (l ChangeLog) tombstones(o *value.Object) string { return l.source(o) + "/deleted" }

// AddTombstones keeps the rows that a page of an object's changes has deleted.
func (l ChangeLog) AddTombstones(o *value.Object, changes []Change) {
	if l.tx.logsDeletionFirst() {
		deletions := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.New != nil })
		l.copyTo(l.tombstones(o), deletions)
	}
}

// Tombstones returns the last row of each of the records that has a tombstone.
func (l ChangeLog) Tombstones(o *value.Object, records []string) (map[string]*value.Row, error) {
	tx := l.tx
	q := changesTable.selectSQL(tx, compose(`source = %s AND %s`, tx.text(l.tombstones(o)), tx.inTexts("record", records)))
	deletions, err := tx.readChanges(o, q)
	if err != nil {
		return nil, err
	}
	deletions, err = tx.RepairChanges(o, deletions, false)
	if err != nil {
		return nil, err
	}
	rows := map[string]*value.Row{}
	for _, c := range deletions {
		rows[c.record] = c.Old
	}
	return rows, nil
}

// DropTombstones deletes those of some related objects.
func (l ChangeLog) DropTombstones(objects []*value.Object) {
	l.dropTombstones(objects, raw("true"))
}

// DropTombstonesIfEmpty does so only if the objects have no change left in the log.
func (l ChangeLog) DropTombstonesIfEmpty(objects []*value.Object) {
	tests := make([]sql, len(objects))
	for i, o := range objects {
		tests[i] = l.tx.sql(`(SELECT id FROM @changes WHERE %s AND id > 0 ORDER BY id LIMIT 1) IS NULL`, l.of(o))
	}
	l.dropTombstones(objects, join(" AND ", tests))
}

func (l ChangeLog) dropTombstones(objects []*value.Object, when sql) {
	if !l.tx.logsDeletionFirst() {
		return
	}
	sources := make([]string, len(objects))
	for i, o := range objects {
		sources[i] = l.tombstones(o)
	}
	l.tx.later(l.tx.sql(`DELETE FROM @changes WHERE %s AND id > 0 AND %s`, l.tx.inTexts("source", sources), when))
}
