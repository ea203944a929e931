package store

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// firstOf selects the keys of a record's first rows in each lane, in some order. No
// index can serve its test of the lane, which leaves the planner only the record's.
func (tx *Tx) firstOf(table, keys, order string, o *value.Object, id string, limit int) sql {
	return tx.sql(`SELECT `+keys+` FROM (SELECT `+keys+`, row_number() OVER (PARTITION BY lane ORDER BY `+order+`) AS place
		FROM @`+table+` WHERE record = %s AND (SELECT env = %s AND object = %s FROM @lanes WHERE id = lane)) AS own WHERE place <= %s`,
		tx.text(id), tx.text(tx.Env), tx.text(o.Name), tx.integer(int64(limit)))
}

// LatestOf returns up to limit of a record's next work, and of its latest runs, in
// each lane and in order. It has the rest of the transaction go by indexes.
func (tx *Tx) LatestOf(o *value.Object, id string, limit int) ([]*Work, []*Run, error) {
	tx.plan(byKey)
	work, err := tx.selectWork(NoLock, compose(`record = %s AND (lane, seq) IN (%s) ORDER BY record, lane, seq`,
		tx.text(id), tx.firstOf("work", "lane, seq", "seq", o, id, limit)))
	if err != nil {
		return nil, nil, err
	}
	ids, err := tx.texts(tx.firstOf("runs", "id", "id DESC", o, id, limit))
	if err != nil {
		return nil, nil, err
	}
	runs, err := tx.RunsByID(ids, NoLock)
	slices.SortFunc(runs, func(a, b *Run) int { return strings.Compare(a.ID, b.ID) })
	return work, runs, err
}

// Following returns the work of other runs that has an arm on a record, for up to limit such arms.
func (tx *Tx) Following(o *value.Object, id string, limit int) ([]*Work, error) {
	keys, err := tx.armedWork(tx.sql(`watched = %s AND watched IS NOT NULL AND source = %s
		AND (record <> watched OR (SELECT coalesce(object, '') FROM @lanes WHERE id = lane) <> %s) LIMIT %s`,
		tx.text(id), tx.text(source(tx.Env, o.Name)), tx.text(o.Name), number(limit)))
	if err != nil {
		return nil, err
	}
	return tx.WorkByKey(keys, NoLock)
}

// SchedulesOf returns the schedule of each of the firings that history still has.
func (tx *Tx) SchedulesOf(firings []string) (map[string]string, error) {
	names := map[string]string{}
	if len(firings) == 0 {
		return names, nil
	}
	q := tx.sql(`SELECT id, schedule FROM @firings WHERE %s`, tx.inTexts("id", firings))
	var id, schedule string
	err := tx.scanEach(q, func() { names[id] = schedule }, into(&id), into(&schedule))
	return names, err
}

// LastFiring returns the latest of a schedule's firings that completed, errored or was skipped, or nil.
func (tx *Tx) LastFiring(schedule string) (*Firing, error) {
	ids, err := tx.texts(tx.sql(`SELECT id FROM @firings WHERE schedule = %s AND env = %s AND status IN ('completed', 'errored', 'skipped')
		ORDER BY id DESC LIMIT 1`, tx.text(schedule), tx.text(tx.Env)))
	if err != nil {
		return nil, err
	}
	found, err := tx.Firings(ids)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// RunsOfRecord returns every run that one record has had.
func (tx *Tx) RunsOfRecord(o *value.Object, id string) ([]*Run, error) {
	return tx.selectRuns(tx.sql(`record = %s AND (SELECT env = %s AND object = %s FROM @lanes WHERE id = lane)`, tx.text(id), tx.text(tx.Env), tx.text(o.Name)))
}
