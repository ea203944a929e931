package match

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Unmatched finds the records that have changes still in the log, either their own or to a record
// that they follow by the paths. It returns the ID of the last such change for each. It reads the
// followed records through the cache first, so what the cache has is no newer than the answer.
func Unmatched(tx *store.Tx, cache *store.Cache, o *value.Object, paths []formula.Path, records []string) (map[string]int64, error) {
	return latestOf(cache, o, paths, records, tx.Unmatched)
}

// inFlux is Unmatched for a sweep, which also leaves alone the records that a reload may be about to bring back.
func inFlux(tx *store.Tx, cache *store.Cache, o *value.Object, paths []formula.Path, records []string) (map[string]int64, error) {
	last, err := latestOf(cache, o, paths, records, tx.JustTruncated)
	if err != nil {
		return nil, err
	}
	unmatched, err := Unmatched(tx, cache, o, paths, records)
	maps.Copy(last, unmatched)
	return last, err
}

// latestOf returns the latest place that lookUp gives for each record, or for any that it follows.
func latestOf(
	cache *store.Cache, o *value.Object, paths []formula.Path, records []string, lookUp func(object string, records []string) (map[string]int64, error),
) (map[string]int64, error) {
	if len(paths) == 0 {
		return lookUp(o.Name, records)
	}
	// followers has, for each followed record by object and id, the records that follow it.
	var followers map[*value.Object]map[string][]string
	err := cache.Resolve(func() {
		followers = map[*value.Object]map[string][]string{}
		for _, id := range records {
			for _, p := range paths {
				row := cache.Row(o, id)
				for i := 0; i < len(p)-1 && row != nil && !row.Get(p[i]).IsNull(); i++ {
					target := p[i].Type.Object
					targetID := row.Get(p[i]).Text()
					if followers[target] == nil {
						followers[target] = map[string][]string{}
					}
					followers[target][targetID] = append(followers[target][targetID], id)
					row = cache.Row(target, targetID)
				}
			}
		}
	})
	cache.Stalled() // This clears any stall, which is not the caller's.
	if err != nil {
		return nil, err
	}
	last, err := lookUp(o.Name, records)
	if err != nil {
		return nil, err
	}
	for target, byID := range followers {
		changed, err := lookUp(target.Name, slices.Collect(maps.Keys(byID)))
		if err != nil {
			return nil, err
		}
		for targetID, change := range changed {
			for _, id := range byID[targetID] {
				last[id] = max(last[id], change)
			}
		}
	}
	return last, nil
}
