package match

import (
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// nextWork returns a lane's next page of work, which is shorter where its records are large,
// and reports whether more may follow.
func nextWork(tx *store.Tx, lane *catalog.Lane, after store.Cursor, locking store.Locking) (work []*store.Work, more bool, err error) {
	work, more, err = tx.WorkPage(lane.ID, after, store.Never, Page, locking)
	if err != nil || lane.Def == nil || lane.Def.Object == nil {
		return work, more, err
	}
	records := make([]string, len(work))
	for i, w := range work {
		records[i] = w.Record
	}
	n, err := tx.Fitting(lane.Def.Object, records)
	return work[:n], more || n < len(work), err
}

// takeReached takes up to limit of the records that a page has yet to reach. full is set
// if it took fewer because they are large.
func (f *fanOut) takeReached(o *value.Object, limit int) (ids []string, full bool, err error) {
	ids, err = f.log.TakeReached(o, limit)
	if err != nil {
		return nil, false, err
	}
	n, err := f.tx.Fitting(o, ids)
	if err != nil || n == len(ids) {
		return ids, false, err
	}
	return ids[:n], true, f.log.AddReached(o, ids[n:])
}
