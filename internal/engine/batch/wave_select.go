package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// selectFor answers members that are at the same get, with one query.
func (w *wave) selectFor(group []*member) error {
	var (
		askers  []*member
		queries []store.Query
		key     *value.Field
	)
	for _, m := range group {
		s, _ := m.request.(*flow.Select)
		if slices.ContainsFunc(s.Filter, neverHolds) {
			m.run.Answer(flow.Answer{})
			continue
		}
		w.noteRead(m, s)
		if !m.left {
			askers = append(askers, m)
			key = s.Key
			queries = append(queries, store.Query{Object: s.Object, Filter: s.Filter, Order: s.Order, Limit: s.Limit})
		}
	}
	if len(askers) == 0 {
		return nil
	}
	// One row past a limit is enough to fail on it.
	limits := &w.deployed.Settings.Limits
	found, rows, err := w.tx.SelectMany(queries, key, store.Bound{Rows: limits.RowsRead + 1, Bytes: limits.Memory})
	if err != nil {
		return err
	}
	w.used = w.used.Plus(store.Usage{Queries: 1, RowsRead: len(rows), Memory: store.MemoryOf(rows)})
	o := queries[0].Object
	if !o.View {
		if err := w.cache.Adopt(o, rows); err != nil {
			return err
		}
	}
	for i, m := range askers {
		answer := flow.Answer{Rows: found[i].Rows, Unfiltered: found[i].Unfiltered}
		if !o.View {
			// Runs share the cache's one Row for each record, and so see their own writes.
			answer.Rows = make([]*value.Row, len(found[i].Rows))
			for j, row := range found[i].Rows {
				answer.Rows[j] = w.cache.Row(o, row.ID())
			}
		}
		if !m.Stalled() {
			m.run.Answer(answer)
		}
	}
	return nil
}

// neverHolds reports whether a condition is an "or" of nothing.
func neverHolds(c formula.Cond) bool { return c.Op == formula.Or && len(c.Args) == 0 }

// noteRead tells the conflict tracker which records a get could see.
func (w *wave) noteRead(m *member, s *flow.Select) {
	if test, ok := store.KeyTest(s.Filter, s.Key); ok {
		w.conflicts.readWhere(m, s.Object, s.Key, test.Value)
	} else {
		w.conflicts.read(m, conflictKey{object: s.Object})
	}
	for _, o := range s.Joins {
		w.conflicts.read(m, conflictKey{object: o})
	}
}
