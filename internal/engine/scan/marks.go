package scan

import (
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
)

// marks works out how far back each look must read. A row is dated when it is written, but shows only
// when its transaction commits. So the mark from before each open transaction began is kept, and
// the looks go back to it once, when that has ended. It does no I/O.
type marks struct {
	// next serves for the transactions that begin after the last look did.
	next store.ScanMark
	// open has the mark for each transaction that the last look found open.
	open map[string]store.ScanMark
	// ended has those of the transactions that it found to have ended. One of them may have
	// committed just after that look's snapshot, so the next look goes back for them too.
	ended []store.ScanMark

	// highest is the highest changed_at that has been read, and roseAt is when that last rose.
	highest, roseAt time.Time
}

func newMarks(stored store.ScanMark) *marks {
	return &marks{next: stored, highest: stored.Above}
}

// from returns the mark for a look that finds some transactions open.
func (m *marks) from(open []string) store.ScanMark {
	return earliest(m.next, slices.Concat(m.ended, m.justEnded(open)))
}

func (m *marks) justEnded(open []string) (ended []store.ScanMark) {
	for name, mark := range m.open {
		if !slices.Contains(open, name) {
			ended = append(ended, mark)
		}
	}
	return ended
}

// advance takes in a look that began at some time, and whose changes have been logged.
func (m *marks) advance(began, highest time.Time, open []string) {
	m.ended = m.justEnded(open)
	stillOpen := make(map[string]store.ScanMark, len(open))
	for _, name := range open {
		mark, known := m.open[name]
		if !known {
			mark = m.next
		}
		if !known && strings.HasPrefix(name, store.PreparedPrefix) {
			mark = earliest(m.next, m.ended) // It has just gone by another name.
		}
		stillOpen[name] = mark
	}
	m.open = stillOpen

	if highest.After(m.highest) {
		m.highest = highest
		m.roseAt = began
	}
	m.next = store.ScanMark{Since: began.Add(-store.ScanOverlap), Above: m.highest}
	// While rows keep coming, more may come that tie with the highest, or are a little before it.
	if m.roseAt.After(m.next.Since) {
		m.next.Above = m.highest.Add(-store.ScanOverlap)
	}
}

// oldest returns a mark from which a node that knows of no transaction misses nothing.
func (m *marks) oldest() store.ScanMark { return m.from(nil) }

func earliest(mark store.ScanMark, others []store.ScanMark) store.ScanMark {
	for _, other := range others {
		if other.Since.Before(mark.Since) {
			mark.Since = other.Since
		}
		if other.Above.Before(mark.Above) {
			mark.Above = other.Above
		}
	}
	return mark
}
