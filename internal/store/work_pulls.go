package store

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// AddPulls counts the timers of a flow that writes have pulled into the past, by write id. None of
// the writes has a change after lastChange. A count that passes brake trips it, once for each write.
func (tx *Tx) AddPulls(flow string, pulled map[int64]int, lastChange int64, brake int) {
	writes := slices.Sorted(maps.Keys(pulled))
	inserts := tx.inserts(tx.sql("@pulls AS p"), len(writes), []column{
		integerColumn(writes, "write_id", func(write int64) int64 { return write }),
		integerColumn(writes, "timers", func(write int64) int64 { return int64(pulled[write]) }),
		columnOf(writes, "tripped", value.Boolean, func(write int64) value.Value { return value.NewBoolean(pulled[write] > brake) }),
		constant("env", value.NewText(tx.Env)),
		constant("flow", value.NewText(flow)),
		constant("last_change", value.NewInteger(lastChange)),
	})
	most := tx.integer(int64(brake))
	for _, insert := range inserts {
		tx.later(compose(`%s WHERE true ON CONFLICT (env, flow, write_id) DO UPDATE SET
			timers = p.timers + excluded.timers, last_change = excluded.last_change,
			tripped = p.tripped OR (p.timers <= %s AND p.timers + excluded.timers > %s)`, insert, most, most))
	}
}

// TrippedBrakes names the flows whose brake has tripped, and that are yet to be paused for it.
func (tx *Tx) TrippedBrakes() ([]string, error) {
	return tx.texts(tx.sql(`SELECT DISTINCT flow FROM @pulls WHERE env = %s AND tripped ORDER BY flow`, tx.text(tx.Env)))
}

// ClearTrippedBrakes empties TrippedBrakes. It needs a Deploy transaction.
func (tx *Tx) ClearTrippedBrakes() {
	tx.later(tx.sql(`UPDATE @pulls SET tripped = false WHERE env = %s AND tripped`, tx.text(tx.Env)))
}

// PrunePulls deletes the counts of the writes that have been matched to their end.
func (tx *Tx) PrunePulls() error {
	env := tx.text(tx.Env)
	return tx.exec(tx.sql(`DELETE FROM @pulls WHERE env = %s AND NOT tripped AND last_change < coalesce((
			SELECT min((SELECT id FROM @changes WHERE source = d.env || '.' || d.name AND id > 0 ORDER BY id LIMIT 1))
			FROM @deployments AS d WHERE env = %s AND kind = 'object'), last_change + 1)`, env, env))
}

// UnmatchedRange returns the ids of the first and the last change in the objects' logs, or zeros if those are empty.
func (tx *Tx) UnmatchedRange(objects []*value.Object) (first, last int64, err error) {
	ends := make([]sql, len(objects))
	for i, o := range objects {
		ends[i] = tx.sql(`SELECT (SELECT id FROM @changes WHERE %s AND id > 0 ORDER BY id LIMIT 1) AS low,
			(SELECT id FROM @changes WHERE %s AND id > 0 ORDER BY id DESC LIMIT 1) AS high`, tx.logOf(o), tx.logOf(o))
	}
	err = tx.scanOne(compose(`SELECT min(low), max(high) FROM (%s) AS ends`, join(" UNION ALL ", ends)), into(&first), into(&last))
	return first, last, err
}

// Pulled marks work that a change has pulled into the past. The transaction that made
// that change has none after LastChange, in the logs of Object and of those related to it.
type Pulled struct {
	Object     string `json:"object"`
	LastChange int64  `json:"last_change"`
}

func (p Pulled) String() string { return marshal(p) }

// ParsePulled reads State.Pulled.
func ParsePulled(text string) (p Pulled, err error) {
	err = unmarshal(text, &p)
	return p, err
}
