package store

import (
	"time"
)

// A prunable is a table of history. Its ids are in the order of their making, so
// the old rows are found at the front of that index, and need no other.
type prunable struct {
	table, id string
	// made is when a row was made, and over when what it records had ended, if it has.
	made, over string
	// inEnv tests that it belongs to an environment.
	inEnv string
}

const (
	inEnv  = `env = %s`
	inLane = `(SELECT env FROM @lanes WHERE id = lane) = %s`

	// A timer that a person ran early or cancelled is kept until its own time, or a sweep would arm it again.
	runOver = `CASE WHEN due > finished_at AND (attempts > 0 OR reason = 'by_user') THEN due ELSE finished_at END`

	// An event is kept for as long as a suspended lane has yet to see it. A version's own lane needs it only while it has work.
	eventOver = `CASE WHEN NOT EXISTS (SELECT 1 FROM @lanes AS l WHERE l.env = @events.env AND l.kept_event_at <= ordered_at
		AND (l.pinned = 0 OR (SELECT due FROM @work WHERE lane = l.id AND due IS NOT NULL ORDER BY due LIMIT 1) IS NOT NULL)) THEN ordered_at END`
)

var prunables = [...]prunable{
	{table: "runs", id: "id", made: "coalesce(started_at, finished_at)", over: runOver, inEnv: inLane},
	{table: "batches", id: "id", made: "started_at", over: "finished_at", inEnv: inLane},
	{table: "emails", id: "id", made: "created_at", over: "CASE WHEN due IS NULL THEN coalesce(sent_at, created_at) END", inEnv: inEnv},
	{table: "requests", id: "id", made: "finished_at", over: "finished_at", inEnv: inEnv},
	{table: "events", id: "id", made: "published_at", over: eventOver, inEnv: inEnv},
	{table: "firings", id: "id", made: "coalesce(started_at, finished_at)", over: "CASE WHEN NOT is_open AND waiting = 0 THEN finished_at END", inEnv: inEnv},
	{table: "alerts", id: "id", made: "raised_at", over: "resolved_at", inEnv: inEnv},
	{table: "traces", id: "id", made: "created_at", over: "created_at", inEnv: inEnv},
	{table: "starts", id: "run", made: "created_at", over: "created_at", inEnv: inEnv},
}

// A Pruning is how far one pass over the history has come. The zero Pruning is at its start.
type Pruning struct {
	table int
	after string
}

// Done reports whether the pass is over. The timer logs of pending work come after the tables.
func (p Pruning) Done() bool { return p.table > len(prunables) }

// Prune deletes what ended before a time from the environment's history, until it has been through a full page.
func (tx *Tx) Prune(p Pruning, before time.Time) (_ Pruning, err error) {
	for {
		if p, err = tx.prunePage(p, before); err != nil || p.Done() || p.after != "" {
			return p, err
		}
	}
}

func (tx *Tx) prunePage(p Pruning, before time.Time) (Pruning, error) {
	const page = 2000
	if p.table == len(prunables) {
		after, err := tx.pruneTimerLogs(p.after, before, page)
		if after == "" {
			return Pruning{table: p.table + 1}, err
		}
		return Pruning{p.table, after}, err
	}
	t := prunables[p.table]
	var (
		lastID string
		oldest time.Time
		count  int
	)
	q := tx.sql(`SELECT max(id), min(made), count(*) FROM (SELECT `+t.id+` AS id, `+t.made+` AS made FROM @`+t.table+`
		WHERE `+t.id+` > %s ORDER BY `+t.id+` LIMIT %s) AS page`, tx.text(p.after), number(page))
	if err := tx.scanOne(q, into(&lastID), into(&oldest), into(&count)); err != nil {
		return p, err
	}
	old := count > 0 && oldest.Before(before)
	if old {
		which := tx.sql(`@`+t.table+` WHERE `+t.id+` > %s AND `+t.id+` <= %s AND `+t.over+` < %s AND `+t.inEnv,
			tx.text(p.after), tx.text(lastID), tx.instant(before), tx.text(tx.Env))
		if t.table == "runs" {
			tx.settlePruned(which)
		}
		if t.table == "firings" {
			ids, err := tx.texts(compose(`SELECT id FROM %s`, which))
			if err != nil {
				return p, err
			}
			tx.later(tx.sql(`DELETE FROM @exports WHERE %s`, tx.inTexts("firing", ids)))
		}
		tx.later(compose(`DELETE FROM %s`, which))
	}
	if old && count == page {
		return Pruning{p.table, lastID}, nil
	}
	return Pruning{table: p.table + 1}, nil
}

// PruneAt sets when the environment's history is next pruned. The zero time is never.
func (tx *Tx) PruneAt(at time.Time) {
	tx.later(tx.sql(`UPDATE @environments SET prune_at = %s WHERE name = %s`, tx.instant(at), tx.text(tx.Env)))
}
