package match

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A transaction that publishes an event and one that pauses a run cannot see each other's writes.
// So neither tries to match them. New events and new ("fresh") arms are both left for a single
// matcher, which checks each against all that it has seen before.

// freshArmsPage is large, since each page reads all the events since its oldest arm.
const freshArmsPage = 5 * Page

// Events matches a page of fresh arms and one of new events. It returns how many
// there were, and whether there may be more.
func Events(tx *store.Tx, deployed *catalog.Deployed) (n int, more bool, err error) {
	if err := tx.TryLock("match events"); err != nil {
		return 0, false, err
	}
	fresh, err := tx.FreshArms(freshArmsPage)
	if err != nil {
		return 0, false, err
	}
	n = len(fresh)
	more = len(fresh) == freshArmsPage
	if err := offerEarlierEvents(tx, deployed, distinctKeys(fresh)); err != nil {
		return 0, false, err
	}
	events, moreEvents, err := tx.UnmatchedEvents(Page)
	if err != nil || len(events) == 0 {
		return n, more, err
	}
	if err := tx.OrderEvents(events); err != nil {
		return 0, false, err
	}
	bookmarkEventsForSuspended(tx, deployed, events)
	if err := offerNewEvents(tx, deployed, events); err != nil {
		return 0, false, err
	}
	return n + len(events), more || moreEvents, startTriggered(tx, deployed, events)
}

// EventKey returns the key by which an event finds the arms that wait for it. field, unless it
// is "", is a field of the event that must have the value v.
func EventKey(env, event, field string, v value.Value) string {
	return digest(env, event, field, v.Key().String())
}

// An eventIndex has, for each EventKey, the events that may meet an arm with that key, in order.
type eventIndex map[string][]*store.Event

func indexEvents(deployed *catalog.Deployed, events []*store.Event) eventIndex {
	index := eventIndex{}
	for _, e := range events {
		if deployed.Awaited[e.Name] == nil {
			continue
		}
		data := deployed.Events[e.Name].Data.Read(e.Data).Map()
		for _, field := range deployed.Awaited[e.Name] {
			key := EventKey(deployed.Env, e.Name, field, data[field])
			index[key] = append(index[key], e)
		}
	}
	return index
}

// pageSize returns how many waiting runs to offer the events to at once. Each that is met takes a copy of one.
func (index eventIndex) pageSize() int {
	largest := 0
	for _, events := range index {
		for _, e := range events {
			largest = max(largest, e.Data.Size())
		}
	}
	return store.PerPage(largest, Page)
}

// offer meets an arm with the first of the events that counts for it.
func (w *waiter) offer(a *store.Arm, index eventIndex) {
	if !fitsTables(w.InLane()) {
		return
	}
	events := index[a.Key]
	from, _ := slices.BinarySearchFunc(events, a.Since, func(e *store.Event, p store.Place) int { return e.Place.Compare(p) })
	for _, e := range events[from:] {
		if !e.After(a.Since) {
			continue
		}
		if a.Exact || w.ask(func(r *flow.Run) bool { return r.Matches(a.Index, e.Data, e.Place.At) }) {
			a.Since = e.Place
			a.Data = e.Data
			worklog.Meet(a, e.Place.At, e.Chain)
			w.writer.SaveArm(w.Entry, a)
			return
		}
	}
}

// offerNewEvents offers events to the arms that wait for them, other than fresh arms.
func offerNewEvents(tx *store.Tx, deployed *catalog.Deployed, events []*store.Event) error {
	index := indexEvents(deployed, events)
	if len(index) == 0 {
		return nil
	}
	keys, err := tx.ArmsWithKeys(slices.Collect(maps.Keys(index)))
	if err != nil {
		return err
	}
	return visitWaiters(tx, deployed, distinctKeys(keys), index.pageSize(), func(w *waiter) {
		for _, a := range w.Arms {
			if !a.Fresh {
				w.offer(a, index)
			}
		}
	})
}

// offerEarlierEvents offers the fresh arms of some work the events that were matched before
// the arms were seen. Afterwards they are no longer fresh.
func offerEarlierEvents(tx *store.Tx, deployed *catalog.Deployed, keys []store.WorkKey) error {
	arms, err := readFreshArms(tx, keys)
	if err != nil || len(arms) == 0 {
		return err
	}
	since := arms[0].Since
	names := map[string]bool{}
	for _, a := range arms {
		names[a.Event] = true
		if a.Since.Compare(since) < 0 {
			since = a.Since
		}
	}
	// The pages start small, since a run that is working through a backlog needs only the next event.
	for page := min(8*len(arms), freshArmsPage); ; page = min(4*page, freshArmsPage) {
		events, more, err := tx.EventsAfter(since, slices.Sorted(maps.Keys(names)), page)
		if err != nil {
			return err
		}
		lastPage := !more
		arms, err = offerPage(tx, deployed, arms, indexEvents(deployed, events), lastPage)
		if err != nil || lastPage || len(arms) == 0 {
			return err
		}
		since = events[len(events)-1].Place
	}
}

func readFreshArms(tx *store.Tx, keys []store.WorkKey) ([]*store.Arm, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	work := make([]*store.Work, len(keys))
	for i, key := range keys {
		work[i] = &store.Work{WorkKey: key}
	}
	arms, err := tx.Arms(work)
	return slices.DeleteFunc(arms, func(a *store.Arm) bool { return !a.Fresh }), err
}

// offerPage offers fresh arms one page of earlier events, and returns the arms that need the next page.
func offerPage(tx *store.Tx, deployed *catalog.Deployed, arms []*store.Arm, index eventIndex, lastPage bool) ([]*store.Arm, error) {
	// Most arms have missed nothing, so their work is not locked until the last page.
	var keys []store.WorkKey
	for _, a := range arms {
		if lastPage || index[a.Key] != nil {
			keys = append(keys, a.Work)
		}
	}
	done := map[int64]bool{}
	err := visitWaiters(tx, deployed, distinctKeys(keys), index.pageSize(), func(w *waiter) {
		for _, a := range w.Arms {
			w.offer(a, index)
		}
		// Once an event has met one of a run's arms, no later event can matter to the others.
		done[w.Seq] = lastPage || slices.ContainsFunc(w.Arms, func(a *store.Arm) bool { return a.Met && a.Event != "" })
		for _, a := range w.Arms {
			if done[w.Seq] && a.Fresh {
				a.Fresh = false
				w.writer.SaveArm(w.Entry, a)
			}
		}
	})
	return slices.DeleteFunc(arms, func(a *store.Arm) bool { return done[a.Work.Seq] }), err
}
