package batch

import (
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/store"
)

// freeSavepoints is how many waves get a savepoint each. PostgreSQL slows down
// for everyone once a transaction has kept 64, so later waves are of one run,
// and get a new savepoint only when a rollback has shown the need.
const freeSavepoints = 40

// runInWaves gives each task an outcome, unless the batch is full first.
func (b *batch) runInWaves(pending []*task) error {
	var (
		savepoint  = b.tx.Savepoint("wave")
		savepoints int
		// unsaved have completed since the savepoint, and savedUse is the usage at it.
		unsaved  []*task
		savedUse store.Usage
		// replays counts the runs that a rollback has undone and that are yet to be run again.
		replays  int
		replayed bool
		waiting  = map[string]bool{}
		progress bool
		singly   bool
		waves    int
	)
	for width := len(pending); len(pending) > 0 && (!progress || replays > 0 || b.cost < batchBudget); {
		if len(unsaved) > 0 && (savepoints < freeSavepoints || replayed && replays == 0) {
			savepoint.Release()
			savepoint, savepoints, unsaved, savedUse, replayed = b.tx.Savepoint("wave"), savepoints+1, nil, b.used, false
		}
		if savepoints >= freeSavepoints || singly {
			width = 1
		}
		var members []*task
		members, pending = nextWave(pending, width, waiting)
		replays = max(0, replays-len(members))
		w, err := b.runWave(members)
		if err != nil {
			return err
		}
		singly = singly || w.singly
		finished, again := w.sort()
		waves++
		for _, t := range members {
			t.wave = waves
			if t.outcome == held {
				t.addTo(waiting)
			}
			progress = progress || t.outcome == failed || t.outcome == judged || t.outcome == passedOver
		}
		if !w.spoiled {
			if len(finished) > 0 {
				b.used = b.used.Plus(w.used)
			}
			unsaved, pending, progress = append(unsaved, finished...), append(again, pending...), progress || len(finished) > 0
			width = max(1, 2*(len(members)-len(again)))
			continue
		}
		if err := savepoint.Undo(); err != nil {
			return err
		}
		b.cache, b.used = b.tx.NewCache(b.lane.Access.Locks), savedUse
		redo := slices.Concat(unsaved, finished)
		for _, t := range redo {
			t.outcome = undecided
		}
		if errors.Is(w.abort, errFull) {
			// What fitted before is run again, and all the rest is left.
			redo, again, pending = unsaved, nil, nil
		}
		replays, replayed = replays+len(redo), len(unsaved) > 0 || replayed
		unsaved, pending = nil, slices.Concat(redo, again, pending)
		if width = len(finished); w.abort != nil || width == 0 {
			width = (len(members) + 1) / 2
		}
	}
	// Left open, it would have SQLite copy each page that is yet to be written, and
	// PostgreSQL keep two transactions on each piece of work that is removed.
	savepoint.Release()
	return nil
}

// turns returns what a task must not share with another of its wave: its record,
// and its key. Either may be "" for none.
func (t *task) turns() [2]string {
	if t.key == "" {
		return [2]string{t.Record}
	}
	return [2]string{t.Record, "\x00" + t.key}
}

func (t *task) among(set map[string]bool) bool {
	turns := t.turns()
	return set[turns[0]] || set[turns[1]]
}

func (t *task) addTo(set map[string]bool) {
	for _, turn := range t.turns() {
		if turn != "" {
			set[turn] = true
		}
	}
}

// nextWave takes up to width tasks off the front. Those of one record or key go
// one at a time, in order, and not at all once one of them is waiting.
func nextWave(pending []*task, width int, waiting map[string]bool) (members, rest []*task) {
	taken := make(map[string]bool, min(width, len(pending)))
	for i, t := range pending {
		switch {
		case len(members) == width:
			return members, append(rest, pending[i:]...)
		case t.among(waiting):
			t.addTo(waiting)
			continue
		case t.among(taken):
			rest = append(rest, t)
		default:
			members = append(members, t)
		}
		t.addTo(taken)
	}
	return members, rest
}
