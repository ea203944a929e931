package store

import (
	"slices"
	"strconv"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A ChangeLog reads changes without taking them, for objects whose records follow each other's.
// A page stays in the log until it has been matched for every record that it reaches. So it
// keeps their timers from running, and shows how things stood before it.
//
// A suspended lane has a log of its own, with a copy of each change that it has yet to see.
type ChangeLog struct {
	tx *Tx
	// lane is 0 for the log that the triggers write.
	lane int64
}

// ChangeLog returns the log that the triggers write.
func (tx *Tx) ChangeLog() ChangeLog { return ChangeLog{tx: tx} }

// KeptLog returns the log of a suspended lane.
func (tx *Tx) KeptLog(lane int64) ChangeLog { return ChangeLog{tx: tx, lane: lane} }

func (l ChangeLog) source(o *value.Object) string {
	if l.lane == 0 {
		return source(l.tx.Env, o.Name)
	}
	return source(l.tx.Env, o.Name) + "/" + strconv.FormatInt(l.lane, 10)
}

// of selects an object's part of the log.
func (l ChangeLog) of(o *value.Object) sql { return compose(`source = %s`, l.tx.text(l.source(o))) }

func (tx *Tx) logOf(o *value.Object) sql { return tx.ChangeLog().of(o) }

func (l ChangeLog) peek(o *value.Object, where sql) ([]Change, error) {
	return l.tx.readChanges(o, changesTable.selectSQL(l.tx, compose(`%s AND %s`, l.of(o), where)))
}

func (l ChangeLog) selectChanges(o *value.Object, where sql) ([]Change, error) {
	changes, err := l.peek(o, where)
	if err != nil {
		return nil, err
	}
	return l.tx.repairWith(o, changes, false, l.peek)
}

// Oldest returns up to limit of an object's oldest changes, or fewer if they are large. If more
// may follow, upTo is the ID up to which it has read, and otherwise it is 0.
func (l ChangeLog) Oldest(o *value.Object, limit int) (_ []Change, upTo int64, err error) {
	rows := limit
	if o.Table != nil {
		rows *= 2 // A delete and an insert can make one change.
	}
	changes, err := l.peek(o, l.firstRows(o, rows))
	if err != nil {
		return nil, 0, err
	}
	if err := l.markReloads(o, changes); err != nil {
		return nil, 0, err
	}
	more := fillsPage(changes, rows)
	if more {
		upTo = changes[len(changes)-1].ID
	}
	changes, err = l.tx.repairWith(o, changes, more, l.peek)
	return changes[:min(len(changes), limit)], upTo, err
}

// Peek returns about limit of an object's oldest changes, for a reader that does not match them.
// It reports whether more may follow.
func (l ChangeLog) Peek(o *value.Object, limit int) (_ []Change, more bool, err error) {
	changes, err := l.peek(o, l.firstRows(o, limit))
	if err != nil {
		return nil, false, err
	}
	more = fillsPage(changes, limit)
	changes, err = l.tx.repairWith(o, changes, false, l.peek)
	return changes, more, err
}

func (l ChangeLog) firstRows(o *value.Object, limit int) sql {
	return compose(`id > 0 AND id <= (SELECT max(id) FROM %s AS ids)`, l.pageOfLog(o, limit))
}

// Next returns the oldest unmatched change for each of the records that has any, by record.
func (l ChangeLog) Next(o *value.Object, records []string) (map[string]Change, error) {
	next := map[string]Change{}
	among := l.tx.inTexts("record", records)
	for _, log := range slices.Backward(l.withLater()) {
		first := l.tx.sql(`%s AND id IN (SELECT min(id) FROM @changes WHERE %s AND %s GROUP BY record)`, among, among, log.of(o))
		changes, err := log.selectChanges(o, first)
		if err != nil {
			return nil, err
		}
		for _, c := range changes {
			next[c.record] = c
		}
	}
	return next, nil
}

// Deletions returns the unmatched deletions of some records, by record.
func (l ChangeLog) Deletions(o *value.Object, records []string) (map[string][]Change, error) {
	if len(records) == 0 {
		return nil, nil
	}
	deletions := map[string][]Change{}
	among := l.tx.inTexts("record", records)
	for _, log := range l.withLater() {
		// All their changes are read, since an insert can turn a deletion into an update.
		changes, err := log.selectChanges(o, l.tx.sql(`record IN (SELECT record FROM @changes WHERE %s AND %s AND new_row IS NULL)`, among, log.of(o)))
		if err != nil {
			return nil, err
		}
		for _, c := range changes {
			if c.New == nil {
				deletions[c.record] = append(deletions[c.record], c)
			}
		}
	}
	return deletions, nil
}

// HasAny reports whether the log has a change to any of some objects.
func (l ChangeLog) HasAny(objects []*value.Object) (bool, error) {
	sources := make([]string, len(objects))
	for i, o := range objects {
		sources[i] = l.source(o)
	}
	found, err := l.tx.texts(l.tx.sql(`SELECT record FROM @changes WHERE %s AND id > 0 LIMIT 1`, l.tx.inTexts("source", sources)))
	return len(found) > 0, err
}

// withLater returns this log, and then any whose changes all come after its own.
func (l ChangeLog) withLater() []ChangeLog {
	if l.lane == 0 {
		return []ChangeLog{l}
	}
	return []ChangeLog{l, l.tx.ChangeLog()}
}

// ScanPriorRows calls each with the record as it was before each unmatched update and
// deletion of an object, in constant memory. each may use the transaction.
func (l ChangeLog) ScanPriorRows(o *value.Object, each func(*value.Row) error) error {
	for _, log := range l.withLater() {
		q := l.tx.sql(`SELECT record, old_row FROM @changes WHERE %s AND id > 0 AND old_row IS NOT NULL`, log.of(o))
		var record, image string
		err := scan(l.tx.ctx, l.tx.conn.stream, q, func() error {
			if o.Table != nil {
				prior, _ := l.tx.readImage(o, record, image)
				return each(prior)
			}
			return each(o.ReadImage(image))
		}, into(&record), into(&image))
		if err != nil {
			return err
		}
	}
	return nil
}

// Add copies changes to a suspended lane's log. It leaves out an import's, which were never logged.
func (l ChangeLog) Add(o *value.Object, changes []Change) {
	l.copyTo(l.source(o), changes)
}

func (l ChangeLog) copyTo(source string, changes []Change) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.record == "" })
	changesTable.insert(l.tx, pointers(changes), constant("source", value.NewText(source)))
}

// loggedRows returns the ids of the rows of the log that some changes were read from.
func loggedRows(changes []Change) (ids []int64) {
	for _, c := range changes {
		for _, id := range c.rows {
			if id != 0 {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// BeginFanOut keeps some of an object's changes together as a page, whatever commits later.
func (l ChangeLog) BeginFanOut(o *value.Object, changes []Change) {
	ids := loggedRows(changes)
	l.tx.insert(l.tx.sql("@spreads"), len(ids), integerColumn(ids, "change", func(id int64) int64 { return id }), constant("source", value.NewText(l.source(o))))
}

// FanOutPage returns the changes that BeginFanOut was given, until EndFanOut.
func (l ChangeLog) FanOutPage(o *value.Object) ([]Change, error) {
	ids, err := l.tx.integers(l.tx.sql(`SELECT change FROM @spreads WHERE %s`, l.of(o)))
	if err != nil || ids == nil {
		return nil, err
	}
	return l.selectChanges(o, l.amongRows(ids))
}

// EndFanOut removes an object's part of a page from the log.
func (l ChangeLog) EndFanOut(o *value.Object, changes []Change) {
	if len(changes) > 0 {
		l.tx.later(l.tx.sql(`DELETE FROM @changes WHERE %s AND %s`, l.of(o), l.amongRows(loggedRows(changes))),
			l.tx.sql(`DELETE FROM @spreads WHERE %s`, l.of(o)))
	}
}

func (l ChangeLog) amongRows(ids []int64) sql {
	return compose(`id > 0 AND %s`, l.tx.inIntegers("id", ids))
}

// Fork has a lane's empty log of an object go on from where the triggers' log stands: with its
// tombstones, and with any page that is half fanned out and the records that it has yet to reach.
func (l ChangeLog) Fork(o *value.Object) error {
	tx := l.tx
	from := tx.ChangeLog()
	page, err := from.FanOutPage(o)
	if err != nil {
		return err
	}
	l.Add(o, page)
	tx.later(
		tx.sql(`INSERT INTO @spreads (source, change) SELECT source, id FROM @changes WHERE %s AND id > 0`, l.of(o)),
		tx.sql(`INSERT INTO @reached (source, record) SELECT %s, record FROM @reached WHERE %s`, tx.text(l.source(o)), from.of(o)),
		tx.sql(`INSERT INTO @changes (source, record, old_row, at, original_id)
			SELECT %s, record, old_row, at, original_id FROM @changes WHERE source = %s AND id > 0`,
			tx.text(l.tombstones(o)), tx.text(from.tombstones(o))))
	return nil
}

// AddReached lists records that the page in hand may matter to, each once.
func (l ChangeLog) AddReached(o *value.Object, records []string) error {
	inserts := l.tx.inserts(l.tx.sql("@reached"), len(records), []column{
		idsColumn("record", records), constant("source", value.NewText(l.source(o))),
	})
	return l.tx.exec(onConflict(inserts, "DO NOTHING")...)
}

// TakeReached removes up to limit of an object's records from that list, and returns them.
func (l ChangeLog) TakeReached(o *value.Object, limit int) ([]string, error) {
	return l.tx.texts(l.tx.sql(`DELETE FROM @reached WHERE %s AND record <= (
			SELECT max(record) FROM (SELECT record FROM @reached WHERE %s ORDER BY record LIMIT %s) AS first)
		RETURNING record`, l.of(o), l.of(o), number(limit)))
}
