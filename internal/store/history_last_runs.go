package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Deploys, imports and sweeps ask history whether a path has run for a record's date. So where a run
// is pruned, or was never listed, a few facts of it stay as the record's last run on that path.

var lastRunsTable = newTable("last_runs",
	integerField("lane", func(r *Run) *int64 { return &r.Lane }).key(),
	notNullTextField("record", func(r *Run) *string { return &r.Record }).key(),
	timeField("due", func(r *Run) *time.Time { return &r.Due }),
	integerField("version", func(r *Run) *int { return &r.Version }),
	timeField("started_at", func(r *Run) *time.Time { return &r.StartedAt }),
)

const keepLaterRun = `(lane, record) DO UPDATE SET due = excluded.due, version = excluded.version,
	started_at = excluded.started_at, missing = false WHERE t.due <= excluded.due`

// LastRuns has a run for each of some timers, with the lane of the timer.
type LastRuns map[WorkKey]*Run

// Add keeps a run as the last of a timer, unless there is one for a later time.
func (l LastRuns) Add(lane int64, run Run) {
	run.Lane = lane
	key := WorkKey{Lane: lane, Record: run.Record}
	if known := l[key]; known == nil || !known.Due.After(run.Due) {
		l[key] = &run
	}
}

// SaveLastRuns stores the runs, except where one for a later time is stored already.
func (tx *Tx) SaveLastRuns(runs LastRuns) {
	rows := make([]*Run, 0, len(runs))
	for _, run := range runs {
		rows = append(rows, run)
	}
	lastRunsTable.upsert(tx, rows, keepLaterRun)
}

// LastRunsFor returns the last runs that a lane has for the records. They are Unlisted, and count as completed.
func (tx *Tx) LastRunsFor(lane int64, records []string) ([]*Run, error) {
	if len(records) == 0 {
		return nil, nil
	}
	runs, err := lastRunsTable.selectRows(tx, compose(`lane = %s AND %s`, tx.integer(lane), tx.inTexts("record", records)))
	for _, run := range runs {
		run.Unlisted = true
		run.Status = Completed
		run.Attempts = 1
	}
	return runs, err
}

// A DatedPath is the lane of a path that follows a date, or that may do so again.
type DatedPath struct {
	Lane int64
	// Object is nil if its records cannot be read just now.
	Object *value.Object
}

// keepLastRuns saves the last runs among those that are about to be pruned. which selects them, as "table WHERE test".
func (tx *Tx) keepLastRuns(which sql, paths []DatedPath) error {
	if len(paths) == 0 {
		return nil
	}
	lanes := make([]int64, len(paths))
	for i, path := range paths {
		lanes[i] = path.Lane
	}
	// A run that has paused is in another lane of the same path.
	q := tx.sql(`SELECT p.id, r.record, r.due, r.version, r.started_at, r.status, r.reason, r.attempts
		FROM (SELECT lane, record, due, version, started_at, status, reason, attempts FROM %s AND attempts > 0 AND due IS NOT NULL) AS r
		JOIN @lanes AS l ON l.id = r.lane
		JOIN @lanes AS p ON p.env = l.env AND p.flow = l.flow AND p.path = l.path AND p.object = l.object
		WHERE %s ORDER BY r.started_at`, which, tx.inIntegers("p.id", lanes))
	var (
		run    Run
		status string
	)
	last := LastRuns{}
	err := tx.scanEach(q, func() {
		run.Status = Status(status)
		if run.UsedItsTime() && run.Status != Skipped {
			last.Add(run.Lane, run)
		}
	}, into(&run.Lane), into(&run.Record), into(&run.Due), into(&run.Version), into(&run.StartedAt), into(&status), into(&run.Reason), into(&run.Attempts))
	tx.SaveLastRuns(last)
	return err
}

// pruneLastRuns deletes, from a page of a path's last runs, those whose record is gone. It looks for a record
// once in the time for which history is kept, and must miss it twice, since a table may be in the middle of a reload.
// It returns the last record of the page, or "" at the end.
func (tx *Tx) pruneLastRuns(path DatedPath, after string, before time.Time, page int) (string, error) {
	if path.Object == nil {
		return "", nil
	}
	lane := tx.integer(path.Lane)
	var (
		last  string
		count int
	)
	q := tx.sql(`SELECT max(record), count(*) FROM (SELECT record FROM @last_runs WHERE lane = %s AND record > %s ORDER BY record LIMIT %s) AS page`,
		lane, tx.text(after), number(page))
	if err := tx.scanOne(q, into(&last), into(&count)); err != nil || count == 0 {
		return "", err
	}
	unchecked, err := tx.texts(tx.sql(`SELECT record FROM @last_runs WHERE lane = %s AND record > %s AND record <= %s AND coalesce(checked_at, started_at) < %s`,
		lane, tx.text(after), tx.text(last), tx.instant(before)))
	if err != nil {
		return "", err
	}
	if len(unchecked) > 0 {
		err = tx.checkLastRuns(path, unchecked)
	}
	if count < page {
		return "", err
	}
	return last, err
}

// checkLastRuns looks for the records of some last runs.
func (tx *Tx) checkLastRuns(path DatedPath, records []string) error {
	found, _, err := tx.Load(path.Object, records, NoLock)
	if err != nil {
		return err
	}
	var gone []string
	for _, record := range records {
		if found[record] == nil {
			gone = append(gone, record)
		}
	}
	lane := tx.integer(path.Lane)
	tx.later(
		tx.sql(`DELETE FROM @last_runs WHERE lane = %s AND %s AND missing`, lane, tx.inTexts("record", gone)),
		tx.sql(`UPDATE @last_runs SET checked_at = %s, missing = (%s) WHERE lane = %s AND %s`,
			tx.instant(tx.Now), tx.inTexts("record", gone), lane, tx.inTexts("record", records)))
	return nil
}
