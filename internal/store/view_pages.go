package store

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/lang/view"
)

// Work and runs are indexed a lane at a time, and neither database merges such
// ranges by itself. So a view is split into branches that an index has in order,
// and a page is the top of the union of the branches' own first pages.

// A branch is some of the rows of a view or an object, named t.
type branch struct {
	from, where sql
	// order is the page's order, as the branch's index writes it.
	order sql
}

// fewRows is how many rows are quicker to sort than to find among those of other lanes.
const fewRows = 2000

// pageSQL returns the quickest statement for the rows of selectSQL. It may query the database to choose one.
func (tx *Tx) pageSQL(q Query) (sql, error) {
	if q.Limit == 0 || q.LimitEach != nil {
		return tx.selectSQL(q), nil
	}
	split := tx.byIndex
	if q.Object.View {
		split = tx.branches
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
	for i, b := range parts {
		pages[i] = compose(`SELECT * FROM (SELECT * FROM %s WHERE %s ORDER BY %s LIMIT %s) AS page`, b.from, b.where, b.order, limit)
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

// branches returns at least one branch. Together they have the rows that pass q's filter, each once.
func (tx *Tx) branches(q Query) ([]branch, error) {
	whole := branch{from: tx.from(q.Object), where: tx.where(q.Filter), order: tx.orderBy(q)}
	if !q.Object.View {
		return []branch{whole}, nil
	}
	bounds, err := tx.idBounds(q)
	if err != nil {
		return nil, err
	}
	whole = whole.and(bounds...)
	parts, err := tx.splitView(q, whole)
	if err == nil && len(parts) == 0 {
		parts = []branch{whole.and(raw("1 = 0"))}
	}
	return parts, err
}

// splitView chooses how to read a view, by q's filter and order. It returns no branch if no row can match.
func (tx *Tx) splitView(q Query, whole branch) ([]branch, error) {
	o := q.Object
	first := spec.Order{Field: formula.Path{o.ID()}}
	if len(q.Order) > 0 {
		first = q.Order[0]
	}
	sortedBy := first.Field[0].Name
	tiesByID := len(q.Order) < 2 || q.Order[1].Field[0] == o.ID()
	lookup := isLookup(q)

	switch {
	case o == view.Pending && !lookup && sortedBy == "due" && tiesByID:
		tiesDescending := len(q.Order) > 1 && q.Order[1].Descending
		return tx.pendingBranches(q, whole, first.Descending, tiesDescending)
	case o == view.Pending:
		// SQLite would not push the filter into a union, so each kind of row is a branch.
		var parts []branch
		for _, rows := range tx.pendingRows(workJoinOrder(q)) {
			parts = append(parts, whole.over(rows))
		}
		return parts, nil
	case o == view.Waits && lookup:
		return []branch{whole.over(tx.waitRows(workJoinOrder(q).thenArms(), anyDue))}, nil
	case lookup:
		return []branch{whole}, nil
	case o == view.Runs && sortedBy == value.IDField:
		return tx.runBranches(q, whole)
	case o == view.Batches && sortedBy == "started_at":
		return tx.byLane(q, whole, "flow", "path")
	case o == view.Batches:
		return tx.fewOrMany(q, whole, tx.batchRows(lanesBatches), tx.batchRows(batchesLanes), "flow", "path")
	case o == view.Waits && sortedBy == value.IDField:
		return tx.fewOrMany(q, whole, tx.viewRows(o), tx.waitRows(armsLanesWork, noHint), "flow")
	case tx.Env != Production && outsideProduction[o] != "":
		return []branch{whole.and(raw(outsideProduction[o]))}, nil
	default:
		return []branch{whole}, nil
	}
}

// isLookup reports whether q asks for given values of a field that has an index of its own.
func isLookup(q Query) bool {
	fields := []string{"record", "firing", value.IDField}
	if workKeyParts[q.Object] != nil {
		fields = append(fields, "run")
	}
	return slices.ContainsFunc(fields, func(field string) bool { return filterValues(q, field) != nil })
}

// workJoinOrder begins with the work if q names a record or a run. Given a lane first, SQLite would read all its work.
func workJoinOrder(q Query) joinOrder {
	if filterValues(q, "record") != nil || filterValues(q, "run") != nil {
		return workLanes
	}
	return lanesWork
}

// outsideProduction has the conditions of the partial indexes that leave production out.
var outsideProduction = map[*value.Object]string{
	view.Emails: notProduction, view.Requests: notProduction, view.Events: notProduction, view.Firings: notProduction,
	view.Audit: `coalesce(t.env, '') <> 'production'`,
}

const notProduction = `t.env <> 'production'`

// over returns the branch with other rows as its source.
func (b branch) over(rows sql) branch {
	b.from = namedT(rows)
	return b
}

// and adds tests to the branch's filter.
func (b branch) and(tests ...sql) branch {
	for _, test := range tests {
		b.where = compose(`%s AND %s`, b.where, test)
	}
	return b
}

// only narrows the branch's source. Unlike a test given to and, this one also decides which lanes byLane keeps.
func (b branch) only(test sql) branch {
	b.from = compose(`(SELECT * FROM %s WHERE %s) AS t`, b.from, test)
	return b
}

// filterValues returns the values to which q's filter confines a field, or nil.
func filterValues(q Query, field string) []value.Value {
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

// filterOn returns the tests of q's filter that read only the given fields.
func (tx *Tx) filterOn(q Query, fields ...string) sql {
	var other func(formula.Cond) bool
	other = func(c formula.Cond) bool {
		return slices.ContainsFunc(c.Args, other) || c.Other != nil || c.Field != nil && !slices.Contains(fields, c.Field[0].Name)
	}
	return tx.where(slices.DeleteFunc(slices.Clone(q.Filter), other))
}

// lanesOf returns the lanes that pass what q's filter says of some of their fields, and a further test.
func (tx *Tx) lanesOf(q Query, test sql, fields ...string) ([]int64, error) {
	return tx.integers(tx.sql(`SELECT lane FROM (
			SELECT id AS lane FROM (SELECT id, flow, nullif(path, '') AS path FROM @lanes WHERE env = %s) AS t WHERE %s) AS ours WHERE %s`,
		tx.text(tx.Env), tx.filterOn(q, fields...), test))
}

// byLane splits a branch into one for each lane. It leaves out the lanes that have no row in the branch's source.
func (tx *Tx) byLane(q Query, b branch, fields ...string) (parts []branch, err error) {
	lanes, err := tx.lanesOf(q, compose(`(SELECT 1 FROM %s WHERE t.lane = ours.lane ORDER BY %s LIMIT 1) = 1`, b.from, b.order), fields...)
	for _, lane := range lanes {
		parts = append(parts, b.and(compose(`t.lane = %s`, tx.integer(lane))))
	}
	return parts, err
}

// pendingBranches splits morrow.pending, for a page in the order of due, by kind of row and by lane.
func (tx *Tx) pendingBranches(q Query, whole branch, descending, tiesDescending bool) (parts []branch, err error) {
	kinds := []struct {
		rows sql
		// ties is the part of the id that orders rows with the same due.
		ties string
		// laneFields are the fields of a row that come from its lane. An arm's path is its own name.
		laneFields []string
		// paused is set for the rows that have no due, and so all tie.
		paused bool
	}{
		{rows: tx.pendingWorkRows(lanesWork, isTimer), ties: "t.owner", laneFields: []string{"flow", "path"}},
		{rows: tx.pendingWorkRows(lanesWork, isRetry), ties: "t.owner", laneFields: []string{"flow", "path"}},
		{rows: tx.pendingArmRows(lanesArmsWork, noHint), ties: "t.major", laneFields: []string{"flow"}},
		{rows: tx.pausedTimerRows(lanesWork), ties: "t.owner", laneFields: []string{"flow", "path"}, paused: true},
	}
	for _, kind := range kinds {
		b := whole.over(kind.rows)
		b.order = sorted(tiesDescending, kind.ties, "t.minor")
		if !kind.paused {
			b = b.and(tx.where(boundsIfSet(q.Filter, view.Pending.Field("due"))))
			b.order = compose(`%s, %s`, sorted(descending, "t.due"), b.order)
		}
		some, err := tx.byLane(q, b, kind.laneFields...)
		if err != nil {
			return nil, err
		}
		parts = append(parts, some...)
	}
	return parts, nil
}

// boundsIfSet returns what a filter's tests of the form "this, or the field is null" come to for the
// rows in which it is not. A cursor makes such a test, and an index can begin only at the bound alone.
func boundsIfSet(filter []formula.Cond, field *value.Field) (bounds []formula.Cond) {
	for _, c := range filter {
		if c.Op != formula.Or || len(c.Args) != 2 {
			continue
		}
		isNull := c.Args[1]
		if isNull.Op == formula.Equal && isNull.Other == nil && isNull.Value.IsNull() && slices.Equal(isNull.Field, formula.Path{field}) {
			bounds = append(bounds, c.Args[0])
		}
	}
	return bounds
}

// fewOrMany chooses between two selections of the same rows. If the lanes that q asks for have
// few rows, it reads byLanes and sorts them. Otherwise it walks byID, and a page soon fills.
func (tx *Tx) fewOrMany(q Query, whole branch, byLanes, byID sql, fields ...string) ([]branch, error) {
	var count int
	probe := compose(`SELECT count(*) FROM (SELECT 1 FROM %s WHERE %s LIMIT %s) AS counted`, namedT(byLanes), tx.filterOn(q, fields...), number(fewRows))
	if err := tx.scanOne(probe, into(&count)); err != nil {
		return nil, err
	}
	if count < fewRows {
		return []branch{whole.over(byLanes)}, nil
	}
	tx.plan(inOrder)
	return []branch{whole.over(byID)}, nil
}
