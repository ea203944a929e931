package store

import (
	"github.com/morrow-engine/morrow/internal/value"
	"github.com/morrow-engine/morrow/internal/view"
)

// viewSQL has the rows of each system view, for the environment bound to it.
// CROSS JOIN keeps SQLite from indexing the large side for each query.
var viewSQL = map[*value.Object]string{
	view.Pending: `SELECT w.record || ':' || w.lane || ':' || w.seq AS id, l.flow, nullif(l.path, '') AS path,
			nullif(w.record, '') AS record, w.due, w.attempt, w.armed_at
		FROM @work AS w CROSS JOIN @lanes AS l WHERE l.id = w.lane AND l.env = %s AND (l.path <> '' OR w.attempt > 1)`,
	view.Runs: `SELECT r.*, l.flow, nullif(l.path, '') AS path
		FROM @runs AS r CROSS JOIN @lanes AS l WHERE l.id = r.lane AND l.env = %s`,
	view.Batches: `SELECT b.*, l.flow, nullif(l.path, '') AS path
		FROM @batches AS b CROSS JOIN @lanes AS l WHERE l.id = b.lane AND l.env = %s`,
	view.Emails:  `SELECT * FROM @emails WHERE env = %s`,
	view.Events:  `SELECT * FROM @events WHERE env = %s`,
	view.Deploys: `SELECT * FROM @deploys WHERE env = %s`,
}

// from names the rows of an object or a view t.
func (tx *Tx) from(o *value.Object) sql {
	if o.View {
		return compose(`(%s) AS t`, tx.sql(viewSQL[o], tx.text(tx.Env)))
	}
	return compose(`%s AS t`, tx.table(tx.Env, o.Name))
}
