package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A ledger notes what each member of a wave touches, and sends away any that
// would see or overwrite another's work. Those that are left have nothing to do
// with each other, so every order of them gives the same result.
//
// A nil ledger notes nothing. It serves where runs cannot meet.
type ledger struct {
	access *flow.Access
	marks  map[spot]*marks
}

// A spot is the records of an object that have a value in a field, whether or
// not there are any; or, with no field, all of them.
type spot struct {
	object *value.Object
	field  *value.Field
	key    value.Key
}

type marks struct{ readers, writers []*member }

func newLedger(access *flow.Access) *ledger {
	for _, contended := range access.Contended {
		if contended {
			return &ledger{access, map[spot]*marks{}}
		}
	}
	return nil
}

func (l *ledger) tracks(o *value.Object) bool { return l != nil && l.access.Contended[o] }

func (l *ledger) at(s spot) *marks {
	if l.marks[s] == nil {
		l.marks[s] = &marks{}
	}
	return l.marks[s]
}

func (l *ledger) readRecord(m *member, o *value.Object, id string) {
	if l.tracks(o) {
		l.read(m, spot{o, o.ID(), value.NewText(id).Key()})
	}
}

// read sends m away if another has written there. A writer that has left still
// counts, since its write is in the database until the wave is rolled back.
func (l *ledger) read(m *member, s spot) {
	if !l.tracks(s.object) || m.left {
		return
	}
	marks := l.at(s)
	for _, writer := range marks.writers {
		if writer != m {
			m.leave(undecided)
			return
		}
	}
	marks.readers = appendOnce(marks.readers, m)
}

// write notes an edit that m is about to make. Between m and one that has read
// what it changes, the earlier in the wave stays.
func (l *ledger) write(m *member, edits []value.Edit) {
	if l == nil {
		return
	}
	var spots []spot
	for _, e := range edits {
		spots = l.touch(m, e, spots)
	}
	for _, s := range spots {
		for _, reader := range l.at(s).readers {
			if !m.left && !reader.left && reader.place < m.place {
				m.leave(undecided)
			}
		}
	}
	if m.left {
		return
	}
	for _, s := range spots {
		marks := l.at(s)
		for _, reader := range marks.readers {
			if reader != m && !reader.left {
				reader.leave(undecided)
			}
		}
		marks.writers = appendOnce(marks.writers, m)
	}
}

// touch appends the spots that an edit writes, and reads those that its
// constraints depend on: the record's id, its unique values and its refs' targets.
func (l *ledger) touch(m *member, e value.Edit, spots []spot) []spot {
	o := e.Row().Object
	for _, f := range o.Fields {
		if f.Type.Kind == value.Ref && e.New != nil && !e.New.Get(f).IsNull() && (e.Old == nil || !value.Equal(e.Old.Get(f), e.New.Get(f))) {
			l.readRecord(m, f.Type.Object, e.New.Get(f).Text())
		}
	}
	if !l.tracks(o) {
		return spots
	}
	id := spot{o, o.ID(), e.Row().Values[0].Key()}
	l.read(m, id)
	spots = append(spots, spot{object: o}, id)
	for _, f := range l.access.Keys[o] {
		for _, row := range [...]*value.Row{e.Old, e.New} {
			if row == nil {
				continue
			}
			s := spot{o, f, row.Get(f).Key()}
			if spots = append(spots, s); f.Unique && !row.Get(f).IsNull() {
				l.read(m, s)
			}
		}
	}
	return spots
}

// appendOnce keeps a loop from adding the same member over and over.
func appendOnce(members []*member, m *member) []*member {
	if slices.Contains(members, m) {
		return members
	}
	return append(members, m)
}
