package match

import (
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A reachedList has the records that a page may reach, and has yet to be matched for. Most pages
// reach few enough for one step, so the list is stored only once it has outgrown that.
type reachedList struct {
	tx  *store.Tx
	log store.ChangeLog
	// inHand has the list, or is nil once it is stored.
	inHand map[*value.Object][]string
}

func (l *reachedList) add(o *value.Object, ids []string) error {
	if l.inHand == nil {
		return l.log.AddReached(o, ids)
	}
	l.inHand[o] = distinct(append(l.inHand[o], ids...))
	n := 0
	for _, listed := range l.inHand {
		n += len(listed)
	}
	if n > Page {
		return l.store()
	}
	return nil
}

func (l *reachedList) store() error {
	inHand := l.inHand
	l.inHand = nil
	for o, ids := range inHand {
		if err := l.log.AddReached(o, ids); err != nil {
			return err
		}
	}
	return nil
}

// take removes the records for one step from the list, and reports whether those are the last.
// They are a page at most, and fewer if they are large.
func (l *reachedList) take(objects []*value.Object) (records map[*value.Object][]string, last bool, err error) {
	for o, ids := range l.inHand {
		n, err := l.tx.Fitting(o, ids)
		if err == nil && n < len(ids) {
			err = l.store()
		}
		if err != nil {
			return nil, false, err
		}
	}
	if l.inHand != nil {
		return l.inHand, true, nil
	}
	records = map[*value.Object][]string{}
	room := Page
	for _, o := range objects {
		ids, err := l.log.TakeReached(o, room)
		if err != nil {
			return nil, false, err
		}
		n, err := l.tx.Fitting(o, ids)
		if err != nil {
			return nil, false, err
		}
		records[o] = ids[:n]
		room -= len(ids)
		if n < len(ids) {
			return records, false, l.log.AddReached(o, ids[n:])
		}
		if room == 0 {
			return records, false, nil
		}
	}
	return records, true, nil
}
