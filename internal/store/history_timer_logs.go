package store

import (
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// withEdits tests that a row is the environment's, and that its timer log has values.
func (tx *Tx) withEdits() sql {
	return tx.sql(`%s AND `+inLane, tx.contains(raw("story"), tx.text(editsMark)), tx.text(tx.Env))
}

// eraseFromWork takes edits out of the timer logs of some work. It locks only the work that has any to lose.
func (tx *Tx) eraseFromWork(where sql, erase func(lane int64, record string, n Note) bool) error {
	erased := func(w *Work) TimerLog {
		return w.Log.Without(func(n Note) bool { return erase(w.Lane, w.Record, n) })
	}
	work, err := tx.selectWork(NoLock, compose(`%s AND %s`, where, tx.withEdits()))
	if err != nil {
		return err
	}
	var keys []WorkKey
	for _, w := range work {
		if erased(w) != w.Log {
			keys = append(keys, w.WorkKey)
		}
	}
	if work, err = tx.LockWork(keys); err != nil {
		return err
	}
	for _, w := range work {
		w.Log = erased(w)
	}
	tx.SaveWork(work)
	return nil
}

// pruneTimerLogs erases the values from before a time in the next page of work, since
// a timer can be pending for much longer than history is kept. It returns the
// record after which to go on, or "" at the end.
func (tx *Tx) pruneTimerLogs(after string, before time.Time, page int) (string, error) {
	var (
		last  string
		count int
	)
	q := tx.sql(`SELECT max(record), count(*) FROM (SELECT record FROM @work WHERE record > %s ORDER BY record LIMIT %s) AS page`, tx.text(after), number(page))
	err := tx.scanOne(q, into(&last), into(&count))
	if err != nil || count == 0 {
		return "", err
	}
	// Only a run that has paused has a timer log that begins before its armed_at.
	old := compose(`record > %s AND record <= %s AND (armed_at < %s OR coalesce(run, '') <> '')`, tx.text(after), tx.text(last), tx.instant(before))
	err = tx.eraseFromWork(old, func(_ int64, _ string, n Note) bool { return n.At.Before(before) })
	if count < page {
		return "", err
	}
	return last, err
}

// forgetTimerLogs erases a record's values from its own timer logs, from those of the
// records that followed it, and from any other note that has one of them.
func (tx *Tx) forgetTimerLogs(f Forgetting) error {
	lanes, err := tx.Lanes()
	if err != nil {
		return err
	}
	own := map[int64]bool{}
	for _, l := range lanes {
		own[l.ID] = l.Object == f.Object
	}
	related := RelatedName(f.Object, f.Record)
	values := make([]string, len(f.Values))
	for i, v := range f.Values {
		// An edit has no more of a value than its start.
		values[i] = strings.TrimSuffix(strings.Trim(value.Describe(value.NewText(v)), `"`), "…")
	}
	values = slices.DeleteFunc(values, func(v string) bool { return v == "" })
	showsValue := func(e FieldEdit) bool {
		return slices.ContainsFunc(values, func(v string) bool { return strings.Contains(e.From, v) || strings.Contains(e.To, v) })
	}
	erase := func(lane int64, record string, n Note) bool {
		isOwn := own[lane] && record == f.Record
		return isOwn || n.Related == related || slices.ContainsFunc(n.Edits, showsValue)
	}
	where := compose(`(record = %s OR %s)`, tx.text(f.Record), tx.containsAny(raw("story"), value.NewTextList(append(slices.Clip(values), related)).List()))
	if err := tx.eraseFromWork(where, erase); err != nil {
		return err
	}
	runs, err := tx.selectRuns(compose(`%s AND %s%s`, tx.withEdits(), where, tx.forUpdate(LockOrWait)))
	for _, r := range runs {
		r.Log = r.Log.Without(func(n Note) bool { return erase(r.Lane, r.Record, n) })
	}
	runLogs.update(tx, runs)
	return err
}
