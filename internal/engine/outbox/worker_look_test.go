package outbox

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

func TestALanesCallsInHandAreBoundedInSize(t *testing.T) {
	const lane, total = 1, 24
	payload := fmt.Sprintf(`{"url": %q}`, strings.Repeat("x", 1<<20))
	calls := make([]*store.Call, total)
	for i := range calls {
		calls[i] = &store.Call{Work: store.WorkKey{Lane: lane, Seq: int64(i + 1)}, Host: "example.com:443", Payload: payload}
	}
	s, err := store.Open(t.Context(), "", store.Options{Scratch: true, InMemory: true})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	l := &look{host: calls[0].Host, deployed: &catalog.Deployed{Lanes: map[int64]*catalog.Lane{lane: {}}}}
	q := newQueue(lane)
	made := 0
	err = s.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx) error {
		tx.AddCalls(calls)
		for q.more {
			p := q.nextPage(0)
			if err := l.read(tx, lane, p); err != nil {
				return err
			}
			q.add(p, 0)
			if q.bytes > queueBytes+q.largest {
				t.Errorf("%d calls are in hand, with %d bytes", len(q.inHand), q.bytes)
			}
			for ; len(q.waiting) > 0; made++ {
				q.forget(q.takeGroup()[0])
			}
		}
		return nil
	})
	if err != nil || made != total {
		t.Errorf("%d of %d calls were read: %v", made, total, err)
	}
}
