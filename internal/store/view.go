package store

import (
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/lang/view"
)

// viewSQL has the rows of each system view, for the environment bound to it.
// CROSS JOIN keeps SQLite from indexing the large side for each query.
var viewSQL = map[*value.Object]string{
	view.Pending:  pendingTimers + ` UNION ALL ` + pendingRetries + ` UNION ALL ` + pendingArms,
	view.Waits:    wait + armsOfWork,
	view.Firings:  `SELECT * FROM @firings WHERE env = %s`,
	view.Requests: `SELECT * FROM @requests WHERE env = %s`,
	view.Runs: `SELECT r.*, l.flow, nullif(l.path, '') AS path
		FROM @runs AS r CROSS JOIN @lanes AS l WHERE l.id = r.lane AND l.env = %s`,
	view.Batches: `SELECT b.*, l.flow, nullif(l.path, '') AS path
		FROM @batches AS b CROSS JOIN @lanes AS l WHERE l.id = b.lane AND l.env = %s`,
	view.Alerts:  `SELECT * FROM @alerts WHERE env = %s`,
	view.Emails:  `SELECT * FROM @emails WHERE env = %s`,
	view.Events:  `SELECT * FROM @events WHERE env = %s`,
	view.Audit:   `SELECT * FROM @audit WHERE env = %s OR env IS NULL`,
	view.Deploys: `SELECT * FROM @deploys WHERE env = %s`,
}

// The rows of morrow.pending and morrow.waits also have their lane, and the parts of their id.
const (
	pendingWork = `SELECT w.record || ':' || w.lane || ':' || w.seq AS id, l.flow, nullif(l.path, '') AS path, nullif(w.record, '') AS record,
			w.due, w.attempt, w.armed_at, w.run, w.lane, w.record AS holder, 0 AS part, w.record AS owner, w.lane AS major, w.seq AS minor
		FROM @lanes AS l CROSS JOIN @work AS w WHERE l.id = w.lane AND l.env = %s AND ` + hasTime + ` AND `
	// Written as a bound, this would be the one that SQLite seeks by, in place of a filter's own.
	hasTime        = `w.due IS NOT NULL AND NOT (w.due >= '9999-12-31')`
	timerLane      = `(l.pinned = 0 AND (l.path <> '' OR l.starter <> ''))`
	pendingTimers  = pendingWork + timerLane
	pendingRetries = pendingWork + `NOT ` + timerLane + ` AND w.attempt > 1`

	armParts    = `a.lane, w.record AS holder, 1 AS part, '' AS owner, a.seq AS major, a.arm AS minor FROM `
	pendingArm  = `SELECT a.seq || ':' || a.arm AS id, l.flow, a.name AS path, nullif(a.record, '') AS record, a.due, w.attempt, w.armed_at, w.run, ` + armParts
	wait        = `SELECT a.seq || ':' || a.arm AS id, l.flow, w.run, a.name AS arm, nullif(a.record, '') AS record, a.event, a.due, w.armed_at, ` + armParts
	armsOfRuns  = ` WHERE l.id = a.lane AND l.id = w.lane AND l.env = %s AND l.pinned > 0 AND w.record = a.record AND w.lane = a.lane AND w.seq = a.seq`
	armsOfWork  = `@lanes AS l CROSS JOIN @work AS w CROSS JOIN @arms AS a` + armsOfRuns + ` AND w.due IS NOT NULL`
	pendingArms = pendingArm + armsOfWork + timeArm
	timeArm     = ` AND a.due IS NOT NULL AND NOT a.met`

	// These have the same rows as the views do, for another order.
	pendingArmsInOrder = pendingArm + `@lanes AS l CROSS JOIN @arms AS a CROSS JOIN @work AS w` + armsOfRuns + timeArm
	waitsInOrder       = wait + `@arms AS a CROSS JOIN @lanes AS l CROSS JOIN @work AS w` + armsOfRuns
	batchesOfLanes     = `SELECT b.*, l.flow, nullif(l.path, '') AS path FROM @lanes AS l CROSS JOIN @batches AS b WHERE l.id = b.lane AND l.env = %s`
)

// inEnv names some rows t, with the environment bound to them.
func (tx *Tx) inEnv(rows string) sql {
	return compose(`(%s) AS t`, tx.sql(rows, slices.Repeat([]sql{tx.text(tx.Env)}, strings.Count(rows, "%s"))...))
}

// quotaUse sums each flow's batches, a lane at a time.
func (tx *Tx) quotaUse() sql {
	sum := func(column string, since time.Duration) sql {
		return tx.sql(`CAST(sum((SELECT coalesce(sum(`+column+`), 0) FROM @batches WHERE lane = l.id AND started_at > %s)) AS bigint) AS `+column,
			tx.instant(tx.Now.Add(-since)))
	}
	return tx.sql(`SELECT flow AS id, flow, %s, %s FROM @lanes AS l WHERE env = %s GROUP BY flow`,
		sum("daily_runs", 24*time.Hour), sum("hourly_resumes", time.Hour), tx.text(tx.Env))
}

// from names the rows of an object or a view t.
func (tx *Tx) from(o *value.Object) sql {
	if o == view.Quotas {
		return compose(`(%s) AS t`, tx.quotaUse())
	}
	if o.View {
		return tx.inEnv(viewSQL[o])
	}
	return compose(`%s AS t`, tx.tableOf(o))
}
