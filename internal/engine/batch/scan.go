package batch

import (
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
)

// A Scan goes once through the work that a lane had due when it began, shared
// by this node's workers. Since it never goes back, work that has to wait is
// simply left behind for the next scan, and no claim has to wade through what
// earlier batches have deleted.
type Scan struct {
	// Sizer outlasts the scan.
	Sizer *Sizer
	// ListsWork has each batch fill in Result.Work.
	ListsWork bool

	mu     sync.Mutex
	until  time.Time
	cursor store.Cursor
	over   bool
}

// claim locks the scan's next work. Claims take turns, so that two workers never split what would fill one batch.
func (s *Scan) claim(tx *store.Tx, lane int64, limit int) (work []*store.Work, more bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.over {
		return nil, false, nil
	}
	if s.until.IsZero() {
		s.until = tx.Now
	}
	// This transaction may have read the clock before the one that began the scan.
	if tx.Now.Before(s.until) {
		tx.Now = s.until
	}
	work, more, err = tx.WorkPage(lane, s.cursor, s.until, limit, store.LockOrSkip)
	if len(work) > 0 {
		s.cursor = work[len(work)-1].Cursor()
	}
	s.over = !more
	return work, more, err
}
