package store

import (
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

// workTest writes a test of the record or the id of those views so that their keys can answer it.
func (tx *Tx) workTest(c formula.Cond) (test sql, keyed bool) {
	if c.Other != nil || c.Value.IsNull() {
		return sql{}, false
	}
	for o, parts := range workKeyParts {
		switch f := c.Field[0]; {
		case f == o.Field("record") && c.Op == formula.Equal:
			return compose(`t.holder = %s AND %s`, tx.text(c.Value.Text()), tx.exprTest(c)), true
		case f == o.Field("record") && c.Op == formula.In:
			return compose(`%s AND %s`, tx.in(raw("t.holder"), value.Text, c.Value.List()), tx.exprTest(c)), true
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
	parsed = workID{arm: n == 0, owner: strings.Join(texts[:n], ":"), major: major, minor: minor}
	return parsed, badMajor == nil && badMinor == nil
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

// idTimeField has, for each view of history, the field with the time at which a row was given its id.
var idTimeField = map[*value.Object]string{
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
	if runs := filterValues(q, "run"); len(runs) == 1 && (q.Object == view.Emails || q.Object == view.Requests) {
		bounds, err = tx.duringRun(runs[0].Text())
	}
	// An injected clock has nothing to do with the one in ids.
	if err != nil || tx.clock != nil {
		return bounds, err
	}
	for _, c := range q.Filter {
		if len(c.Field) != 1 || c.Field[0].Name != idTimeField[q.Object] || c.Value.Kind() != value.Datetime {
			continue
		}
		if c.Op == formula.Greater || c.Op == formula.GreaterOrEqual || c.Op == formula.Equal {
			first, err := tx.idBound(q, c.Value, -idSlack, "min", ">=")
			if err != nil {
				return nil, err
			}
			bounds = append(bounds, first)
		}
		if c.Op == formula.Less || c.Op == formula.LessOrEqual || c.Op == formula.Equal {
			last, err := tx.idBound(q, c.Value, idSlack, "max", "<=")
			if err != nil {
				return nil, err
			}
			bounds = append(bounds, last)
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
	probe := tx.sql(`SELECT `+extreme+`(id) FROM (SELECT id || '' AS id FROM @runs WHERE started_at `+side+` %s AND `+troubled+` UNION ALL SELECT %s) AS ids`,
		tx.param(at, value.Datetime), bound)
	var furthest string
	err := tx.scanOne(probe, into(&furthest))
	return compose(`t.id `+side+` %s`, tx.text(furthest)), err
}

// ownSlack is how far one node's clock might be set back within a transaction.
const ownSlack = time.Second

// duringRun bounds the ids of the emails and requests of a run, which are made after its own id and before its end.
func (tx *Tx) duringRun(run string) ([]sql, error) {
	idFrom := func(t time.Time) sql { return compose(`t.id >= %s`, tx.text(value.FirstIDAt(t))) }
	idUntil := func(t time.Time) sql { return compose(`t.id <= %s`, tx.text(value.FirstIDAt(t))) }
	made := value.TimeOfID(run)
	if tx.clock != nil {
		return []sql{idFrom(made.Add(-idSlack))}, nil
	}

	var (
		finished time.Time
		batch    string
	)
	q := tx.sql(`SELECT finished_at, (SELECT max(b.id || '') FROM @batches AS b
			WHERE b.lane = r.lane AND b.started_at = r.started_at AND r.finished_at = r.started_at)
		FROM @runs AS r WHERE id = %s AND finished_at IS NOT NULL`, tx.text(run))
	if err := tx.scanOptional(q, into(&finished), into(&batch)); err != nil {
		return nil, err
	}
	if finished.IsZero() {
		return []sql{idFrom(made.Add(-idSlack))}, nil
	}
	// If one transaction held the whole run, one clock made all its ids, before the id of its batch.
	if batchMade := value.TimeOfID(batch); !batchMade.Before(made) {
		return []sql{idFrom(made.Add(-ownSlack)), idUntil(batchMade.Add(ownSlack))}, nil
	}
	if finished.Before(made) {
		finished = made
	}
	return []sql{idFrom(made.Add(-idSlack)), idUntil(finished.Add(idSlack))}, nil
}
