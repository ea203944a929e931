package store

import (
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A row that row security hides from Morrow would be taken for deleted, and its timers cancelled.
// So a table is attached only while no policy can hide one. These are tests of the table c.
const (
	// policiesForMorrow are those that apply to Morrow's user.
	policiesForMorrow = `pg_policy, unnest(polroles) AS r WHERE polrelid = c.oid AND (r = 0 OR pg_has_role(r, 'USAGE'))`
	// Only a constant can be spelled out without a lock on the table.
	passesEveryRow = `CASE WHEN starts_with(polqual::text, '{CONST ') THEN pg_get_expr(polqual, 0) = 'true' ELSE false END`

	// hidesRows holds if there is row security, and no policy lets Morrow at every row.
	hidesRows = `row_security_active(c.oid) AND NOT EXISTS (SELECT 1 FROM ` + policiesForMorrow + `
		AND polpermissive AND polcmd = '*' AND ` + passesEveryRow + `)`
	// restrictivePolicy names a policy that takes rows away again, or is null. One for UPDATE also hides
	// rows from a lock. One with only WITH CHECK hides none: it refuses a write with an error.
	restrictivePolicy = `(SELECT min(polname::text) FROM ` + policiesForMorrow + `
		AND NOT polpermissive AND polqual IS NOT NULL AND NOT ` + passesEveryRow + ` AND row_security_active(c.oid))`
)

// CheckVisible is for a reader that is about to act on a record's absence. It returns ErrDrifted
// if row security has begun to hide the rows of an attached table, or the table is gone.
func (tx *Tx) CheckVisible(o *value.Object) error {
	if o.Table == nil || o.Table.Lost != "" {
		return nil
	}
	now, err := tx.Reinspect(o.Table)
	if err == nil && now.Lost != "" {
		return ErrDrifted
	}
	return err
}
