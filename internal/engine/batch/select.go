package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/flow"
	"github.com/morrow-engine/morrow/internal/formula"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// An ask is a member's Select.
type ask struct {
	*member
	*flow.Select
	// key is the place in Filter of the test that holds Key equal to a value, or -1.
	key    int
	answer flow.Answer
}

// selectFor answers members that are at the same get, with one query.
func (w *wave) selectFor(group []*member) error {
	var asks []*ask
	for _, m := range group {
		a := &ask{member: m, Select: m.request.(*flow.Select)} // A group is at one instruction.
		if slices.ContainsFunc(a.Filter, func(c formula.Cond) bool { return c.Op == formula.Or && len(c.Args) == 0 }) {
			m.run.Answer(flow.Answer{})
			continue
		}
		a.key = slices.IndexFunc(a.Filter, func(c formula.Cond) bool {
			return c.Op == formula.Equal && c.Other == nil && len(c.Field) == 1 && c.Field[0] == a.Key
		})
		if w.noteRead(a); !m.left {
			asks = append(asks, a)
		}
	}
	if len(asks) == 0 {
		return nil
	}
	query := w.selectEach
	if byKey(asks) {
		query = w.selectByKey
	}
	rows, err := query(asks)
	if err != nil {
		return err
	}
	w.used = w.used.Plus(store.Usage{Queries: 1, RowsRead: len(rows)})
	o := asks[0].Object
	if !o.View {
		if err := w.cache.Adopt(o, rows); err != nil {
			return err
		}
	}
	for _, a := range asks {
		if !o.View {
			// Runs share the cache's one Row for each record, and so see their own writes.
			found := make([]*value.Row, len(a.answer.Rows))
			for i, row := range a.answer.Rows {
				found[i] = w.cache.Row(o, row.ID())
			}
			a.answer.Rows = found
		}
		if !a.Stalled() {
			a.run.Answer(a.answer)
		}
	}
	return nil
}

func (w *wave) noteRead(a *ask) {
	s := spot{object: a.Object}
	if a.key >= 0 && a.Key.Type.Kind.Ordered() {
		s.field, s.key = a.Key, a.Filter[a.key].Value.Key()
	}
	w.ledger.read(a.member, s)
	for _, o := range a.Joins {
		w.ledger.read(a.member, spot{object: o})
	}
}

// byKey reports whether the asks are best told apart by the value of their key.
func byKey(asks []*ask) bool {
	differ := false
	for _, a := range asks {
		if a.key < 0 || a.Filter[a.key].Value.IsNull() {
			return false
		}
		differ = differ || !sameCond(a.Filter[a.key], asks[0].Filter[asks[0].key])
	}
	return differ
}

// query reads one row past the limit at most, which is enough to fail on it.
func (a *ask) query() store.Query {
	q := store.Query{Object: a.Object, Filter: a.Filter, Order: a.Order, Limit: a.Limit}
	if q.Limit == 0 || q.Limit > limits.RowsRead {
		q.Limit = limits.RowsRead + 1
	}
	return q
}

// selectByKey asks for all the keys at once, with the tests that the asks have
// in common. Those with more apply them in memory.
func (w *wave) selectByKey(asks []*ask) ([]*value.Row, error) {
	first := asks[0]
	common := slices.Delete(slices.Clone(first.Filter), first.key, first.key+1)
	keys, limit := make([]value.Value, len(asks)), first.Limit
	for i, a := range asks {
		keys[i] = a.Filter[a.key].Value
		common = slices.DeleteFunc(common, func(c formula.Cond) bool {
			return !slices.ContainsFunc(a.Filter, func(other formula.Cond) bool { return sameCond(c, other) })
		})
	}
	for _, a := range asks {
		a.answer.Unsifted = slices.ContainsFunc(a.Filter, func(c formula.Cond) bool {
			return !sameCond(c, a.Filter[a.key]) && !slices.ContainsFunc(common, func(other formula.Cond) bool { return sameCond(c, other) })
		})
		if a.answer.Unsifted || a.Limit != limit {
			limit = 0
		}
	}
	q := store.Query{Object: first.Object, Order: first.Order, Limit: limits.RowsRead + 1}
	q.Filter = append(slices.Clip(common), formula.Cond{Op: formula.In, Field: formula.Path{first.Key}, Value: value.NewList(keys)})
	if unique := first.Key.Unique || first.Key == q.Object.ID(); limit > 0 && !unique {
		q.Limit, q.LimitEach = limit, first.Key
	}
	rows, err := w.tx.Select(q)
	found := make(map[value.Key][]*value.Row, len(asks))
	for _, row := range rows {
		key := row.Get(first.Key).Key()
		found[key] = append(found[key], row)
	}
	for i, a := range asks {
		a.answer.Rows = found[keys[i].Key()]
	}
	return rows, err
}

// selectEach makes each distinct question a term of one statement.
func (w *wave) selectEach(asks []*ask) ([]*value.Row, error) {
	var queries []store.Query
	terms := make([]int, len(asks))
	for i, a := range asks {
		q := a.query()
		terms[i] = slices.IndexFunc(queries, func(other store.Query) bool {
			return q.Limit == other.Limit && slices.EqualFunc(q.Filter, other.Filter, sameCond)
		})
		if terms[i] < 0 {
			terms[i], queries = len(queries), append(queries, q)
		}
	}
	results, err := w.tx.SelectAll(queries, limits.RowsRead+1)
	if err != nil {
		return nil, err
	}
	for i, a := range asks {
		a.answer.Rows = results[terms[i]]
	}
	return slices.Concat(results...), nil
}

func sameCond(a, b formula.Cond) bool {
	return a.Op == b.Op && value.Equal(a.Value, b.Value) &&
		slices.Equal(a.Field, b.Field) && slices.Equal(a.Other, b.Other) && slices.EqualFunc(a.Args, b.Args, sameCond)
}
