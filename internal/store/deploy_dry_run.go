package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A dryRun is the state of a transaction that only asks what a deploy would do.
type dryRun struct {
	// tables has the objects as their tables still are.
	tables map[string]*value.Object
	zone   *time.Location
}

// A lockFreeDialect is a dialect whose statements take no locks.
type lockFreeDialect struct{ dialect }

func (lockFreeDialect) forUpdate(Locking) sql { return sql{} }
func (lockFreeDialect) lock(string, bool) sql { return sql{} }

// DryRun calls fn with a Read transaction that takes no locks, and reads records
// as CreateTable and Shape would leave them, coming from the deployed objects.
func (tx *Tx) DryRun(deployed map[string]*value.Object, zone *time.Location, fn func() error) error {
	defer tx.plan(tx.planner)
	tx.plan(byKey)

	locking := tx.dialect
	tx.dialect = lockFreeDialect{locking}
	tx.dryRun = &dryRun{tables: deployed, zone: zone}
	defer func() {
		tx.dialect = locking
		tx.dryRun = nil
	}()
	return fn()
}

// IsDryRun reports whether what is decided is to be counted, and not written.
func (tx *Tx) IsDryRun() bool { return tx.dryRun != nil }

// stored returns the object by which to read the records of o, or nil if it has no table yet.
func (tx *Tx) stored(o *value.Object) *value.Object {
	if tx.dryRun != nil && o.Table == nil && !o.View {
		return tx.dryRun.tables[o.Name]
	}
	return o
}

// reshape makes a row that was read by stored(o) one of o.
func (tx *Tx) reshape(row *value.Row, o *value.Object) *value.Row {
	if row == nil || row.Object == o {
		return row
	}
	values := make([]value.Value, len(o.Fields))
	for i, f := range o.Fields {
		if was := row.Object.Stored(f.Name); was == nil {
			values[i] = f.Default
		} else if v := row.Get(was); !v.IsNull() {
			values[i] = tableEditor{zone: tx.dryRun.zone}.converted(v, f.Type)
			if f.Type.Kind == value.Ref && was.Type.Kind == value.Ref {
				values[i] = value.ReadStored(v.Text(), f.Type)
			}
		}
	}
	return &value.Row{Object: o, Values: values}
}
