package match

import (
	"cmp"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A change to a record counts as an update of each that follows it through refs.
// So the logs of a circle of objects are matched as one, a page at a time: the
// records that the page may reach are listed, and it is then matched for a page
// of those in each transaction.

// mostEchoes is how many changes to one followed record a page may have, since
// each becomes an update of every record in hand.
const mostEchoes = 16

// A spread takes a circle's changes, a page at a time, to the records that they reach.
type spread struct {
	tx       *store.Tx
	deployed *catalog.Deployed
	circle   []*value.Object
	log      store.ChangeLog
	// concerns picks the lanes that the changes are matched for.
	concerns func(*catalog.Lane) bool
	// keeps is set if suspended lanes get a copy of each new page, and onlyAhead for an import.
	keeps, onlyAhead bool

	page  []store.Change
	tally store.Tally
}

// newSpread returns one that reads the triggers' log, for every lane that fits its tables.
func newSpread(tx *store.Tx, deployed *catalog.Deployed, circle []*value.Object) *spread {
	return &spread{tx: tx, deployed: deployed, circle: circle, log: tx.ChangeLog(), concerns: fits}
}

// next takes one step with the page in hand, or with a new one. It returns what Next does.
func (s *spread) next() (n int, err error) {
	s.page, err = readLogs(s.circle, s.log.FanOutPage)
	if err != nil {
		return 0, err
	}
	begun := len(s.page) > 0
	more := true
	if !begun {
		more, err = s.beginPage()
		if err != nil || len(s.page) == 0 {
			return 0, err
		}
	}
	done, err := s.step()
	if err != nil {
		return 0, err
	}
	if done {
		s.endPage(more)
	} else if !begun {
		for _, o := range s.circle {
			s.log.BeginFanOut(o, s.partOf(o))
		}
	}
	if more || !done {
		return Page, nil
	}
	return len(s.page), nil
}

// beginPage reads the oldest changes, lists the records that they may reach, and reports whether the log has more.
func (s *spread) beginPage() (more bool, err error) {
	oldest, err := readLogs(s.circle, func(o *value.Object) ([]store.Change, error) { return s.log.Oldest(o, Page) })
	if err != nil {
		return false, err
	}
	size := pageSize(s.deployed, s.circle, oldest)
	s.page = oldest[:size]
	if s.keeps {
		for _, o := range s.circle {
			keepChanges(s.tx, s.deployed, o, s.partOf(o))
		}
	}
	return size < len(oldest) || size == Page, s.list()
}

// endPage takes the page out of the log, and keeps what it deleted for as long as a later page may read that.
func (s *spread) endPage(more bool) {
	if !more {
		// This page had all that the deletions of earlier pages did.
		s.log.DropTombstones(s.circle)
	}
	for _, o := range s.circle {
		changes := s.partOf(o)
		s.log.EndFanOut(o, changes)
		s.log.AddTombstones(o, changes)
	}
	s.log.DropTombstonesIfEmpty(s.circle)
}

// finishPage matches the rest of a page that is half spread, if there is one.
func (s *spread) finishPage() (err error) {
	s.page, err = readLogs(s.circle, s.log.FanOutPage)
	if err != nil || len(s.page) == 0 {
		return err
	}
	if err := s.stepToEnd(); err != nil {
		return err
	}
	s.endPage(true)
	return nil
}

// partOf returns the page's changes to one object.
func (s *spread) partOf(o *value.Object) []store.Change {
	return slices.DeleteFunc(slices.Clone(s.page), func(c store.Change) bool { return c.Row().Object != o })
}

func readLogs(circle []*value.Object, read func(*value.Object) ([]store.Change, error)) (all []store.Change, err error) {
	for _, o := range circle {
		changes, err := read(o)
		if err != nil {
			return nil, err
		}
		all = append(all, changes...)
	}
	slices.SortFunc(all, byID)
	return all, nil
}

func byID(a, b store.Change) int { return cmp.Compare(a.ID, b.ID) }

func pageSize(deployed *catalog.Deployed, circle []*value.Object, changes []store.Change) int {
	var followed []formula.Path
	for _, o := range circle {
		followed = append(followed, deployed.Follows[o]...)
	}
	echoes := map[recordKey]int{}
	for i, c := range changes {
		if slices.ContainsFunc(followed, func(p formula.Path) bool { return alters(c, p) }) {
			echoes[keyOf(c.Old)]++
		}
		if i == Page || echoes[keyOf(c.Row())] > mostEchoes {
			return i
		}
	}
	return len(changes)
}

// alters reports whether a change is to the field at the end of a path.
func alters(c store.Change, p formula.Path) bool {
	return c.Old != nil && c.Old.Object == catalog.Owner(p) && (c.New == nil || !value.Equal(c.Old.Get(p.Last()), c.New.Get(p.Last())))
}

// list lists the records that the page may reach.
func (s *spread) list() error {
	for _, o := range s.circle {
		paths := s.deployed.Follows[o]
		for i, p := range paths {
			// The paths that go the same way are seen to together, at the first of them.
			refs := p[:len(p)-1]
			sameWay := func(q formula.Path) bool { return slices.Equal(q[:len(q)-1], refs) }
			if slices.IndexFunc(paths, sameWay) < i {
				continue
			}
			var changed []string
			for _, c := range s.page {
				if c.New == nil && s.tx.OutlivesTarget(refs.Last()) {
					continue // What pointed to it has a change of its own.
				}
				if slices.ContainsFunc(paths, func(q formula.Path) bool { return sameWay(q) && alters(c, q) }) {
					changed = append(changed, c.Old.ID())
				}
			}
			if err := s.reach(o, refs, changed); err != nil {
				return err
			}
		}
	}
	return nil
}

// reach lists the records of o whose refs lead to any of the targets, going back
// one ref at a time so that each look-up can use that ref's index.
func (s *spread) reach(o *value.Object, refs formula.Path, targets []string) error {
	if len(targets) == 0 {
		return nil
	} else if len(refs) == 0 {
		return s.log.AddReached(o, targets)
	}
	holder, ref, before := o, refs.Last(), refs[:len(refs)-1]
	if len(before) > 0 {
		holder = before.Last().Type.Object
	}
	if tableLost(holder) {
		return nil
	}
	slices.Sort(targets)
	var found []string
	note := func(row *value.Row) error {
		if _, points := slices.BinarySearch(targets, row.Get(ref).Text()); !points {
			return nil
		}
		if found = append(found, row.ID()); len(found) < Page {
			return nil
		}
		full := found
		found = nil
		return s.reach(o, before, full)
	}
	points := formula.Cond{Op: formula.In, Field: formula.Path{ref}, Value: value.NewTextList(targets)}
	err := s.tx.Scan(store.Query{Object: holder, Filter: []formula.Cond{points}}, func(rows []*value.Row) (err error) {
		for i := 0; i < len(rows) && err == nil; i++ {
			err = note(rows[i])
		}
		return err
	})
	if err != nil {
		return err
	}
	// A record that has since left, or gone, pointed there still when the change was made.
	if err := s.log.ScanPriorRows(holder, note); err != nil {
		return err
	}
	return s.reach(o, before, found)
}

// step matches the page for the next of the listed records. Once those are done,
// it does so for the records that the page itself changes, and reports true.
func (s *spread) step() (done bool, err error) {
	page, err := divideAmongFollowers(s.tx, s.deployed, s.circle, s.page)
	if err != nil {
		return false, err
	}
	line, room := newTimeline(s.tx, s.deployed, s.log, page), Page
	records := map[*value.Object][]string{}
	for _, o := range s.circle {
		if room == 0 || len(s.deployed.Follows[o]) == 0 {
			continue
		}
		ids, err := s.log.TakeReached(o, room)
		if err != nil {
			return false, err
		}
		room -= len(ids)
		records[o] = slices.DeleteFunc(ids, func(id string) bool { return line.places[recordKey{o, id}] != nil })
	}
	done = room > 0
	for i, c := range s.page {
		if key := keyOf(c.Row()); done && line.places[key][0] == i {
			records[key.object] = append(records[key.object], key.id)
		}
	}
	for _, o := range s.circle {
		changes, err := line.changesOf(o, records[o])
		if err != nil {
			return false, err
		}
		tally, err := matchChanges(s.tx, s.deployed, o, changes, s.concerns, s.onlyAhead)
		if err != nil {
			return false, err
		}
		s.tally.Add(tally)
	}
	return done, nil
}

// all matches the page for every record, in this transaction.
func (s *spread) all() error {
	if err := s.list(); err != nil {
		return err
	}
	return s.stepToEnd()
}

func (s *spread) stepToEnd() error {
	for {
		done, err := s.step()
		if done || err != nil {
			return err
		}
	}
}

// tableLost reports whether an object's records cannot be read. Whatever follows them is suspended.
func tableLost(o *value.Object) bool { return o.Table != nil && o.Table.Lost != "" }
