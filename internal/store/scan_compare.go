package store

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// These are keys of an image or of a Scan's readings that no field can have.
const (
	digestKey    = "#"
	changedAtKey = "@"
)

// image returns a row as a trigger would log it, or "" for nil.
func (s *Scan) image(row *value.Row) string {
	if row == nil {
		return ""
	}
	image := appendFields(make([]byte, 0, 32*(1+len(s.fields))), row, s.fields)
	if s.digested != nil {
		sum := sha256.Sum256(appendFields(nil, row, s.digested))
		image = appendEntry(image, digestKey, value.NewText(base64.RawStdEncoding.EncodeToString(sum[:12])))
	}
	return closeImage(image)
}

func appendFields(image []byte, row *value.Row, fields []*value.Field) []byte {
	for _, f := range fields {
		switch v := encode(row.Get(f), f.Type.Kind); {
		case v.IsNull():
			image = appendEntry(image, f.Name, v)
		case len(v.Text()) > maxLogged:
			image = appendEntry(image, tooLarge+f.Name, value.NewInteger(int64(len(v.Text()))))
		default:
			image = appendEntry(image, f.Name, value.NewText(v.String()))
		}
	}
	return image
}

// appendEntry appends a comma, a key that needs no escaping, and a value.
func appendEntry(image []byte, key string, v value.Value) []byte {
	image = append(image, `,"`...)
	image = append(image, key...)
	return v.AppendJSON(append(image, `":`...))
}

func closeImage(entries []byte) string {
	if len(entries) == 0 {
		return "{}"
	}
	entries[0] = '{'
	return string(append(entries, '}'))
}

func (s *Scan) changedAtOf(row *value.Row) time.Time {
	if row == nil || s.ChangedAt() == nil {
		return time.Time{}
	}
	return row.Get(s.ChangedAt()).Datetime()
}

// seenImages returns the images of those of some records that have one.
func (tx *Tx) seenImages(s *Scan, ids []string) (map[string]string, error) {
	images := make(map[string]string, len(ids))
	if len(ids) == 0 {
		return images, nil
	}
	defer tx.planByKey()()
	var id, image string
	q := tx.sql(`SELECT record, image FROM @seen WHERE scan = %s AND %s`, tx.integer(s.id), tx.inTexts("record", ids))
	return images, tx.scanEach(q, func() { images[id] = image }, into(&id), into(&image))
}

// A comparer logs how some rows differ from their images, and keeps the new ones.
type comparer struct {
	tx   *Tx
	scan *Scan
	// origin is nil unless the differences are those of a write that Morrow has just made.
	origin *Origin
	// unknown has the keys whose values in the old images say nothing.
	unknown []string
}

// A difference is a record's image before and after.
type difference struct {
	id, before, after string
	at                time.Time
}

// compare compares the records with some ids. Those that have none of the rows are gone.
func (c comparer) compare(ids []string, rows []*value.Row) error {
	s := c.scan
	seen, err := c.tx.seenImages(s, slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return s.known[id] != "" }))
	if err != nil {
		return err
	}
	byID := make(map[string]*value.Row, len(rows))
	for _, row := range rows {
		byID[row.ID()] = row
	}
	var differences []difference
	for _, id := range ids {
		d := difference{id: id, before: s.known[id], after: s.image(byID[id]), at: c.timeOf(byID[id])}
		if d.before == "" {
			d.before = seen[id]
		}
		seen[id] = d.after
		if d.before != d.after {
			differences = append(differences, d)
		}
	}
	return c.record(differences)
}

// timeOf returns when a row changed: when its changed_at says, if that is since the last look, and else now.
func (c comparer) timeOf(row *value.Row) time.Time {
	if at := c.scan.changedAtOf(row); c.origin == nil && at.After(c.scan.Mark.Since) && at.Before(c.tx.Now) {
		return at
	}
	return c.tx.Now
}

// record logs the differences that are watched, in order of time, and keeps the new images.
func (c comparer) record(differences []difference) error {
	if len(differences) == 0 {
		return nil
	}
	tx := c.tx
	defer tx.planByKey()()
	var kept, gone, logged []difference
	slices.SortStableFunc(differences, func(a, b difference) int { return a.at.Compare(b.at) })
	for _, d := range differences {
		delete(c.scan.known, d.id)
		if d.after == "" {
			gone = append(gone, d)
		} else {
			kept = append(kept, d)
		}
		if c.isWatched(&d) {
			logged = append(logged, d)
		}
	}
	record := func(d difference) string { return d.id }
	scan := constant("scan", value.NewInteger(c.scan.id))
	tx.remove(tx.sql("@seen"), len(gone), textColumn(gone, "record", record), scan)
	inserts := tx.inserts(tx.sql("@seen"), len(kept), []column{
		textColumn(kept, "record", record), scan, textColumn(kept, "image", func(d difference) string { return d.after }),
	})
	tx.later(onConflict(inserts, "(scan, record) DO UPDATE SET image = excluded.image")...)
	if len(logged) == 0 || c.origin != nil && c.origin.Unlogged {
		return nil
	}
	origin := Origin{}
	if c.origin != nil {
		origin = *c.origin
	}
	tx.setOrigin(origin.encode()) // On SQLite this gives the transaction its write id.
	tx.insert(tx.sql("@changes"), len(logged),
		textColumn(logged, "record", record), constant("source", value.NewText(source(tx.Env, c.scan.object.Name))),
		textColumn(logged, "old_row", func(d difference) string { return d.before }),
		textColumn(logged, "new_row", func(d difference) string { return d.after }),
		columnOf(logged, "at", value.Datetime, func(d difference) value.Value { return value.NewDatetime(d.at) }),
		constant("origin", value.NewText(origin.encode())), computed("write_id", tx.writeID()))
	return nil
}

// isWatched reports whether a difference is to be logged. It gives the old image of an
// update the new one's value of each field that it lacks, so that this reads as unchanged.
func (c comparer) isWatched(d *difference) bool {
	w := c.scan.watch
	switch {
	case d.before == "":
		return w.Creates
	case d.after == "":
		return w.Deletes
	}
	before := gjson.Parse(d.before).Map()
	watched := false
	var completed []byte
	for key, item := range gjson.Parse(d.after).ForEach {
		name := strings.TrimPrefix(key.Str, tooLarge)
		oldKey := name
		if _, wasLarge := before[tooLarge+name]; wasLarge {
			oldKey = tooLarge + name
		}
		old, had := before[oldKey]
		if !had || slices.Contains(c.unknown, name) {
			oldKey = key.Str
			old = item
		}
		completed = append(completed, `,"`+oldKey+`":`+old.Raw...)
		differs := old.Raw != item.Raw
		watched = watched || differs && (slices.Contains(w.Fields, name) || slices.Contains(w.Fields, value.UpdatedAtField))
	}
	d.before = closeImage(completed)
	return watched
}
