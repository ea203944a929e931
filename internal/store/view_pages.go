package store

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/lang/view"
)

// Work and runs are indexed a lane at a time, and neither database merges such
// ranges by itself. So a view is split into slices that an index has in order,
// and a page is the first of the slices' own first pages.

// A slice is some of the rows of a view or an object, named t.
type slice struct {
	from, where sql
	// order is the page's, as the slice's index spells it.
	order sql
}

// fewRows is how many rows are quicker to sort than to find among those of other lanes.
const fewRows = 2000

// pageSQL is selectSQL by the quickest way, which it may read the database to find.
func (tx *Tx) pageSQL(q Query) (sql, error) {
	if q.Limit == 0 || q.LimitEach != nil {
		return tx.selectSQL(q), nil
	}
	split := tx.byIndex
	if q.Object.View {
		split = tx.slices
	}
	parts, err := split(q)
	if len(parts) == 0 {
		return tx.selectSQL(q), err
	}
	list, limit := tx.selectList(q.Object), number(q.Limit)
	if len(parts) == 1 {
		return compose(`SELECT %s FROM %s WHERE %s ORDER BY %s LIMIT %s`, list, parts[0].from, parts[0].where, parts[0].order, limit), err
	}
	pages := make([]sql, len(parts))
	for i, s := range parts {
		pages[i] = compose(`SELECT * FROM (SELECT * FROM %s WHERE %s ORDER BY %s LIMIT %s) AS page`, s.from, s.where, s.order, limit)
	}
	return compose(`SELECT %s FROM (%s) AS t ORDER BY %s LIMIT %s`, list, unionAll(pages), tx.orderBy(q), limit), err
}

// unionAll nests, since SQLite takes no more than 500 terms at once.
func unionAll(terms []sql) sql {
	const most = 200
	if len(terms) <= most {
		return join(" UNION ALL ", terms)
	}
	var groups []sql
	for some := range slices.Chunk(terms, most) {
		groups = append(groups, compose(`SELECT * FROM (%s) AS terms`, unionAll(some)))
	}
	return unionAll(groups)
}

// slices returns at least one slice. Together they have the rows that pass q's filter, each once.
func (tx *Tx) slices(q Query) (parts []slice, err error) {
	whole := slice{tx.from(q.Object), tx.where(q.Filter), tx.orderBy(q)}
	if !q.Object.View {
		return []slice{whole}, nil
	}
	bounds, err := tx.idBounds(q)
	if err != nil {
		return []slice{whole}, err
	}
	whole = whole.and(bounds...)
	first := spec.Order{Field: formula.Path{q.Object.ID()}}
	if len(q.Order) > 0 {
		first = q.Order[0]
	}
	by, pinned := first.Field[0].Name, slices.ContainsFunc([]string{"record", "firing", value.IDField}, func(field string) bool { return among(q, field) != nil })
	pinned = pinned || workKeyParts[q.Object] != nil && among(q, "run") != nil
	switch o := q.Object; {
	case o == view.Pending && (pinned || by != "due" || len(q.Order) > 1 && q.Order[1].Field[0] != o.ID()):
		parts = tx.ofWork(q, whole, pendingTimers, pendingRetries, pendingArms)
	case o == view.Waits && pinned:
		parts = tx.ofWork(q, whole, viewSQL[o])
	case pinned:
		// An index of its own finds these.
		return []slice{whole}, nil
	case o == view.Pending:
		parts, err = tx.pendingSlices(q, whole, first.Descending, len(q.Order) > 1 && q.Order[1].Descending)
	case o == view.Runs && by == value.IDField:
		parts, err = tx.runSlices(q, whole)
	case o == view.Batches && by == "started_at":
		parts, err = tx.byLane(q, whole, "flow", "path")
	case o == view.Batches:
		parts, err = tx.fewOrMany(q, whole, batchesOfLanes, viewSQL[o], "flow", "path")
	case o == view.Waits && by == value.IDField:
		parts, err = tx.fewOrMany(q, whole, viewSQL[o], waitsInOrder, "flow")
	case tx.Env != Production && aside[o] != "":
		return []slice{whole.and(raw(aside[o]))}, nil
	default:
		return []slice{whole}, nil
	}
	if len(parts) == 0 {
		parts = []slice{whole.and(raw("1 = 0"))}
	}
	return parts, err
}

// aside has the conditions of the partial indexes that leave production out.
var aside = map[*value.Object]string{
	view.Emails: notProduction, view.Requests: notProduction, view.Events: notProduction, view.Firings: notProduction,
	view.Audit: `coalesce(t.env, '') <> 'production'`,
}

const notProduction = `t.env <> 'production'`

func (s slice) and(tests ...sql) slice {
	for _, test := range tests {
		s.where = compose(`%s AND %s`, s.where, test)
	}
	return s
}

// only is and for a test that byLane is to heed too.
func (s slice) only(test sql) slice {
	s.from = compose(`(SELECT * FROM %s WHERE %s) AS t`, s.from, test)
	return s
}

// among returns the values to which q's filter confines a field, or nil.
func among(q Query, field string) []value.Value {
	for _, c := range q.Filter {
		switch {
		case len(c.Field) != 1 || c.Field[0].Name != field || c.Other != nil || c.Value.IsNull():
		case c.Op == formula.Equal:
			return []value.Value{c.Value}
		case c.Op == formula.In:
			return c.Value.List()
		}
	}
	return nil
}

// about returns the tests of q's filter that read only those fields.
func (tx *Tx) about(q Query, fields ...string) sql {
	var other func(formula.Cond) bool
	other = func(c formula.Cond) bool {
		return slices.ContainsFunc(c.Args, other) || c.Other != nil || c.Field != nil && !slices.Contains(fields, c.Field[0].Name)
	}
	return tx.where(slices.DeleteFunc(slices.Clone(q.Filter), other))
}

// lanesOf returns the lanes that pass what q's filter says of some of their fields, and a further test.
func (tx *Tx) lanesOf(q Query, test sql, fields ...string) (lanes []value.Value, err error) {
	statement := tx.sql(`SELECT lane FROM (SELECT id AS lane FROM (SELECT id, flow, nullif(path, '') AS path FROM @lanes WHERE env = %s) AS t WHERE %s) AS ours WHERE %s`,
		tx.text(tx.Env), tx.about(q, fields...), test)
	err = tx.each(statement, []value.Kind{value.Integer}, func(row []value.Value) { lanes = append(lanes, row[0]) })
	return lanes, err
}

// byLane splits a slice among the lanes. Those that have nothing in it, whatever the filter, are left out.
func (tx *Tx) byLane(q Query, s slice, fields ...string) (parts []slice, err error) {
	lanes, err := tx.lanesOf(q, compose(`(SELECT 1 FROM %s WHERE t.lane = ours.lane ORDER BY %s LIMIT 1) = 1`, s.from, s.order), fields...)
	for _, lane := range lanes {
		parts = append(parts, s.and(compose(`t.lane = %s`, tx.integer(lane.Integer()))))
	}
	return parts, err
}

// ofWork has a slice for each kind of row, since SQLite would not take a filter inside their union.
func (tx *Tx) ofWork(q Query, whole slice, kinds ...string) (parts []slice) {
	for _, rows := range kinds {
		// Given a lane, SQLite would read all its work in search of the record or the run.
		if among(q, "record") != nil || among(q, "run") != nil {
			rows = strings.Replace(rows, "@lanes AS l CROSS JOIN @work AS w", "@work AS w CROSS JOIN @lanes AS l", 1)
		}
		parts = append(parts, slice{tx.inEnv(rows), whole.where, whole.order})
	}
	return parts
}

func (tx *Tx) pendingSlices(q Query, whole slice, descending, tiesDescending bool) (parts []slice, err error) {
	// An arm's path is its own name, and says nothing of its lane.
	for _, kind := range [...]struct{ rows, ties, lanes string }{
		{pendingTimers, "t.owner", "path"}, {pendingRetries, "t.owner", "path"}, {pendingArmsInOrder, "t.major", "flow"},
	} {
		s := slice{tx.inEnv(kind.rows), whole.where, compose(`%s, %s`, sorted(descending, "t.due"), sorted(tiesDescending, kind.ties, "t.minor"))}
		some, err := tx.byLane(q, s, "flow", kind.lanes)
		if parts = append(parts, some...); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// fewOrMany goes through the lanes' own rows if those are few, and else through all rows in order.
func (tx *Tx) fewOrMany(q Query, whole slice, few, many string, fields ...string) ([]slice, error) {
	whole.from = tx.inEnv(few)
	row, err := tx.one(compose(`SELECT count(*) FROM (SELECT 1 FROM %s WHERE %s LIMIT %s) AS counted`, whole.from, tx.about(q, fields...), number(fewRows)), value.Integer)
	if err == nil && row[0].Integer() == fewRows {
		whole.from = tx.inEnv(many)
		tx.plan(inOrder)
	}
	return []slice{whole}, err
}
