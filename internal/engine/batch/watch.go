package batch

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/flow"
)

// markWatches notes, for each arm and timer that has just begun to follow a record, the last
// change in the log that it has seen. It must come before the next write, because the arm
// has to follow that write, whichever run makes it.
func (w *wave) markWatches() error {
	var watches []*flow.Time
	for _, m := range w.members {
		if !m.left {
			watches = append(watches, m.run.NewWatches()...)
		}
	}
	if len(watches) == 0 {
		return nil
	}
	records := map[string][]string{}
	for _, watch := range watches {
		object := watch.Record.Object.Name
		records[object] = append(records[object], watch.Record.ID())
	}
	last, err := w.lastChanges(records)
	for _, watch := range watches {
		watch.AfterChange = last[watch.Record.Object.Name][watch.Record.ID()]
	}
	return err
}

// lastChanges returns, by object and id, the last change in the log to each of some
// records, or to any that it follows in turn.
func (b *batch) lastChanges(records map[string][]string) (last map[string]map[string]int64, err error) {
	last = map[string]map[string]int64{}
	for _, object := range slices.Sorted(maps.Keys(records)) {
		o := b.deployed.Objects[object]
		if last[object], err = match.Unmatched(b.tx, b.tx.NewCache(nil), o, b.deployed.Follows[o], records[object]); err != nil {
			return nil, err
		}
	}
	return last, nil
}
