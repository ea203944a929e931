package store

import (
	"fmt"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// waitedOn tests whether a paused run has the record with the id in a column, or
// follows it. Triggers hold it, so its values are literals.
func waitedOn(d dialect, env string, o *value.Object, id string) string {
	literal := func(s string) string { return d.literal(value.NewText(s)).text }
	return fmt.Sprintf(strings.ReplaceAll(`(EXISTS (SELECT 1 FROM @work AS w WHERE w.record = %[1]s
			AND (SELECT env = %s AND object = %s AND pinned > 0 FROM @lanes WHERE id = w.lane)
			AND (SELECT count(*) FROM @arms WHERE seq = w.seq) > 0)
		OR EXISTS (SELECT 1 FROM @arms AS a WHERE a.watched = %[1]s AND a.source = %[4]s
			AND (SELECT pinned > 0 FROM @lanes WHERE id = a.lane)))`, "@", d.prefix()),
		id, literal(env), literal(o.Name), literal(source(env, o.Name)))
}

func protection(o *value.Object) value.Value {
	return value.NewText(o.Name + " is protected, and a paused run waits on this record")
}

// firstProtected returns the id of one of the records that is protected, or "".
func (tx *Tx) firstProtected(o *value.Object, ids []value.Value) (string, error) {
	if !o.Protect {
		return "", nil
	}
	id := fieldExpr(tx.dialect, "t", o.ID())
	among := formula.Cond{Op: formula.In, Field: formula.Path{o.ID()}, Value: value.NewList(ids)}
	found, err := tx.texts(compose(`SELECT %s FROM %s WHERE %s AND %s LIMIT 1`,
		id, tx.from(o), tx.test(among), raw(waitedOn(tx.dialect, tx.Env, o, id.text))))
	if err != nil || len(found) == 0 {
		return "", err
	}
	return found[0], nil
}
