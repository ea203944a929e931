package store

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An object with capture: scan has no trigger. Morrow keeps an image of each record as it last saw it,
// and whoever finds a row otherwise logs the difference as a change, and keeps the new image.
//
// An image must never give way to an older one. So a transaction that compares a record either has
// its row locked and shares the object's scan lock, or has that lock alone.

// A Scan is what is stored of the scanning of one object.
type Scan struct {
	id    int64
	watch Watch
	// readings says how each field of the images was read from its column.
	readings map[string]string
	// Mark is how far back the next look must read.
	Mark ScanMark
	// Pass is how far the pass over all records has come.
	Pass PassCursor
	// ScannedAt is when those were stored, which a node that scans does at least once a minute.
	ScannedAt time.Time

	object *value.Object
	// fields are those of the images. If digested has any, each image also has a digest of those.
	fields, digested []*value.Field
	// known has the images that the transaction has compared and holds the locks for, or "" for no record.
	known map[string]string
}

var scansTable = newTable("scans",
	integerField("id", func(s *Scan) *int64 { return &s.id }).key(),
	structField("watch", func(s *Scan) *Watch { return &s.watch }),
	structField("readings", func(s *Scan) *map[string]string { return &s.readings }),
	structField("mark", func(s *Scan) *ScanMark { return &s.Mark }),
	structField("pass", func(s *Scan) *PassCursor { return &s.Pass }),
	timeField("scanned_at", func(s *Scan) *time.Time { return &s.ScannedAt }),
)

// ScanOf returns an object's Scan, or nil unless it is scanned, watched and there to be read.
func (tx *Tx) ScanOf(o *value.Object) (*Scan, error) {
	if !o.IsScanned() || o.Table.Lost != "" || tx.dryRun != nil {
		return nil, nil
	}
	if s, read := tx.scans[o]; read {
		return s, nil
	}
	s, err := tx.storedScan(o)
	if err != nil {
		return nil, err
	}
	if tx.scans == nil {
		tx.scans = map[*value.Object]*Scan{}
	}
	tx.scans[o] = s
	return s, nil
}

func (tx *Tx) storedScan(o *value.Object) (*Scan, error) {
	found, err := scansTable.selectRows(tx, compose(`%s AND object = %s`, tx.inOwnEnvironment(), tx.text(o.Name)))
	if len(found) == 0 {
		return nil, err
	}
	found[0].setUp(o, found[0].watch)
	return found[0], nil
}

// setUp works out the fields that a watch needs of an object.
func (s *Scan) setUp(o *value.Object, w Watch) {
	s.object = o
	s.known = map[string]string{}
	s.fields = imageFields(o, w)[1:]
	s.digested = nil
	if slices.Contains(w.Fields, value.UpdatedAtField) {
		s.digested = slices.DeleteFunc(slices.Clone(o.Fields[1:]), func(f *value.Field) bool { return f.Lost() != "" || slices.Contains(s.fields, f) })
	}
}

// Object returns the object that is scanned.
func (s *Scan) Object() *value.Object { return s.object }

// ChangedAt returns the field by which recent changes are found, or nil.
func (s *Scan) ChangedAt() *value.Field {
	if f := s.object.ChangedAt; f != nil && f.Lost() == "" {
		return f
	}
	return nil
}

// needed returns the fields that must be read to compare a row.
func (s *Scan) needed() []*value.Field {
	return withField(slices.Concat(s.fields, s.digested), s.ChangedAt())
}

// currentReadings returns the readings of the images that the scan makes now.
func (s *Scan) currentReadings() map[string]string {
	readings := map[string]string{}
	reading := func(f *value.Field) string {
		return fmt.Sprintln(f.Column.Name, f.Type, f.Encoding.Labels, f.Encoding.Unit, f.Encoding.Zone)
	}
	for _, f := range s.fields {
		readings[f.Name] = reading(f)
	}
	for _, f := range s.digested {
		readings[digestKey] += reading(f)
	}
	if f := s.ChangedAt(); f != nil {
		readings[changedAtKey] = reading(f)
	}
	return readings
}

// PrepareScan has the images of a scanned object hold the fields of a watch. Unless they do already,
// it reads the whole table, with no lock on it. It logs what has changed by the watch that was in force.
func (tx *Tx) PrepareScan(o *value.Object, w Watch) error {
	if !o.IsScanned() || !w.Logs() || o.Table.Lost != "" {
		return nil
	}
	s, err := tx.storedScan(o)
	if err != nil {
		return err
	}
	isNew := s == nil
	if isNew {
		s = &Scan{Mark: ScanMark{Since: tx.Now.Add(-ScanOverlap)}, ScannedAt: tx.Now}
		insert := scansTable.without("id").insertSQL(tx, []*Scan{s}, constant("env", value.NewText(tx.Env)), constant("object", value.NewText(o.Name)))
		if err := tx.scanOne(compose(`%s RETURNING id`, insert[0]), into(&s.id)); err != nil {
			return err
		}
	}
	s.setUp(o, w)
	readings := s.currentReadings()
	if isNew || !maps.Equal(readings, s.readings) {
		if err := tx.takeImages(s, readings); err != nil {
			return fmt.Errorf("cannot scan %s: %w", o.Table.TableName(), err)
		}
	}
	s.readings = readings
	s.watch.Unused = w.Unused
	scansTable.update(tx, []*Scan{s})
	clear(tx.scans)
	return nil
}

// takeImages gives every record an image with the scan's fields. A field that was not read so before counts as unchanged.
func (tx *Tx) takeImages(s *Scan, readings map[string]string) error {
	c := comparer{tx: tx, scan: s}
	for name, reading := range readings {
		if s.readings[name] != reading {
			c.unknown = append(c.unknown, name)
		}
	}
	s.Mark.Above = time.Time{}
	return tx.eachPage(s, func(rows []*value.Row, ids []string) error {
		for _, row := range rows {
			s.Mark.Above = later(s.Mark.Above, s.changedAtOf(row))
		}
		return c.compare(ids, rows)
	})
}

// captureScanned is Capture for a scanned object.
func (tx *Tx) captureScanned(o *value.Object, w Watch) error {
	if !w.Logs() {
		tx.dropScan(o.Name)
		return nil
	}
	if err := tx.PrepareScan(o, w); err != nil {
		return err
	}
	tx.later(tx.sql(`UPDATE @scans SET watch = %s WHERE %s AND object = %s`, tx.text(marshal(w)), tx.inOwnEnvironment(), tx.text(o.Name)))
	return nil
}

func (tx *Tx) dropScan(object string) {
	which := compose(`%s AND object = %s`, tx.inOwnEnvironment(), tx.text(object))
	tx.later(tx.sql(`DELETE FROM @seen WHERE scan = (SELECT id FROM @scans WHERE %s)`, which), tx.sql(`DELETE FROM @scans WHERE %s`, which))
	clear(tx.scans)
}

// SaveScan stores how far the looks and the pass have come.
func (tx *Tx) SaveScan(s *Scan) {
	s.ScannedAt = tx.Now
	scansTable.only("mark", "pass", "scanned_at").update(tx, []*Scan{s})
}

// IsBehind reports whether no node has scanned the table for far longer than it should.
func (s *Scan) IsBehind(now time.Time) bool { return now.Sub(s.ScannedAt) > 10*time.Minute }

// lockScan takes an object's scan lock. Rows that cannot be locked have only that to guard them.
func (tx *Tx) lockScan(o *value.Object, alone bool) {
	tx.Lock(Lock{Name: "scan " + o.Name, Exclusive: alone || o.Table.Unlockable})
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
