package store

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// whyUnsupported says why a trigger on a table would not see every write to it, or is "" if it would.
func whyUnsupported(tx *Tx, t *value.Table, oid int64) (string, error) {
	var (
		heir     string
		hasCitus bool
	)
	q := compose(`SELECT (SELECT min(format('%I.%I', n.nspname, c.relname)) FROM pg_inherits
			JOIN pg_class AS c ON c.oid = inhrelid AND NOT c.relispartition JOIN pg_namespace AS n ON n.oid = c.relnamespace WHERE inhparent = %s::oid),
		to_regclass('pg_catalog.pg_dist_partition') IS NOT NULL`, tx.integer(oid))
	if err := tx.scanOne(q, into(&heir), into(&hasCitus)); err != nil {
		return "", err
	}
	if heir != "" {
		return fmt.Sprintf("%s inherits from %s, whose trigger and primary key do not cover its rows; use PARTITION BY, or attach each child as an object of its own",
			heir, t.TableName()), nil
	}
	if !hasCitus {
		return "", nil
	}
	var distributed bool
	err := tx.scanOne(compose(`SELECT EXISTS (SELECT 1 FROM pg_catalog.pg_dist_partition WHERE logicalrelid = %s::oid)`, tx.integer(oid)), into(&distributed))
	if err != nil || !distributed {
		return "", err
	}
	return fmt.Sprintf("Citus keeps the rows of %[1]s in shards, where Morrow's trigger cannot log their changes; SELECT undistribute_table('%[1]s') makes it an ordinary table",
		t.TableName()), nil
}
