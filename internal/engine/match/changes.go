package match

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Page is how many changes, timers or records are matched together.
const Page = 2000

func lockName(object string) string { return "match " + object }

// Lock waits until this is the one transaction that matches the object, and those related to it.
func Lock(tx *store.Tx, deployed *catalog.Deployed, object string) {
	if o := deployed.Objects[object]; o != nil {
		for _, member := range deployed.RelatedGroup(o) {
			tx.Lock(store.Lock{Name: lockName(member.Name), Exclusive: true})
		}
	}
}

// Next matches one page of an object's log, and returns how many changes it had, or
// Page if there may be more. It returns store.ErrBusy if another transaction is matching the object.
// An object that has been detached since its name was read has no log.
func Next(tx *store.Tx, deployed *catalog.Deployed, object string) (int, error) {
	o := deployed.Objects[object]
	if o == nil {
		return 0, nil
	}
	for _, member := range deployed.RelatedGroup(o) {
		if err := tx.TryLock(lockName(member.Name)); err != nil {
			return 0, err
		}
	}
	if deployed.Related(o) {
		s := newSpread(tx, deployed, deployed.RelatedGroup(o))
		s.keeps = true
		return s.next()
	}
	changes, err := tx.TakeChanges(o, Page)
	if err != nil {
		return 0, err
	}
	taken := len(changes)
	if changes, err = tx.RepairChanges(o, changes, taken == Page); err != nil {
		return 0, err
	}
	keepChanges(tx, deployed, o, changes)
	_, err = matchChanges(tx, deployed, o, slices.DeleteFunc(changes, changesNothing), fits, false)
	return taken, err
}

func changesNothing(c store.Change) bool {
	return c.Old != nil && c.New != nil && slices.EqualFunc(c.Old.Values, c.New.Values, value.Equal)
}

// matchChanges applies changes to the lanes of their object, and to the arms that follow its
// records, as far as it concerns those lanes.
func matchChanges(
	tx *store.Tx, deployed *catalog.Deployed, o *value.Object, changes []store.Change, concerns func(*catalog.Lane) bool, onlyAhead bool,
) (store.Tally, error) {
	lanes := slices.DeleteFunc(slices.Clone(deployed.LanesOf[o]), func(lane *catalog.Lane) bool { return !concerns(lane) })
	tally, err := decide(tx, deployed, lanes, changes, nil, func(r *rules) {
		r.onlyAhead = onlyAhead
		for _, c := range changes {
			r.apply(c)
		}
	})
	if err != nil {
		return tally, err
	}
	return tally, followChanges(tx, deployed, o, changes, concerns)
}

// All matches an object's log to its end.
func All(tx *store.Tx, deployed *catalog.Deployed, o *value.Object) error {
	for {
		if n, err := Next(tx, deployed, o.Name); err != nil || n < Page {
			return err
		}
	}
}

// decide locks the lanes' work for the records that the changes and rows are
// about, calls apply with the rules of each lane, and writes what comes of it.
func decide(
	tx *store.Tx, deployed *catalog.Deployed, lanes []*catalog.Lane, changes []store.Change, rows []*value.Row, apply func(*rules),
) (store.Tally, error) {
	var (
		records, deleted     []string
		paths, paused, steps []int64
	)
	for _, c := range changes {
		if records = append(records, c.Row().ID()); c.New == nil {
			deleted = append(deleted, c.Old.ID())
		}
	}
	for _, row := range rows {
		records = append(records, row.ID())
	}
	for _, lane := range lanes {
		if lane.PathDef != nil {
			paths = append(paths, lane.ID)
			paused = append(paused, lane.PausedRuns...)
		} else if lane.Kind != catalog.Fired {
			steps = append(steps, lane.ID)
		}
	}
	work, err := tx.WorkFor(paths, records)
	if err != nil {
		return store.Tally{}, err
	}
	// Other work cares only for a deletion, and a busy record can have very many.
	queued, err := tx.WorkFor(steps, deleted)
	if err != nil {
		return store.Tally{}, err
	}
	retries, err := tx.RetriesFor(paused, records)
	if err != nil {
		return store.Tally{}, err
	}
	// A paused run may be in both, and goes by the rules of just one lane.
	ownRules := func(w *store.Work) bool { return ruledBy(deployed, w).ID == w.Lane }
	work = append(work, slices.DeleteFunc(retries, ownRules)...)
	work = append(work, slices.DeleteFunc(queued, func(w *store.Work) bool { return !ownRules(w) })...)
	spent, err := readSpent(tx, lanes, changes, rows)
	if err != nil {
		return store.Tally{}, err
	}
	return settle(tx, deployed, func(writer *worklog.Writer, cache *store.Cache) {
		for _, lane := range lanes {
			if fits(lane) {
				apply(newRules(lane, writer, cache, work, spent))
			}
		}
		writer.DivideAmongSiblings()
	})
}

// settle writes the writer that decide fills once the cache has every record that it
// asks for. The sheets of the calls before that are thrown away.
func settle(tx *store.Tx, deployed *catalog.Deployed, decide func(*worklog.Writer, *store.Cache)) (store.Tally, error) {
	var writer *worklog.Writer
	cache := tx.NewCache(nil)
	err := cache.Settle(func() {
		writer = worklog.NewWriter(deployed)
		decide(writer, cache)
	})
	if err != nil {
		return store.Tally{}, err
	}
	return writer.Tally, writer.Write(tx)
}
