package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A prunable is a table of history. Its ids are in the order of their making, so
// the old rows are found at the front of that index, and need no other.
type prunable struct {
	table, id string
	// made is when a row was made, and over when what it records had ended, if it has.
	made, over string
	// ours tests that it belongs to an environment.
	ours string
}

const (
	inEnv  = `env = %s`
	inLane = `(SELECT env FROM @lanes WHERE id = lane) = %s`

	// A timer that a person ran early or cancelled is kept until its own time, or a sweep would arm it again.
	runOver = `CASE WHEN due > finished_at AND (attempts > 0 OR reason = 'by_user') THEN due ELSE finished_at END`

	// An event is kept for as long as a suspended lane has yet to see it.
	eventOver = `CASE WHEN NOT EXISTS (SELECT 1 FROM @lanes AS l WHERE l.env = @events.env AND l.kept_event_at <= ordered_at) THEN ordered_at END`
)

var prunables = [...]prunable{
	{"runs", "id", "coalesce(started_at, finished_at)", runOver, inLane},
	{"batches", "id", "started_at", "finished_at", inLane},
	{"emails", "id", "created_at", "CASE WHEN due IS NULL THEN coalesce(sent_at, created_at) END", inEnv},
	{"requests", "id", "finished_at", "finished_at", inEnv},
	{"events", "id", "published_at", eventOver, inEnv},
	{"firings", "id", "coalesce(started_at, finished_at)", "CASE WHEN NOT is_open AND waiting = 0 THEN finished_at END", inEnv},
	{"alerts", "id", "raised_at", "resolved_at", inEnv},
	{"traces", "id", "created_at", "created_at", inEnv},
	{"starts", "run", "created_at", "created_at", inEnv},
}

// A Pruning is how far one pass over the history has come. The zero Pruning is at its start.
type Pruning struct {
	table int
	after string
}

// Done reports whether the pass is over. The stories of pending work come after the tables.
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
		after, err := tx.pruneStories(p.after, before, page)
		if after == "" {
			return Pruning{table: p.table + 1}, err
		}
		return Pruning{p.table, after}, err
	}
	t := prunables[p.table]
	row, err := tx.one(tx.sql(`SELECT max(id), min(made), count(*) FROM (SELECT `+t.id+` AS id, `+t.made+` AS made FROM @`+t.table+`
		WHERE `+t.id+` > %s ORDER BY `+t.id+` LIMIT %s) AS page`, tx.text(p.after), number(page)), value.Text, value.Datetime, value.Integer)
	if err != nil {
		return p, err
	}
	old := row[2].Integer() > 0 && row[1].Datetime().Before(before)
	if old {
		which := tx.sql(`@`+t.table+` WHERE `+t.id+` > %s AND `+t.id+` <= %s AND `+t.over+` < %s AND `+t.ours,
			tx.text(p.after), tx.text(row[0].Text()), tx.instant(before), tx.text(tx.Env))
		if t.table == "firings" {
			ids, err := tx.texts(compose(`SELECT id FROM %s`, which))
			if err != nil {
				return p, err
			}
			tx.later(tx.sql(`DELETE FROM @exports WHERE %s`, tx.inTexts("firing", ids)))
		}
		tx.later(compose(`DELETE FROM %s`, which))
	}
	if old && row[2].Integer() == page {
		return Pruning{p.table, row[0].Text()}, nil
	}
	return Pruning{table: p.table + 1}, nil
}

// PruneAt sets when the environment's history is next pruned. The zero time is never.
func (tx *Tx) PruneAt(at time.Time) {
	tx.later(tx.sql(`UPDATE @environments SET prune_at = %s WHERE name = %s`, tx.instant(at), tx.text(tx.Env)))
}
