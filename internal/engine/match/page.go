package match

import (
	"github.com/morrow-engine/morrow/internal/data/catalog"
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
