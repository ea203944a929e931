package batch

import (
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
)

// A Pass goes once through the work that a lane had due when it began, shared
// by this node's workers. Since it never goes back, work that has to wait is
// simply left behind for the next pass, and no claim has to wade through what
// earlier batches have deleted.
type Pass struct {
	// Pace outlasts the pass.
	Pace *Pace
	// ListsRecords has each batch fill in Result.Records.
	ListsRecords bool

	mu     sync.Mutex
	until  time.Time
	cursor store.Cursor
	over   bool
}

// claim takes turns, so that two workers never split what would fill one batch.
func (p *Pass) claim(tx *store.Tx, lane int64, limit int) (work []*store.Work, more bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.over {
		return nil, false, nil
	}
	if p.until.IsZero() {
		p.until = tx.Now
	}
	// This transaction may have read the clock before the one that began the pass.
	if tx.Now.Before(p.until) {
		tx.Now = p.until
	}
	if work, err = tx.NextWork(lane, p.cursor, p.until, limit, store.LockOrSkip); len(work) > 0 {
		p.cursor = work[len(work)-1].Cursor()
	}
	p.over = len(work) < limit
	return work, !p.over, err
}
