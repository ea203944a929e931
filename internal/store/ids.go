package store

import "github.com/morrow-engine/morrow/internal/value"

// SelectIDs is Select for a caller that needs only the ids. q must have a Limit.
func (tx *Tx) SelectIDs(q Query) (ids []string, err error) {
	defer tx.planFor(q)()
	statement := compose(`SELECT %s FROM %s WHERE %s ORDER BY %s LIMIT %s`,
		tx.output(cell(tx.dialect, "t", q.Object.ID()), value.Text), tx.from(q.Object), tx.where(q.Filter), tx.orderBy(q), number(q.Limit))
	err = tx.conn.query(tx.ctx, statement, typesOf(q.Object)[:1], func(values []value.Value) error {
		ids = append(ids, values[0].Text())
		return nil
	})
	return ids, err
}
