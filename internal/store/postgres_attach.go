package store

import (
	"context"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A partition or an heir may have triggers of its own, and before PostgreSQL 15 those that
// a partition inherits count as internal. So do those of foreign keys, which write only where a column that is referred to can be updated.
func (postgresDialect) tableLogic(tx *Tx, t *value.Table) sql {
	return compose(`SELECT c.relhassubclass OR c.relispartition OR c.relhasrules OR EXISTS (
			SELECT 1 FROM pg_trigger AS g WHERE tgrelid = c.oid AND NOT starts_with(tgname, '`+attachedTriggerName+` ') AND (NOT tgisinternal OR EXISTS (
				SELECT 1 FROM pg_constraint AS f WHERE f.oid = g.tgconstraint AND f.confrelid = c.oid AND f.confupdtype IN ('c', 'n', 'd')
					AND NOT (SELECT indisprimary FROM pg_index WHERE indexrelid = f.conindid)))),
		EXISTS (SELECT 1 FROM pg_trigger WHERE tgrelid = c.oid AND tgdeferrable)
		FROM pg_class AS c WHERE c.oid = %s::regclass`, tx.text(nativeName(t).text))
}

// Undoing the check leaves the constraints deferred for the writes that follow.
// If it fails, the caller undoes the writes, and the savepoint with them.
func (c *postgresConn) checkDeferred(ctx context.Context) error {
	for _, statement := range [...]string{`SAVEPOINT deferred`, `SET CONSTRAINTS ALL IMMEDIATE`, `ROLLBACK TO deferred`, `RELEASE deferred`} {
		c.later(ctx, raw(statement))
	}
	return markRejected(c.flush(ctx))
}
