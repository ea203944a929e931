package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A conflictTracker notes what each member of a wave reads and writes, and puts back for
// a later wave any member that would see or overwrite another's work. The members that
// stay are independent, so every order of them gives the same result.
//
// A nil conflictTracker notes nothing. It serves where runs cannot conflict.
type conflictTracker struct {
	access *flow.Access
	uses   map[conflictKey]*keyUse
}

// A conflictKey stands for the records of an object that have a value in a field,
// whether or not there are any. With no field, it stands for all the object's records.
type conflictKey struct {
	object *value.Object
	field  *value.Field
	value  value.Key
}

// A keyUse has the members that have read and written a conflictKey.
type keyUse struct{ readers, writers []*member }

// newConflictTracker returns nil if the program's runs cannot conflict.
func newConflictTracker(access *flow.Access) *conflictTracker {
	for _, contended := range access.Contended {
		if contended {
			return &conflictTracker{access: access, uses: map[conflictKey]*keyUse{}}
		}
	}
	return nil
}

func (c *conflictTracker) tracks(o *value.Object) bool { return c != nil && c.access.Contended[o] }

func (c *conflictTracker) at(key conflictKey) *keyUse {
	if c.uses[key] == nil {
		c.uses[key] = &keyUse{}
	}
	return c.uses[key]
}

func (c *conflictTracker) readRecord(m *member, o *value.Object, id string) {
	switch {
	case c == nil || o == nil:
	case o.TotalsOf != nil:
		c.readWhere(m, o.TotalsOf.Child, o.TotalsOf.By, value.NewText(id))
	case c.tracks(o):
		c.read(m, conflictKey{object: o, field: o.ID(), value: value.NewText(id).Key()})
	}
}

// readWhere notes a read of the records that have a value in one of the object's Keys.
func (c *conflictTracker) readWhere(m *member, o *value.Object, f *value.Field, v value.Value) {
	key := conflictKey{object: o}
	// What a table will fill a column with is not known when a write is noted.
	if f.Column == nil || !f.Column.Defaulted {
		key.field = f
		key.value = v.Key()
	}
	c.read(m, key)
}

// read notes a read, or puts m back if another member has written the key.
// A writer that has left still
// counts, since its write is in the database until the wave is rolled back.
func (c *conflictTracker) read(m *member, key conflictKey) {
	if !c.tracks(key.object) || m.left {
		return
	}
	use := c.at(key)
	for _, writer := range use.writers {
		if writer != m {
			m.leave(undecided)
			return
		}
	}
	use.readers = appendOnce(use.readers, m)
}

// write notes edits that m is about to make. Between m and a member that has read
// what they change, the earlier in the wave stays.
func (c *conflictTracker) write(m *member, edits []value.Edit) {
	if c == nil {
		return
	}
	var keys []conflictKey
	for _, e := range edits {
		keys = c.touch(m, e, keys)
	}
	for _, key := range keys {
		for _, reader := range c.at(key).readers {
			if !m.left && !reader.left && reader.index < m.index {
				m.leave(undecided)
			}
		}
	}
	if m.left {
		return
	}
	for _, key := range keys {
		use := c.at(key)
		for _, reader := range use.readers {
			if reader != m && !reader.left {
				reader.leave(undecided)
			}
		}
		use.writers = appendOnce(use.writers, m)
	}
}

// touch appends the keys that an edit writes, and reads the keys that its
// constraints depend on: the record's id, its unique values and its refs' targets.
func (c *conflictTracker) touch(m *member, e value.Edit, keys []conflictKey) []conflictKey {
	o := e.Row().Object
	for _, f := range o.Fields {
		if setsRef(e, f) {
			c.readRecord(m, f.Type.Object, e.New.Get(f).Text())
		}
	}
	if !c.tracks(o) {
		return keys
	}
	id := conflictKey{object: o, field: o.ID(), value: e.Row().Values[0].Key()}
	c.read(m, id)
	keys = append(keys, conflictKey{object: o}, id)
	for _, f := range c.access.Keys[o] {
		for _, row := range [...]*value.Row{e.Old, e.New} {
			if row == nil {
				continue
			}
			key := conflictKey{object: o, field: f, value: row.Get(f).Key()}
			keys = append(keys, key)
			if f.Unique && !row.Get(f).IsNull() {
				c.read(m, key)
			}
		}
	}
	return keys
}

// setsRef reports whether f is a ref that an edit points at a new target.
func setsRef(e value.Edit, f *value.Field) bool {
	if f.Type.Kind != value.Ref || e.New == nil || e.New.Get(f).IsNull() {
		return false
	}
	return e.Old == nil || !value.Equal(e.Old.Get(f), e.New.Get(f))
}

// appendOnce keeps a loop from adding the same member over and over.
func appendOnce(members []*member, m *member) []*member {
	if slices.Contains(members, m) {
		return members
	}
	return append(members, m)
}
