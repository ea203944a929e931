package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/store"
)

// awaitBrake leaves out the items that a write has pulled into the past, unless that write has
// been matched to its end without tripping the flow's brake. See package brake.
func (b *batch) awaitBrake(items []*item) ([]*item, error) {
	// matched has an answer for each distinct mark.
	matched := map[string]bool{}
	for _, it := range items {
		mark := it.State.Pulled
		if _, known := matched[mark]; known || mark == "" {
			continue
		}
		done, err := b.isMatched(mark)
		if err != nil {
			return nil, err
		}
		matched[mark] = done
	}
	if len(matched) == 0 {
		return items, nil
	}
	// This is read after the log, so it shows what the last page did.
	tripped, err := b.tx.TrippedBrakes()
	isTripped := slices.Contains(tripped, b.lane.Flow)
	items = slices.DeleteFunc(items, func(it *item) bool {
		return it.State.Pulled != "" && (isTripped || !matched[it.State.Pulled])
	})
	for _, it := range items {
		it.State.Pulled = ""
	}
	return items, err
}

// isMatched reports whether the log has been matched as far as a mark says.
func (b *batch) isMatched(mark string) (bool, error) {
	pulled, err := store.ParsePulled(mark)
	o := b.deployed.Objects[pulled.Object]
	if err != nil || o == nil || pulled.LastChange == 0 {
		return true, err
	}
	first, _, err := b.tx.UnmatchedRange(b.deployed.RelatedGroup(o))
	return first == 0 || first > pulled.LastChange, err
}
