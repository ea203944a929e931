//go:build unix

package torture

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"
)

// evidence is all that the checker is given.
type evidence struct {
	deploys                  []interval
	timed, waited, seen, own story
	firings                  []firing
	history                  map[string]int
	writes                   writes
}

func second(n int) time.Time { return time.Date(2030, time.January, 1, 0, 0, n, 0, time.UTC) }

// sound returns evidence with no flaw, under the edition that escalates after a second.
func sound() evidence {
	far := second(100_000)
	firingOfOne := func(schedule string, due int) firing {
		return firing{
			schedule: schedule, status: "completed", due: second(due), finished: second(due + 1),
			found: 1, matched: 1, started: 1, completed: 1, tally: 1,
		}
	}
	return evidence{
		deploys: make([]interval, 3),
		timed: story{
			{what: "insert", at: second(0), due: second(5), status: "open"},
			{what: "update", at: second(1), due: second(3), status: "open"},
			{what: "remind", at: second(3), due: second(3), number: 2},
			{what: "escalate", at: second(4), due: second(4), number: 2},
		},
		waited: story{
			{what: "insert", at: second(0), due: far, status: "open", kind: chased},
			{what: "chase", at: second(1), number: 2},
			{what: "update", at: second(2), due: far, status: "closed", number: 1},
			{what: "audit", at: second(3), number: 1},
			{what: "closed", at: second(3), number: 2},
		},
		seen: story{
			{what: "insert", at: second(0), due: far, status: "open", kind: counted},
			{what: "census", at: second(2), due: second(2)},
			{what: "pending remind", due: far},
			{what: "pending escalate", due: far.Add(time.Second)},
		},
		own:     story{{what: "beat", at: second(1), due: second(1)}, {what: "beat", at: second(2), due: second(2)}},
		firings: []firing{firingOfOne("beat", 1), firingOfOne("beat", 2), firingOfOne("census", 2)},
		history: map[string]int{
			"remind completed": 1, "escalate completed": 1, "remind cancelled": 1, "escalate cancelled": 1,
			"chase completed": 1, "audit completed": 1, "visit completed": 1, "tick completed": 2,
		},
		writes: writes{rows: 5},
	}
}

func (e evidence) flaws() []string {
	c := newChecker(e.deploys, e.firings)
	for _, s := range []story{e.timed, e.waited, e.seen, e.own} {
		c.checkStory(s)
	}
	c.checkFirings()
	c.checkHistory(e.history)
	c.checkWrites([]writes{e.writes})
	return slices.Sorted(maps.Keys(c.flaws))
}

func (s *story) drop(i int)   { *s = slices.Delete(*s, i, i+1) }
func (s *story) repeat(i int) { *s = slices.Insert(*s, i, (*s)[i]) }

func TestTheCheckerFindsEachFlaw(t *testing.T) {
	if flaws := sound().flaws(); len(flaws) > 0 {
		t.Fatalf("sound evidence has the flaws %q", flaws)
	}
	for _, test := range []struct {
		name, want string
		corrupt    func(*evidence)
	}{
		{"a timer never runs", lost, func(e *evidence) { e.timed.drop(2) }},
		{"a timer runs twice", doubled, func(e *evidence) { e.timed.repeat(2) }},
		{"a timer runs too soon", early, func(e *evidence) { e.timed[2].at = second(2) }},
		{"a timer runs for the old date", stale, func(e *evidence) { e.timed[2].due = second(5) }},
		{"a timer runs for a closed item", stale, func(e *evidence) { e.timed[1].status = "closed" }},
		{"a timer runs under an old version", stale, func(e *evidence) { e.timed[2].number = 1 }},
		{"a distant timer is gone", lost, func(e *evidence) { e.seen.drop(2) }},
		{"a distant timer is there twice", doubled, func(e *evidence) { e.seen.repeat(2) }},
		{"a deploy does not move a timer", lost, func(e *evidence) { e.seen[3].due = e.seen[0].due.Add(time.Hour) }},
		{"a paused run is gone", lost, func(e *evidence) { e.waited.drop(4) }},
		{"a paused run is not woken", lost, func(e *evidence) { e.waited[4].what = "pending chase" }},
		{"a paused run resumes twice", doubled, func(e *evidence) { e.waited.repeat(4) }},
		{"a paused run resumes too soon", early, func(e *evidence) { e.waited[4].what = "overdue" }},
		{"a paused run takes an arm that was not met", stale, func(e *evidence) { e.waited[4].what = "paid" }},
		{"a paused run changes its version", stale, func(e *evidence) { e.waited[1].number = 1 }},
		{"a change starts no run", lost, func(e *evidence) { e.waited.drop(3) }},
		{"a change starts two runs", doubled, func(e *evidence) { e.waited.repeat(3) }},
		{"a run sees another change", stale, func(e *evidence) { e.waited[3].number = 2 }},
		{"a firing leaves an item out", lost, func(e *evidence) { e.seen.drop(1) }},
		{"a firing takes an item twice", doubled, func(e *evidence) { e.seen.repeat(1) }},
		{"a firing takes a closed item", stale, func(e *evidence) { e.seen[0].status = "closed" }},
		{"a firing comes too soon", early, func(e *evidence) { e.own[0].at = second(0) }},
		{"a firing has no run", lost, func(e *evidence) { e.own.drop(0) }},
		{"a single firing has two runs", doubled, func(e *evidence) { e.own.repeat(0) }},
		{"a time fires twice", doubled, func(e *evidence) { e.firings[1].due = second(1) }},
		{"a time never fires", lost, func(e *evidence) { e.firings[1].due, e.own[1].due = second(3), second(3) }},
		{"a firing's counts do not add up", miscounted, func(e *evidence) { e.firings[2].skipped++ }},
		{"a firing's total is wrong", miscounted, func(e *evidence) { e.firings[2].tally++ }},
		{"history lacks a run", miscounted, func(e *evidence) { e.history["remind completed"]-- }},
		{"a run fails", miscounted, func(e *evidence) { e.history["pay failed"]++ }},
		{"a write is refused", failedWrite, func(e *evidence) { e.writes.failures = []error{errors.New("deadlock")} }},
		{"a write vanishes", failedWrite, func(e *evidence) { e.writes.rows++ }},
	} {
		e := sound()
		if test.corrupt(&e); !slices.Contains(e.flaws(), test.want) {
			t.Errorf("when %s, the checker finds %q, not %q", test.name, e.flaws(), test.want)
		}
	}
}
