package match

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/store"
)

// A TRUNCATE logs no change, and the children that a reload brings back have never left their totals.
// But once a new child comes, those that are still missing must go, or it would be added to them.

// beforeTruncation returns how many of the changes come before the next TRUNCATE of any rollup's children.
func (f *fanOut) beforeTruncation(changes []store.Change) (int, error) {
	n := len(changes)
	for _, field := range f.rollups {
		places, err := f.tx.Truncations(field.Rollup.Child)
		if err != nil {
			return 0, err
		}
		for _, place := range places {
			if i := slices.IndexFunc(changes, func(c store.Change) bool { return c.ID > place }); i > 0 {
				n = min(n, i)
			}
		}
	}
	return n, nil
}

// dropTruncated takes the children that are gone out of the totals, if a page has the first new child since a TRUNCATE.
func (c recounter) dropTruncated(page []store.Change) error {
	child := c.rollup.Child
	i := slices.IndexFunc(page, func(change store.Change) bool { return change.Old == nil && change.New.Object == child })
	if i < 0 {
		return nil
	}
	places, err := c.tx.Truncations(child)
	places = slices.DeleteFunc(places, func(place int64) bool { return place <= c.kept.Truncation || place > page[i].ID })
	if err != nil || len(places) == 0 {
		return err
	}
	c.kept.Truncation = slices.Max(places)
	c.tx.SaveKeptRollup(c.kept)
	for after := ""; ; {
		children, err := c.tx.StillTruncated(child, c.kept.Truncation, after, Page)
		if err != nil || len(children) == 0 {
			return err
		}
		after = children[len(children)-1]
		states := make([]childState, len(children))
		for i, id := range children {
			states[i].id = id
		}
		if err := c.keep(states); err != nil {
			return err
		}
	}
}
