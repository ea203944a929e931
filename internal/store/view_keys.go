package store

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/lang/view"
)

// The ids of morrow.pending and morrow.waits are made of a key's parts, and go
// in that key's order, as those of an attached table do.
var workKeyParts = map[*value.Object][]string{
	view.Pending: {"t.part", "t.owner", "t.major", "t.minor"},
	view.Waits:   {"t.major", "t.minor"},
}

func sorted(descending bool, columns ...string) sql {
	direction := ""
	if descending {
		direction = " DESC"
	}
	return raw(strings.Join(columns, direction+", ") + direction)
}

// idOrder sorts the rows t by their ids.
func (tx *Tx) idOrder(o *value.Object, direction string) sql {
	if parts := workKeyParts[o]; parts != nil {
		return sorted(direction != "", parts...)
	}
	return tx.keyOrder(o, direction)
}

// workTest spells a test of the record or the id of those views so that their keys can answer it.
func (tx *Tx) workTest(c formula.Cond) (test sql, keyed bool) {
	if c.Other != nil || c.Value.IsNull() {
		return sql{}, false
	}
	for o, parts := range workKeyParts {
		switch f := c.Field[0]; {
		case f == o.Field("record") && c.Op == formula.Equal:
			return compose(`t.holder = %s AND %s`, tx.text(c.Value.Text()), tx.cellTest(c)), true
		case f == o.Field("record") && c.Op == formula.In:
			return compose(`%s AND %s`, tx.in(raw("t.holder"), value.Text, c.Value.List()), tx.cellTest(c)), true
		case f == o.ID() && c.Op != formula.Equal && comparisons[c.Op] != "":
			if key := tx.workKey(c.Value.Text()); key != nil {
				return compose(`(`+strings.Join(parts, ", ")+`) `+comparisons[c.Op]+` (%s)`, join(", ", key[len(key)-len(parts):])), true
			}
		}
	}
	return sql{}, false
}

// A workID is an id of morrow.pending. That of work is its record, which may hold
// colons, its lane and its seq. That of an arm is its work's seq, and its index.
type workID struct {
	arm          bool
	owner        string
	major, minor int64
}

func parseWorkID(id string) (parsed workID, ok bool) {
	texts := strings.Split(id, ":")
	n := len(texts) - 2
	if n < 0 || Storable(id) != id {
		return parsed, false
	}
	major, badMajor := strconv.ParseInt(texts[n], 10, 64)
	minor, badMinor := strconv.ParseInt(texts[n+1], 10, 64)
	return workID{n == 0, strings.Join(texts[:n], ":"), major, minor}, badMajor == nil && badMinor == nil
}

// TimerKey returns the work that an id of morrow.pending names, unless it names an arm or nothing.
func TimerKey(id string) (key WorkKey, ok bool) {
	parsed, ok := parseWorkID(id)
	return WorkKey{Record: parsed.owner, Lane: parsed.major, Seq: parsed.minor}, ok && !parsed.arm
}

// workKey returns the parts of an id of morrow.pending, or nil if it is none.
func (tx *Tx) workKey(id string) []sql {
	parsed, ok := parseWorkID(id)
	if !ok {
		return nil
	}
	part := 0
	if parsed.arm {
		part = 1
	}
	return []sql{number(part), tx.text(parsed.owner), tx.integer(parsed.major), tx.integer(parsed.minor)}
}

// stamped has, for each view of history, the time at which a row is given its id.
var stamped = map[*value.Object]string{
	view.Runs: "started_at", view.Batches: "started_at", view.Emails: "created_at",
	view.Requests: "finished_at", view.Events: "published_at", view.Audit: "at",
}

// idSlack is how far the time in an id can be from that of its row. NewID keeps
// well within it, and rows from before it did went by the node's clock.
const idSlack = time.Hour

// troubled is the condition of the index morrow_runs_troubled.
const troubled = `(attempts > 1 OR attempts > 0 AND status NOT IN ('completed', 'waiting'))`

// idBounds returns tests of the id that follow from q's tests of the time. Ids
// begin with the time of their making, so history needs no index on that.
func (tx *Tx) idBounds(q Query) (bounds []sql, err error) {
	if runs := among(q, "run"); len(runs) == 1 && (q.Object == view.Emails || q.Object == view.Requests) {
		bounds, err = tx.duringRun(runs[0].Text())
	}
	// An injected clock has nothing to do with the one in ids.
	if err != nil || tx.clock != nil {
		return bounds, err
	}
	for _, c := range q.Filter {
		if len(c.Field) != 1 || c.Field[0].Name != stamped[q.Object] || c.Value.Kind() != value.Datetime {
			continue
		}
		if c.Op == formula.Greater || c.Op == formula.GreaterOrEqual || c.Op == formula.Equal {
			first, err := tx.idBound(q, c.Value, -idSlack, "min", ">=")
			if bounds = append(bounds, first); err != nil {
				return nil, err
			}
		}
		if c.Op == formula.Less || c.Op == formula.LessOrEqual || c.Op == formula.Equal {
			last, err := tx.idBound(q, c.Value, idSlack, "max", "<=")
			if bounds = append(bounds, last); err != nil {
				return nil, err
			}
		}
	}
	return bounds, nil
}

// idBound tests that an id is on one side of a time, give or take some slack.
func (tx *Tx) idBound(q Query, at value.Value, slack time.Duration, extreme, side string) (sql, error) {
	bound := tx.text(value.FirstIDAt(at.Datetime().Add(slack)))
	if q.Object != view.Runs {
		return compose(`t.id `+side+` %s`, bound), nil
	}
	// A trigger that fails is dated by its change, which may have waited through any outage, and has an id by the node's clock.
	row, err := tx.one(tx.sql(`SELECT `+extreme+`(id) FROM (SELECT id || '' AS id FROM @runs WHERE started_at `+side+` %s AND `+troubled+` UNION ALL SELECT %s) AS ids`,
		tx.param(at, value.Datetime), bound), value.Text)
	if err != nil {
		return sql{}, err
	}
	return compose(`t.id `+side+` %s`, tx.text(row[0].Text())), nil
}

// ownSlack is how far one node's clock might be set back within a transaction.
const ownSlack = time.Second

// duringRun bounds the ids of what a run has sent, which are made after its own and before its end.
// If one transaction held all of it, one clock made them all, before the id of its batch.
func (tx *Tx) duringRun(run string) (bounds []sql, err error) {
	made := value.TimeOfID(run)
	from, until := made.Add(-idSlack), time.Time{}
	if tx.clock == nil {
		err = tx.each(tx.sql(`SELECT finished_at, (SELECT max(b.id || '') FROM @batches AS b
				WHERE b.lane = r.lane AND b.started_at = r.started_at AND r.finished_at = r.started_at)
			FROM @runs AS r WHERE id = %s AND finished_at IS NOT NULL`, tx.text(run)), []value.Kind{value.Datetime, value.Text}, func(row []value.Value) {
			until = slices.MaxFunc([]time.Time{made, row[0].Datetime()}, time.Time.Compare).Add(idSlack)
			if batch := value.TimeOfID(row[1].Text()); !batch.Before(made) {
				from, until = made.Add(-ownSlack), batch.Add(ownSlack)
			}
		})
	}
	if bounds = append(bounds, compose(`t.id >= %s`, tx.text(value.FirstIDAt(from)))); !until.IsZero() {
		bounds = append(bounds, compose(`t.id <= %s`, tx.text(value.FirstIDAt(until))))
	}
	return bounds, err
}
