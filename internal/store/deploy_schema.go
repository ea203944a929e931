package store

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A schemaDialect writes the tables of objects, and their triggers.
type schemaDialect interface {
	migrationWords() migrationWords
	// isSetUp asks whether Morrow's tables exist, and setUp prepares for them.
	isSetUp() sql
	setUp(tx *Tx) error
	// setUpApplication prepares for the tables of Options.Application.
	setUpApplication() []sql

	// createTable makes an object's table with its id, its stamps and more definitions, each after a comma.
	createTable(env, object string, more sql) []sql
	// dropTables drops the tables of all of an environment's own objects.
	dropTables(tx *Tx, objects []*value.Object) []sql
	// refersAhead reports whether a new table can refer to one that is still to be made.
	refersAhead() bool
	// columnType is a column's type, with the checks that keep it to that type.
	columnType(name sql, kind value.Kind) sql
	// references follows the type of a ref column.
	references(table sql) sql
	// literal writes a value where the database takes no parameter.
	literal(v value.Value) sql
	// canonical makes equal values of a column identical.
	canonical(name sql, kind value.Kind) sql
	dropIndex(env string, name sql) sql
	// setDefault is empty where a column's default cannot change in place.
	setDefault(table, name, literal sql) sql

	// lockWriters waits for those writing to a table, and keeps others out.
	lockWriters(table sql) sql
	// dropCapture takes the triggers out of the way of a change of columns.
	dropCapture(env, object string) []sql
	capture(env string, o *value.Object, w Watch) []sql
}

// CreateTable makes the table for a new object. Shape finishes it, once every table that it refers to exists.
func (tx *Tx) CreateTable(o *value.Object) error {
	t := tableEditor{Tx: tx, object: o}
	columns, rules := []sql{{}}, []sql(nil)
	for _, f := range tx.initialFields(o) {
		column := t.column(f)
		if f.Required {
			column = compose(`%s NOT NULL`, column)
		}
		columns = append(columns, column)
		if f.OneOf != nil {
			rules = append(rules, t.oneOfRule(f))
		}
	}
	if err := tx.alter(tx.createTable(tx.Env, o.Name, join(", ", append(columns, rules...)))...); err != nil {
		return fmt.Errorf("cannot create the table of %s: %w", o.Name, err)
	}
	return nil
}

// initialFields returns the fields that a new table has from the start. SQLite reads its whole
// schema again whenever a table is altered, which for a project of many objects is quadratic.
func (tx *Tx) initialFields(o *value.Object) []*value.Field {
	if tx.refersAhead() {
		return declared(o)
	}
	return nil
}

// Shape changes an object's table from the old fields, which are nil for a new
// table, to the new. Values of a retyped field are converted where they can be,
// and emptied otherwise. Capture must be called afterwards.
func (tx *Tx) Shape(old, o *value.Object, zone *time.Location) error {
	var made []*value.Field
	if old == nil {
		old = value.NewObject(o.Name)
		made = tx.initialFields(o)
	}
	tx.plan(byCost)
	defer tx.plan(byKey)
	tx.setOrigin(unlogged)
	if err := tx.alter(tx.dropCapture(tx.Env, o.Name)...); err != nil {
		return err
	}
	t := tableEditor{Tx: tx, object: o, name: tx.table(tx.Env, o.Name), zone: zone}
	for _, was := range declared(old) {
		if o.Stored(was.Name) == nil {
			if err := tx.alter(append(t.changeRules(was, &value.Field{Name: was.Name}), t.dropColumn(was.Name))...); err != nil {
				return fmt.Errorf("cannot drop %s.%s: %w", o.Name, was.Name, err)
			}
		}
	}
	for _, f := range made {
		if err := tx.alter(t.index(f)); err != nil {
			return fmt.Errorf("cannot index %s.%s: %w", o.Name, f.Name, err)
		}
	}
	for _, f := range declared(o)[len(made):] {
		err := t.alterField(old.Stored(f.Name), f)
		if errors.Is(err, ErrRejected) {
			return fmt.Errorf("%s.%s: the records that exist do not meet its new rules; fix them first: %w", o.Name, f.Name, err)
		} else if err != nil {
			return fmt.Errorf("cannot change %s.%s: %w", o.Name, f.Name, err)
		}
	}
	return nil
}

// declared returns an object's fields other than its id, created_at and updated_at.
func declared(o *value.Object) []*value.Field {
	return slices.DeleteFunc(slices.Clone(o.Fields[1:]), func(f *value.Field) bool { return f.Stamp })
}

// A tableEditor changes one table, column by column. It never rebuilds the table, so
// whatever else its owner has put on it stays.
type tableEditor struct {
	*Tx
	object *value.Object
	name   sql
	zone   *time.Location
}

// alterField adds the column of f if was is nil. Otherwise it alters the column in place where
// the database can, or else renames it, copies its values to a new column, and drops it.
func (t tableEditor) alterField(was, f *value.Field) error {
	bare := &value.Field{Name: f.Name}
	if was == nil {
		return t.alter(append(t.addColumn(f), t.changeRules(bare, f)...)...)
	}
	if was.Type.String() == f.Type.String() {
		setDefault := t.setDefault(t.name, quote(f.Name), t.defaultOf(f))
		if t.defaultOf(was).text == t.defaultOf(f).text {
			return t.alter(t.changeRules(was, f)...)
		} else if setDefault.text != "" {
			return t.alter(append(t.changeRules(was, f), setDefault)...)
		}
	}
	const aside = "morrow$old"
	rename := compose(`ALTER TABLE %s RENAME COLUMN %s TO %s`, t.name, quote(f.Name), quote(aside))
	if err := t.alter(slices.Concat(t.changeRules(was, bare), []sql{rename}, t.addColumn(f))...); err != nil {
		return err
	}
	if err := t.convert(&value.Field{Name: aside, Type: was.Type}, f); err != nil {
		return err
	}
	return t.alter(append([]sql{t.dropColumn(aside)}, t.changeRules(bare, f)...)...)
}

// defaultOf leaves out a ref's default, which SQLite cannot add to a table with rows.
func (t tableEditor) defaultOf(f *value.Field) sql {
	if f.Type.Kind == value.Ref {
		return raw("NULL")
	}
	return t.literal(encode(f.Default, f.Type.Kind))
}

// column returns the definition of a field's column.
// A ref to an attached table is no foreign key, which could fail the application's deletes.
func (t tableEditor) column(f *value.Field) sql {
	name := quote(f.Name)
	column := compose(`%s %s DEFAULT %s`, name, t.columnType(name, f.Type.Kind), t.defaultOf(f))
	if f.Type.Kind != value.Ref || f.Type.Object.Table != nil {
		return column
	}
	return compose(`%s %s`, column, t.references(t.table(t.Env, f.Type.Object.Name)))
}

func (t tableEditor) addColumn(f *value.Field) []sql {
	statements := []sql{compose(`ALTER TABLE %s ADD COLUMN %s`, t.name, t.column(f))}
	if f.Type.Kind == value.Ref && !f.Default.IsNull() {
		statements = append(statements, compose(`UPDATE %s SET %s = %s`, t.name, quote(f.Name), t.bind(f.Default, value.Ref)))
	}
	return statements
}

func (t tableEditor) dropColumn(name string) sql {
	return compose(`ALTER TABLE %s DROP COLUMN %s`, t.name, quote(name))
}

// changeRules takes a column from one field's constraints and index to another's.
func (t tableEditor) changeRules(was, f *value.Field) (statements []sql) {
	column := quote(f.Name)
	if was.Required != f.Required {
		verb := "DROP"
		if f.Required {
			verb = "SET"
		}
		statements = append(statements, compose(`ALTER TABLE %s ALTER COLUMN %s `+verb+` NOT NULL`, t.name, column))
	}
	before, after := t.oneOf(was), t.oneOf(f)
	if before.text != after.text {
		if before.text != "" {
			statements = append(statements, compose(`ALTER TABLE %s DROP CONSTRAINT %s`, t.name, t.ruleName(f, "one_of")))
		}
		if after.text != "" {
			statements = append(statements, compose(`ALTER TABLE %s ADD %s`, t.name, t.oneOfRule(f)))
		}
	}
	before, after = t.index(was), t.index(f)
	if before.text != after.text {
		if before.text != "" {
			statements = append(statements, t.dropIndex(t.Env, t.ruleName(f, "index")))
		}
		statements = append(statements, after)
	}
	return statements
}

func (t tableEditor) oneOfRule(f *value.Field) sql {
	return compose(`CONSTRAINT %s CHECK (%s)`, t.ruleName(f, "one_of"), t.oneOf(f))
}

func (t tableEditor) oneOf(f *value.Field) sql {
	if f.OneOf == nil {
		return sql{}
	}
	allowed := make([]sql, len(f.OneOf))
	for i, v := range f.OneOf {
		allowed[i] = t.canonical(t.literal(v), f.Type.Kind)
	}
	return compose(`%s IN (%s)`, t.canonical(quote(f.Name), f.Type.Kind), join(", ", allowed))
}

// index covers every ref too: without one, each delete of its target scans this table.
func (t tableEditor) index(f *value.Field) sql {
	switch {
	case f.Unique:
		return compose(`CREATE UNIQUE INDEX %s ON %s (%s)`, t.ruleName(f, "index"), t.name, t.canonical(quote(f.Name), f.Type.Kind))
	case indexed(f):
		return compose(`CREATE INDEX %s ON %s (%s)`, t.ruleName(f, "index"), t.name, quote(f.Name))
	default:
		return sql{}
	}
}

// ruleName stays distinct within the 63 bytes that PostgreSQL keeps of a name.
func (t tableEditor) ruleName(f *value.Field, rule string) sql {
	name := t.object.Name + "." + f.Name
	return quote(fmt.Sprintf("%.45s %s %08x", name, rule, crc32.ChecksumIEEE([]byte(t.Env+"."+name))))
}

// convert fills column f from another, a page at a time.
func (t tableEditor) convert(from, f *value.Field) error {
	source := value.NewObject(t.object.Name)
	source.Add(from)
	for q := (Query{Object: source, Limit: 5000}); ; {
		rows, err := t.Select(q)
		if err != nil || len(rows) == 0 {
			return err
		}
		var targets []string
		for _, row := range rows {
			v := t.converted(row.Get(from), f.Type)
			row.Values[from.Index] = v
			if v.Kind() == value.Ref {
				targets = append(targets, v.Text())
			}
		}
		var found map[string]*value.Row
		if targets != nil {
			// An ordinary table may not have its new columns yet.
			target := f.Type.Object
			if target.Table == nil {
				target = value.NewObject(target.Name)
			}
			if found, _, err = t.Load(target, targets, NoLock); err != nil {
				return err
			}
		}
		t.update(t.name, len(rows), []column{idColumn(rows)}, columnOf(rows, f.Name, f.Type.Kind, func(row *value.Row) value.Value {
			if v := row.Get(from); v.Kind() != value.Ref || found[v.Text()] != nil {
				return v
			}
			return value.Value{}
		}))
		q.Filter = []formula.Cond{{Op: formula.Greater, Field: formula.Path{source.ID()}, Value: rows[len(rows)-1].Values[0]}}
	}
}

// converted returns v as a value of another type, or null if it has no such form.
func (t tableEditor) converted(v value.Value, to value.Type) value.Value {
	if converted, err := value.Convert(v, to, t.zone); err == nil {
		return converted
	}
	if converted, err := value.Parse(v.Format(t.zone), to, t.zone); err == nil {
		return converted
	}
	return value.Value{}
}
