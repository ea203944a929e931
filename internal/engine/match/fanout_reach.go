package match

import (
	"iter"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// altered returns the records, at the end of a path's refs, whose last field a change may alter, or which it deletes.
func altered(c store.Change, p formula.Path) []string {
	switch f := p.Last(); {
	case f.Rollup != nil:
		return f.Rollup.ParentsOf(c.Edit)
	case c.Old == nil || c.Old.Object != catalog.Owner(p):
		return nil
	case c.New == nil || !value.Equal(c.Old.Get(f), c.New.Get(f)):
		return []string{c.Old.ID()}
	default:
		return nil
	}
}

// listReached makes the list of the records that the page may reach.
func (f *fanOut) listReached() error {
	if err := f.totalPage(); err != nil {
		return err
	}
	f.reached = reachedList{tx: f.tx, log: f.log, inHand: map[*value.Object][]string{}}
	for _, o := range f.group {
		for refs, paths := range byRefs(f.deployed.Follows[o]) {
			var changed []string
			for _, p := range paths {
				changed = append(changed, f.alteredByPage(p)...)
			}
			if err := f.reach(o, refs, distinct(changed), func(ids []string) error { return f.reached.add(o, ids) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// alteredByPage is altered for every change of the page that the followers of a path must be told of.
func (f *fanOut) alteredByPage(p formula.Path) (ids []string) {
	if r := p.Last().Rollup; r != nil {
		return f.changedParents(r)
	}
	for _, c := range f.page {
		// What pointed to a deleted record may have a change of its own.
		if c.New != nil || !f.tx.OutlivesTarget(p[len(p)-2]) {
			ids = append(ids, altered(c, p)...)
		}
	}
	return ids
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
