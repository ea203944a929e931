package store

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Morrow logs its own writes to a scanned table as it makes them, with who is behind them. Whatever the
// application has done to a record is logged first, when the record is locked. So a timer waits for that to be matched.

// loadScanned is load for a scanned object's records that are being locked.
func (tx *Tx) loadScanned(s *Scan, ids []string, locking Locking, left room) (rows map[string]*value.Row, busy map[string]bool, err error) {
	o := s.object
	tx.lockScan(o, false)
	if rows, busy, err = tx.loadRows(o, ids, locking, left); err != nil {
		return nil, nil, err
	}
	var found []*value.Row
	var absent []string
	for _, id := range ids {
		switch _, known := s.known[id]; {
		case known || busy[id]:
		case rows[id] != nil:
			found = append(found, rows[id])
		default:
			absent = append(absent, id)
		}
	}
	c := comparer{tx: tx, scan: s}
	if err := c.compareLocked(found); err != nil {
		return nil, nil, err
	}
	return rows, busy, c.compareAbsent(absent)
}

// compareLocked compares rows that the transaction has locked, and remembers their images.
func (c comparer) compareLocked(rows []*value.Row) (err error) {
	if len(rows) == 0 {
		return nil
	}
	s, ids := c.scan, idsOf(rows)
	lacksField := func(row *value.Row) bool {
		return slices.ContainsFunc(slices.Concat(s.fields, s.digested), func(f *value.Field) bool { return row.Get(f).IsUnread() })
	}
	if slices.ContainsFunc(rows, lacksField) {
		if rows, err = c.tx.rowsToCompare(s, ids); err != nil {
			return err
		}
	}
	if err := c.compare(ids, rows); err != nil {
		return err
	}
	for _, row := range rows {
		s.known[row.ID()] = s.image(row)
	}
	return nil
}

// compareAbsent logs the deletion of those of some records that have an image. No row
// is there to lock, so that is left to whoever gets to remove the image.
func (c comparer) compareAbsent(ids []string) error {
	tx, s := c.tx, c.scan
	seen, err := tx.seenImages(s, ids)
	if err != nil || len(seen) == 0 {
		return err
	}
	// An image that was read after the row was not found may be that of a new record.
	gone, err := tx.missing(s.object, slices.Sorted(maps.Keys(seen)))
	if err != nil || len(gone) == 0 {
		return err
	}
	var differences []difference
	d := difference{at: tx.Now}
	q := tx.sql(`DELETE FROM @seen WHERE scan = %s AND %s RETURNING record, image`, tx.integer(s.id), tx.inTexts("record", gone))
	if err := tx.scanEach(q, func() { differences = append(differences, d) }, into(&d.id), into(&d.before)); err != nil {
		return err
	}
	return c.record(differences)
}

// scanForWriting returns the Scan of some rows' object, or nil, once it has logged what the application has done to them.
func (tx *Tx) scanForWriting(rows []*value.Row) (*Scan, error) {
	s, err := tx.ScanOf(rows[0].Object)
	if s == nil {
		return nil, err
	}
	return s, tx.lockUnknown(s, idsOf(rows))
}

// lockUnknown locks, and so compares, those of some records that the transaction has not compared yet.
func (tx *Tx) lockUnknown(s *Scan, ids []string) error {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return s.known[id] != "" })
	if len(ids) == 0 {
		return nil
	}
	_, _, err := tx.loadScanned(s, ids, LockOrWait, anyRoom)
	return err
}

// insertScanned logs the creation of rows that have just been inserted.
func (tx *Tx) insertScanned(s *Scan, origin Origin, rows []*value.Row) error {
	// An image that one of the ids has is that of an earlier record, whose deletion has gone unnoticed.
	if err := (comparer{tx: tx, scan: s}).compare(idsOf(rows), nil); err != nil {
		return err
	}
	return comparer{tx: tx, scan: s, origin: &origin}.compareLocked(rows)
}

// A dependent is some records of a scanned object whose foreign key points to records that are being deleted.
type dependent struct {
	scan *Scan
	ref  *value.Field
	ids  []string
}

// lockDependents finds and locks the scanned records that a deletion will change or delete.
func (tx *Tx) lockDependents(deleted []*value.Row, objects map[string]*value.Object) (all []dependent, err error) {
	ids := idsOf(deleted)
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		o := objects[name]
		for _, ref := range o.Fields {
			if ref.Type.Object != deleted[0].Object || ref.Column == nil || !ref.Column.IsForeignKey() || ref.Lost() != "" {
				continue
			}
			d := dependent{ref: ref}
			if d.scan, err = tx.ScanOf(o); err != nil {
				return nil, err
			} else if d.scan == nil {
				continue
			}
			points := formula.Cond{Op: formula.In, Field: formula.Path{ref}, Value: value.NewTextList(ids)}
			restore := tx.planByCost()
			d.ids, err = tx.texts(compose(`SELECT %s FROM %s WHERE %s ORDER BY 1`, fieldExpr(tx.dialect, "t", o.ID()), tx.from(o), tx.cond(points)))
			restore()
			if err != nil {
				return nil, err
			}
			if o == ref.Type.Object {
				d.ids = slices.DeleteFunc(d.ids, func(id string) bool { return slices.Contains(ids, id) })
			}
			if err := tx.lockUnknown(d.scan, d.ids); err != nil {
				return nil, err
			}
			all = append(all, d)
		}
	}
	return all, nil
}

// logDependents logs what a deletion has done to its dependents. As with a trigger, each foreign key makes an update of its own.
func (tx *Tx) logDependents(origin Origin, dependents []dependent) error {
	for i, d := range dependents {
		if len(d.ids) == 0 {
			continue
		}
		rows, err := tx.rowsToCompare(d.scan, d.ids)
		if err != nil {
			return err
		}
		for _, next := range dependents[i+1:] {
			keepRef(d.scan, next, rows)
		}
		c := comparer{tx: tx, scan: d.scan, origin: &origin}
		if err := c.compare(d.ids, rows); err != nil {
			return err
		}
		for _, row := range rows {
			d.scan.known[row.ID()] = d.scan.image(row)
		}
	}
	return nil
}

// keepRef gives rows back the value that their images have of a later dependent's ref.
func keepRef(s *Scan, next dependent, rows []*value.Row) {
	if next.scan != s || !slices.Contains(s.fields, next.ref) {
		return
	}
	for _, row := range rows {
		was := s.object.UnreadRow()
		readTextImage(was, s.known[row.ID()])
		row.Values[next.ref.Index] = was.Get(next.ref)
	}
}

// SeeLogged gives new images to the records that a trigger has logged, as an object goes over to being scanned.
// The caller holds off writers, so every change is then either in the log, or yet to be found.
func (tx *Tx) SeeLogged(o *value.Object) error {
	s, err := tx.ScanOf(o)
	if s == nil {
		return err
	}
	c := comparer{tx: tx, scan: s, origin: &Origin{Unlogged: true}}
	for after := ""; ; {
		ids, err := tx.texts(tx.sql(`SELECT DISTINCT record FROM @changes WHERE %s AND id > 0 AND record > %s ORDER BY record LIMIT %s`,
			tx.logOf(o), tx.text(after), number(scanPage)))
		if err != nil || len(ids) == 0 {
			return err
		}
		after = ids[len(ids)-1]
		rows, err := tx.rowsToCompare(s, ids)
		if err == nil {
			err = c.compare(ids, rows)
		}
		if err != nil {
			return err
		}
	}
}
