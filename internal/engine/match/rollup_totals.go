package match

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// To match a child's change, the matcher needs its parent's total before and after, whatever has
// happened since, and however many children there are. So it keeps each parent's total as of the start
// of the log, and what each child contributes to it. A change replaces the kept contribution, and not
// the one in its own old row, so nothing is counted twice after a reload or a recount.

// A childState is a child as some change leaves it. Its row is nil if it is gone.
type childState struct {
	id    string
	row   *value.Row
	place int
}

// A totalChange is the total that the change at some place gives a parent.
type totalChange struct {
	place int
	total value.Value
}

// A totaller works out how a page of changes moves the totals of one rollup.
type totaller struct {
	tx     *store.Tx
	rollup *value.Rollup
	kept   *store.KeptRollup

	// before has totals as they were before the page, and changes has what the page then does to them.
	before  map[string]value.Value
	changes map[string][]totalChange
	// altered has the new contributions of the children whose kept ones are out of date.
	altered map[string]value.Contribution
	// candidates has, in order, the values that can become a parent's min or max as children leave it.
	candidates map[string][]value.Value
}

// newTotaller applies the states, in order, to what is kept. It writes nothing.
func newTotaller(tx *store.Tx, r *value.Rollup, kept *store.KeptRollup, states []childState) (*totaller, error) {
	t := &totaller{
		tx: tx, rollup: r, kept: kept,
		changes: map[string][]totalChange{}, altered: map[string]value.Contribution{}, candidates: map[string][]value.Value{},
	}
	children := make([]string, len(states))
	for i, s := range states {
		children[i] = s.id
	}
	current, err := tx.Contributions(kept, r, children)
	if err != nil {
		return nil, err
	}
	atStart := maps.Clone(current)
	moves, err := t.movesOf(states, current)
	if err != nil {
		return nil, err
	}
	if err := t.readParents(moves, atStart, children); err != nil {
		return nil, err
	}
	for _, m := range moves {
		t.apply(m)
	}
	return t, nil
}

// A move is a change of one child's contribution.
type move struct {
	place    int
	from, to value.Contribution
}

// movesOf returns what the states do to the current contributions, and brings those up to date.
func (t *totaller) movesOf(states []childState, current map[string]value.Contribution) (moves []move, err error) {
	// A row that was logged while a column was lost says nothing, so the live one stands in.
	var unreadable []string
	for _, s := range states {
		if !t.rollup.CanRead(s.row) {
			unreadable = append(unreadable, s.id)
		}
	}
	live, _, err := t.tx.Load(t.rollup.Child, unreadable, store.NoLock)
	if err != nil {
		return nil, err
	}
	for _, s := range states {
		if !t.rollup.CanRead(s.row) {
			s.row = live[s.id]
		}
		if m := (move{s.place, current[s.id], t.rollup.ContributionOf(s.row)}); !m.from.Equal(m.to) {
			moves = append(moves, m)
			current[s.id] = m.to
			t.altered[s.id] = m.to
		}
	}
	return moves, nil
}

// readParents reads the totals of the parents that the moves concern. For a min or a max it also
// finds the candidates of those that lose a child: the children in hand, and the best of the rest.
func (t *totaller) readParents(moves []move, atStart map[string]value.Contribution, children []string) (err error) {
	var parents, losing []string
	for _, m := range moves {
		if m.from.Parent != "" {
			losing = append(losing, m.from.Parent)
		}
		if m.to.Parent != "" {
			parents = append(parents, m.to.Parent)
		}
	}
	t.before, err = t.tx.Totals(t.kept, t.rollup, distinct(append(parents, losing...)))
	if err != nil || !t.rollup.IsExtreme() {
		return err
	}
	rest, err := t.tx.TotalsWithout(t.kept, t.rollup, distinct(losing), children)
	for parent, best := range rest {
		t.candidates[parent] = []value.Value{}
		t.addCandidate(value.Contribution{Parent: parent, Value: best})
	}
	for _, c := range atStart {
		t.addCandidate(c)
	}
	return err
}

func distinct(ids []string) []string {
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (t *totaller) addCandidate(c value.Contribution) {
	if values := t.candidates[c.Parent]; values != nil && !c.Value.IsNull() {
		i, _ := slices.BinarySearchFunc(values, c.Value, value.Compare)
		t.candidates[c.Parent] = slices.Insert(values, i, c.Value)
	}
}

// apply takes a child's value from one parent, and gives its new value to the same parent or another.
func (t *totaller) apply(m move) {
	totals := map[string]value.Value{}
	if parent := m.from.Parent; parent != "" {
		totals[parent] = t.without(m.from)
	}
	if parent := m.to.Parent; parent != "" {
		total, same := totals[parent]
		if !same {
			total = t.latest(parent)
		}
		totals[parent] = t.rollup.Add(total, m.to.Value)
		t.addCandidate(m.to)
	}
	for parent, total := range totals {
		if !value.Equal(total, t.latest(parent)) {
			t.changes[parent] = append(t.changes[parent], totalChange{m.place, total})
		}
	}
}

// without returns a parent's total once it has lost a contribution.
func (t *totaller) without(c value.Contribution) value.Value {
	if !t.rollup.IsExtreme() {
		return t.rollup.Subtract(t.latest(c.Parent), c.Value)
	}
	values := t.candidates[c.Parent]
	i, _ := slices.BinarySearchFunc(values, c.Value, value.Compare)
	values = slices.Delete(values, i, i+1)
	t.candidates[c.Parent] = values
	if len(values) == 0 {
		return t.rollup.Empty()
	}
	return t.rollup.Add(values[0], values[len(values)-1])
}

// latest returns a parent's total after the moves that have been applied.
func (t *totaller) latest(parent string) value.Value {
	if changes := t.changes[parent]; len(changes) > 0 {
		return changes[len(changes)-1].total
	}
	return t.before[parent]
}

// at returns a parent's total just before the change at a place, and the place of its next change, or else end.
// known is false for a parent that must be passed to read first.
func (t *totaller) at(parent string, place, end int) (total value.Value, next int, known bool) {
	total, known = t.before[parent]
	changes := t.changes[parent]
	i, _ := slices.BinarySearchFunc(changes, place, func(c totalChange, place int) int { return c.place - place })
	if i > 0 {
		total = changes[i-1].total
	}
	if i < len(changes) {
		return total, changes[i].place, known
	}
	return total, end, known
}

// read reads the totals of parents that the page leaves as they are.
func (t *totaller) read(parents []string) error {
	totals, err := t.tx.Totals(t.kept, t.rollup, parents)
	maps.Copy(t.before, totals)
	return err
}

// save keeps the contributions and the totals as the page leaves them.
func (t *totaller) save() {
	totals := make(map[string]value.Value, len(t.changes))
	for parent := range t.changes {
		totals[parent] = t.latest(parent)
	}
	t.tx.SaveContributions(t.kept, t.rollup, t.altered)
	t.tx.SaveTotals(t.kept, t.rollup, totals)
}
