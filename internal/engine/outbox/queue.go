package outbox

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// A lane's calls are read a page at a time. Pages grow while the host keeps emptying them.
	smallestPage = 32
	largestPage  = 500
	// queueBytes is about the most memory that one lane's calls in hand take, and
	// callBytes what a call takes besides its payload, with its reply and its share of storing that.
	queueBytes = 16 << 20
	callBytes  = 5 << 10
	// rereadAfter is how long a call may wait in memory, where nothing tells it that its run was cancelled.
	// It is also how often a lane is read from its start, for the calls that committed out of order.
	rereadAfter = time.Second
)

// A queue is the calls that a worker has in hand from one lane. It does no I/O.
type queue struct {
	lane int64
	// waiting have not begun.
	waiting []*attempt
	// inHand has, by seq, each call that is waiting, in flight or answered, and bytes is their size.
	inHand map[int64]*attempt
	bytes  int
	// inFlight counts its requests.
	inFlight int
	// quickest is the least time that one of them has taken.
	quickest time.Duration

	// batchBytes is the most that the calls of a batch come to, unless one does so alone.
	batchBytes int

	// held is set if none of the lane's calls could leave at the last look.
	held bool

	cursor store.CallCursor
	// more is set if the database may have calls past the cursor.
	more     bool
	pageSize int
	// largest is the size of the largest call in the last page.
	largest int
	// rewoundAt is when the lane was last read from its start.
	rewoundAt time.Duration
}

// A callPage is what a look reads from one lane.
type callPage struct {
	// cursor is where it begins, and once it is read where it ends.
	cursor store.CallCursor
	size   int
	// skip has the calls past the cursor that are in hand already.
	skip map[int64]bool

	read, more bool
	attempts   []*attempt
}

func newQueue(lane int64) *queue {
	return &queue{lane: lane, inHand: map[int64]*attempt{}, pageSize: smallestPage, largest: callBytes, batchBytes: mostBatchBytes, more: true}
}

func (a *attempt) size() int { return callBytes + len(a.Payload) }

// room returns how many more calls fit in memory.
func (q *queue) room() int {
	if len(q.inHand) == 0 {
		return max(1, queueBytes/q.largest)
	}
	return max(0, queueBytes-q.bytes) / q.largest
}

// isShort reports whether it has too few calls waiting to keep the host busy, or to fill a batch.
func (q *queue) isShort() bool {
	return len(q.waiting) <= q.pageSize/2 || len(q.waiting) < q.waiting[0].sharers()
}

// runsLow reports whether it is worth a look to read more.
func (q *queue) runsLow() bool {
	return q.more && q.isShort() && (q.room() >= q.pageSize/2 || len(q.waiting) == 0 && q.room() > 0)
}

// nextPage says what to read next. Its size is 0 if nothing is needed.
func (q *queue) nextPage(now time.Duration) *callPage {
	if len(q.waiting) > 0 && now-q.waiting[0].takenAt > rereadAfter {
		q.dropWaiting()
		q.pageSize = max(smallestPage, q.pageSize/4)
	} else if q.runsLow() {
		q.pageSize = min(largestPage, 2*q.pageSize)
	}
	if !q.isShort() {
		return &callPage{}
	}
	size := q.pageSize
	if len(q.waiting) > 0 {
		size = max(size, q.waiting[0].sharers())
	}
	p := &callPage{size: min(size, q.room())}
	if !q.more && len(q.inHand) <= smallestPage || now-q.rewoundAt > rereadAfter {
		q.cursor = store.CallCursor{}
		q.rewoundAt = now
	}
	p.cursor = q.cursor
	// A call that is stored while the page is read may still be in it, so this is taken beforehand.
	p.skip = map[int64]bool{}
	for seq, a := range q.inHand {
		if a.Cursor().After(p.cursor) {
			p.skip[seq] = true
		}
	}
	return p
}

// add takes in a page.
func (q *queue) add(p *callPage, now time.Duration) {
	q.held = false
	if !p.read {
		q.more = true
		return
	}
	q.cursor = p.cursor
	q.more = p.more
	if len(p.attempts) > 0 {
		q.largest = callBytes
	}
	for _, a := range p.attempts {
		a.takenAt = now
		q.inHand[a.Work.Seq] = a
		q.bytes += a.size()
		q.largest = max(q.largest, a.size())
	}
	q.waiting = append(q.waiting, p.attempts...)
}

// forget lets go of a call, which a later page has again if it is still stored.
func (q *queue) forget(a *attempt) {
	delete(q.inHand, a.Work.Seq)
	q.bytes -= a.size()
}

// dropWaiting lets go of the calls that have not begun.
func (q *queue) dropWaiting() {
	for _, a := range q.waiting {
		q.forget(a)
	}
	q.waiting = nil
	q.cursor = store.CallCursor{}
	q.more = true
}

// ready reports whether it has a request to make. A batch waits for the calls that would fill it, if they are stored already.
func (q *queue) ready() bool {
	return len(q.waiting) > 0 && (len(q.waiting) >= q.waiting[0].sharers() || !q.runsLow())
}

// takeGroup removes and returns the first waiting call, with the others that can share its request.
func (q *queue) takeGroup() []*attempt {
	first := q.waiting[0]
	group := []*attempt{first}
	q.waiting[0] = nil
	q.waiting = q.waiting[1:]
	if first.sharers() == 1 {
		return group
	}
	bytes := first.sharedBytes()
	q.waiting = slices.DeleteFunc(q.waiting, func(a *attempt) bool {
		fits := len(group) < first.sharers() && a.shape == first.shape && bytes+a.sharedBytes() <= q.batchBytes
		if fits {
			group = append(group, a)
			bytes += a.sharedBytes()
		}
		return fits
	})
	return group
}

// shrinkBatches keeps further batches to half the size of one that was too large.
func (q *queue) shrinkBatches(refused []*attempt) {
	bytes := 0
	for _, a := range refused {
		bytes += a.sharedBytes()
	}
	q.batchBytes = min(q.batchBytes, bytes/2)
}

// putBack undoes takeGroup.
func (q *queue) putBack(group []*attempt) {
	q.waiting = slices.Concat(group, q.waiting)
	// The lane may have been found held while the group was out.
	if q.held {
		q.hold()
	}
}

// hold lets go of the waiting calls of a lane that a look did not list, as it has none that may leave.
func (q *queue) hold() {
	q.dropWaiting()
	q.more = false
	q.held = true
}
