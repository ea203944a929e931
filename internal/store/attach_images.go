package store

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An image is a row of an attached table as its trigger logs it. It is a JSON object with the
// text of each field that flows use, or else a raw image: see postgres_images.go.

// maxLogged is the size of the largest value that a trigger logs. In place of a larger
// one, the image has the field's name after tooLarge.
const (
	maxLogged = 16 << 20
	tooLarge  = "!"
)

// imageFields returns the fields that an attached table's images have. The first is the id.
func imageFields(o *value.Object, w Watch) []*value.Field {
	return slices.DeleteFunc(slices.Clone(o.Fields), func(f *value.Field) bool {
		return f.Lost() != "" || slices.Contains(w.Unused, f.Name)
	})
}

// readImages parses the old and new rows of the changes. A field that the transaction needs and either
// image lacks gets its present value in both, so that it reads as unchanged, and never as emptied.
// If the record is gone, it is value.Unread.
func (tx *Tx) readImages(o *value.Object, changes []Change) error {
	gaps, ids := map[int][]*value.Field{}, map[string]bool{}
	for i := range changes {
		c := &changes[i]
		var before, after []*value.Field
		c.Old, before = tx.readImage(o, c.record, c.old)
		c.New, after = tx.readImage(o, c.record, c.new)
		c.ChangesUnlogged = c.Old != nil && c.New != nil && c.digest == "" && c.New.IsPartial()
		if len(before)+len(after) > 0 {
			gaps[i] = slices.Concat(before, after)
			ids[c.record] = true
		}
	}
	if len(gaps) == 0 || o.Table.Lost != "" {
		return nil
	}
	if err := tx.checkSnapshot(o.Table); err != nil {
		return err
	}
	live, _, err := tx.Load(o, slices.Collect(maps.Keys(ids)), NoLock)
	for i, fields := range gaps {
		for _, f := range fields {
			v := value.Unread
			if row := live[changes[i].record]; row != nil {
				v = row.Get(f)
			}
			for _, row := range [...]*value.Row{changes[i].Old, changes[i].New} {
				if row != nil {
					row.Values[f.Index] = v
				}
			}
		}
	}
	return err
}

// readImage reads the image of a record. It also returns the fields that the transaction
// needs, and that are missing from the image or do not read as their type.
func (tx *Tx) readImage(o *value.Object, id, image string) (row *value.Row, missing []*value.Field) {
	if image == "" {
		return nil, nil
	}
	row = o.UnreadRow()
	var large []*value.Field
	if strings.HasPrefix(image, "{") {
		large = readTextImage(row, image)
	} else {
		readRawImage(row, image)
	}
	row.Values[o.ID().Index] = value.NewText(id)
	for _, f := range o.Fields {
		if row.Get(f).IsUnread() && !tx.omitted[f] && f.Lost() == "" && !slices.Contains(large, f) {
			missing = append(missing, f)
		}
	}
	return row, missing
}

// readTextImage sets the fields that an image has, and returns those that were too large to log.
func readTextImage(row *value.Row, image string) (large []*value.Field) {
	for key, item := range gjson.Parse(escapeControls(image)).ForEach {
		name, isLarge := strings.CutPrefix(key.Str, tooLarge)
		f := row.Object.Stored(name)
		switch {
		case f == nil || f.Lost() != "":
		case isLarge:
			large = append(large, f)
		case item.Type == gjson.Null:
			row.Values[f.Index] = value.Value{}
		default:
			// JSON is logged unchecked. Any other text that does not read is of a retyped column.
			if v := readImageValue(item.Str, f); !v.IsNull() || holdsJSON(f) {
				row.Values[f.Index] = v
			}
		}
	}
	return large
}

func holdsJSON(f *value.Field) bool { return f.Type.Kind == value.JSON || f.Type.Kind == value.List }

// escapeControls escapes the control characters, which SQLite's triggers leave as they are.
func escapeControls(image string) string {
	if !strings.ContainsFunc(image, func(r rune) bool { return r < ' ' }) {
		return image
	}
	escaped := make([]byte, 0, len(image)+len(image)/8)
	for _, b := range []byte(image) {
		if b < ' ' {
			escaped = fmt.Appendf(escaped, `\u%04x`, b)
		} else {
			escaped = append(escaped, b)
		}
	}
	return string(escaped)
}
