package match

import (
	"iter"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// alters reports whether a change updates the field at the end of a path, or deletes its record.
func alters(c store.Change, p formula.Path) bool {
	if c.Old == nil || c.Old.Object != catalog.Owner(p) {
		return false
	}
	return c.New == nil || !value.Equal(c.Old.Get(p.Last()), c.New.Get(p.Last()))
}

// listReached stores the list of the records that the page may reach.
func (f *fanOut) listReached() error {
	for _, o := range f.group {
		for refs, paths := range byRefs(f.deployed.Follows[o]) {
			var changed []string
			for _, c := range f.page {
				if c.New == nil && f.tx.OutlivesTarget(refs.Last()) {
					continue // What pointed to it has a change of its own.
				}
				if slices.ContainsFunc(paths, func(q formula.Path) bool { return alters(c, q) }) {
					changed = append(changed, c.Old.ID())
				}
			}
			if err := f.reach(o, refs, changed, func(ids []string) error { return f.log.AddReached(o, ids) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// byRefs yields each chain of refs that some paths go through, with the paths that end just after it.
func byRefs(paths []formula.Path) iter.Seq2[formula.Path, []formula.Path] {
	return func(yield func(formula.Path, []formula.Path) bool) {
		for i, p := range paths {
			refs := p[:len(p)-1]
			sameRefs := func(q formula.Path) bool { return slices.Equal(q[:len(q)-1], refs) }
			if slices.IndexFunc(paths, sameRefs) < i {
				continue
			}
			if !yield(refs, slices.DeleteFunc(slices.Clone(paths), func(q formula.Path) bool { return !sameRefs(q) })) {
				return
			}
		}
	}
}

// reach calls visit with the records of o whose refs lead to any of the targets, a page at a time.
// It goes back one ref at a time, so that each look-up can use that ref's index.
func (f *fanOut) reach(o *value.Object, refs formula.Path, targets []string, visit func(ids []string) error) error {
	if len(targets) == 0 {
		return nil
	}
	if len(refs) == 0 {
		return visit(targets)
	}
	ref := refs.Last()
	before := refs[:len(refs)-1]
	holder := o // The object that has ref.
	if len(before) > 0 {
		holder = before.Last().Type.Object
	}
	if tableLost(holder) {
		return nil
	}
	slices.Sort(targets)
	var found []string
	collect := func(row *value.Row) error {
		if _, points := slices.BinarySearch(targets, row.Get(ref).Text()); !points {
			return nil
		}
		found = append(found, row.ID())
		if len(found) < Page {
			return nil
		}
		full := found
		found = nil
		return f.reach(o, before, full, visit)
	}
	points := formula.Cond{Op: formula.In, Field: formula.Path{ref}, Value: value.NewTextList(targets)}
	err := f.tx.Scan(store.Query{Object: holder, Filter: []formula.Cond{points}}, func(rows []*value.Row) error {
		for _, row := range rows {
			if err := collect(row); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	// A record that has since been deleted, or pointed elsewhere, still pointed to a target when the change was made.
	if err := f.log.ScanPriorRows(holder, collect); err != nil {
		return err
	}
	return f.reach(o, before, found, visit)
}

// tableLost reports whether an object's records cannot be read. Whatever follows them is suspended.
func tableLost(o *value.Object) bool { return o.Table != nil && o.Table.Lost != "" }
