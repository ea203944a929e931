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

// A publisher and a run that is just pausing cannot see each other. So neither
// looks: new events and new arms are both left for one matcher, which checks each
// against all that it has seen before.

// freshPage is large, since each page reads the events since its oldest arm.
const freshPage = 5 * Page

// Events matches a page of fresh arms and one of new events. It returns how many
// there were, and whether there may be more.
func Events(tx *store.Tx, deployed *catalog.Deployed) (n int, more bool, err error) {
	if err := tx.TryLock("match events"); err != nil {
		return 0, false, err
	}
	fresh, err := tx.FreshArms(freshPage)
	if err != nil {
		return 0, false, err
	}
	n, more = len(fresh), len(fresh) == freshPage
	if err := catchUp(tx, deployed, distinct(fresh)); err != nil {
		return 0, false, err
	}
	events, err := tx.UnmatchedEvents(Page)
	if err != nil || len(events) == 0 {
		return n, more, err
	}
	if err := tx.OrderEvents(events); err != nil {
		return 0, false, err
	}
	keepEvents(tx, deployed, events)
	if err := resume(tx, deployed, events); err != nil {
		return 0, false, err
	}
	return n + len(events), more || len(events) == Page, trigger(tx, deployed, events)
}

// EventKey returns the key of the arms that an event may meet if its field, if
// one is named, has a value.
func EventKey(env, event, field string, v value.Value) string {
	return digest(env, event, field, v.Key().String())
}

// An eventIndex has the events that may meet an arm with each key, in order.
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

// offer meets an arm with the first of the events that counts for it.
func (w *waiter) offer(a *store.Arm, index eventIndex) {
	if !fits(w.InLane()) {
		return
	}
	events := index[a.Key]
	from, _ := slices.BinarySearchFunc(events, a.Since, func(e *store.Event, p store.Place) int { return e.Place.Compare(p) })
	for _, e := range events[from:] {
		if !e.After(a.Since) {
			continue
		}
		if a.Exact || w.ask(func(r *flow.Run) bool { return r.Matches(a.Index, e.Data, e.Place.At) }) {
			a.Since, a.Data = e.Place, e.Data
			worklog.Meet(a, e.Place.At, e.Chain)
			w.writer.SaveArm(w.Entry, a)
			return
		}
	}
}

func resume(tx *store.Tx, deployed *catalog.Deployed, events []*store.Event) error {
	index := indexEvents(deployed, events)
	if len(index) == 0 {
		return nil
	}
	keys, err := tx.ArmsWithKeys(slices.Collect(maps.Keys(index)))
	if err != nil {
		return err
	}
	return visit(tx, deployed, distinct(keys), func(w *waiter) {
		for _, a := range w.Arms {
			if !a.Fresh {
				w.offer(a, index)
			}
		}
	})
}

// catchUp offers fresh arms the events that were matched before they were seen.
func catchUp(tx *store.Tx, deployed *catalog.Deployed, keys []store.WorkKey) error {
	if len(keys) == 0 {
		return nil
	}
	work := make([]*store.Work, len(keys))
	for i, key := range keys {
		work[i] = &store.Work{WorkKey: key}
	}
	arms, err := tx.Arms(work)
	if arms = slices.DeleteFunc(arms, func(a *store.Arm) bool { return !a.Fresh }); err != nil || len(arms) == 0 {
		return err
	}
	since, names := arms[0].Since, map[string]bool{}
	for _, a := range arms {
		if names[a.Event] = true; a.Since.Compare(since) < 0 {
			since = a.Since
		}
	}
	// The pages grow, since a run that is working through a backlog needs only the next event.
	for page := min(8*len(arms), freshPage); ; page = min(4*page, freshPage) {
		events, err := tx.EventsAfter(since, slices.Sorted(maps.Keys(names)), page)
		if err != nil {
			return err
		}
		// Most arms have missed nothing, and are spared a visit until the last page.
		index, last := indexEvents(deployed, events), len(events) < page
		var visited []store.WorkKey
		for _, a := range arms {
			if last || index[a.Key] != nil {
				visited = append(visited, a.Work)
			}
		}
		// Once one of a run's arms is met, no later event can matter to the others.
		settled := map[int64]bool{}
		err = visit(tx, deployed, distinct(visited), func(w *waiter) {
			for _, a := range w.Arms {
				w.offer(a, index)
			}
			settled[w.Seq] = last || slices.ContainsFunc(w.Arms, func(a *store.Arm) bool { return a.Met && a.Event != "" })
			for _, a := range w.Arms {
				if settled[w.Seq] && a.Fresh {
					a.Fresh = false
					w.writer.SaveArm(w.Entry, a)
				}
			}
		})
		if arms = slices.DeleteFunc(arms, func(a *store.Arm) bool { return settled[a.Work.Seq] }); err != nil || last || len(arms) == 0 {
			return err
		}
		since = events[len(events)-1].Place
	}
}
