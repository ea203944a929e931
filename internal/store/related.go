package store

import "github.com/morrow-engine/morrow/internal/value"

// Where records follow the ones that they point to, a page of changes stays in
// the log until it has been matched for every record that it reaches. So it keeps
// their timers from running, and shows how things stood before it.

func (tx *Tx) logOf(o *value.Object) sql {
	return compose(`source = %s`, tx.text(source(tx.Env, o.Name)))
}

func (tx *Tx) selectChanges(o *value.Object, where sql) ([]Change, error) {
	return tx.readChanges(o, tx.sql(`SELECT id, old_row, new_row, origin, at FROM @changes WHERE %s AND %s`, tx.logOf(o), where))
}

// OldestChanges returns up to limit of an object's oldest changes, and leaves them in the log.
func (tx *Tx) OldestChanges(o *value.Object, limit int) ([]Change, error) {
	return tx.selectChanges(o, compose(`id > 0 ORDER BY id LIMIT %s`, number(limit)))
}

// FirstChanges returns the oldest change in the log for each of the records that has any.
func (tx *Tx) FirstChanges(o *value.Object, records []string) ([]Change, error) {
	among := tx.inTexts("record", records)
	return tx.selectChanges(o, tx.sql(`%s AND id IN (SELECT min(id) FROM @changes WHERE %s AND %s GROUP BY record)`, among, among, tx.logOf(o)))
}

// ScanPriorRows calls each with the record as it was before each update and
// deletion in an object's log, in constant memory. each may use the transaction.
func (tx *Tx) ScanPriorRows(o *value.Object, each func(*value.Row) error) error {
	q := tx.sql(`SELECT old_row FROM @changes WHERE %s AND id > 0 AND old_row IS NOT NULL`, tx.logOf(o))
	return tx.conn.stream(tx.ctx, q, []value.Type{value.TypeOf(value.Text)}, func(row []value.Value) error {
		return each(o.ReadImage(row[0].Text()))
	})
}

func (tx *Tx) amongChanges(ids []value.Value) sql {
	return compose(`id > 0 AND %s`, tx.in(raw("id"), value.Integer, ids))
}

func changeIDs(changes []Change) column {
	return integerColumn(changes, "change", func(c Change) int64 { return c.ID })
}

// BeginSpread keeps some of an object's changes together as a page, whatever commits later.
func (tx *Tx) BeginSpread(o *value.Object, changes []Change) {
	tx.insert(tx.sql("@spreads"), len(changes), changeIDs(changes), constant("source", value.NewText(source(tx.Env, o.Name))))
}

// Spread returns the changes that BeginSpread was given, until EndSpread.
func (tx *Tx) Spread(o *value.Object) ([]Change, error) {
	var ids []value.Value
	q := tx.sql(`SELECT change FROM @spreads WHERE %s`, tx.logOf(o))
	if err := tx.each(q, []value.Kind{value.Integer}, func(row []value.Value) { ids = append(ids, row[0]) }); err != nil || ids == nil {
		return nil, err
	}
	return tx.selectChanges(o, tx.amongChanges(ids))
}

// EndSpread removes an object's part of a page from the log.
func (tx *Tx) EndSpread(o *value.Object, changes []Change) {
	if len(changes) > 0 {
		tx.later(tx.sql(`DELETE FROM @changes WHERE %s AND %s`, tx.logOf(o), tx.amongChanges(changeIDs(changes).values(len(changes)))),
			tx.sql(`DELETE FROM @spreads WHERE %s`, tx.logOf(o)))
	}
}

// AddReached lists records that the page in hand may matter to, each once.
func (tx *Tx) AddReached(o *value.Object, records []string) error {
	inserts := tx.inserts(tx.sql("@reached"), len(records), []column{
		textColumn(records, "record", func(id string) string { return id }), constant("source", value.NewText(source(tx.Env, o.Name))),
	})
	for i, insert := range inserts {
		// Without a WHERE, SQLite takes ON for part of a join.
		inserts[i] = compose(`%s WHERE true ON CONFLICT DO NOTHING`, insert)
	}
	return tx.exec(inserts...)
}

// TakeReached removes up to limit of an object's records from that list, and returns them.
func (tx *Tx) TakeReached(o *value.Object, limit int) ([]string, error) {
	return tx.texts(tx.sql(`DELETE FROM @reached WHERE %s AND record <= (
			SELECT max(record) FROM (SELECT record FROM @reached WHERE %s ORDER BY record LIMIT %s) AS first)
		RETURNING record`, tx.logOf(o), tx.logOf(o), number(limit)))
}
