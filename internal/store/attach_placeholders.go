package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A table may require columns that an object does not declare, such as a password's hash, or
// one whose default the application's model has. A test's inserts give those a placeholder.

// A filler makes up the values of one column.
type filler struct {
	column *value.Column
	// maxLength is that of its text, or 0 if there is no limit.
	maxLength int
	// unique is set if it is part of a unique index. Its values then count on from last.
	unique bool
	last   int64
	// ancestors are the tables whose new rows wait for this value, the column's own included.
	ancestors []value.TableName
}

// hiddenColumns returns a filler for each required column that an object does not declare.
func (tx *Tx) hiddenColumns(o *value.Object) ([]*filler, error) {
	return tx.fillers(o.Table.TableName(), nil, func(name string) bool {
		c := o.Table.Column(name)
		if c == nil {
			return true
		}
		field := o.FieldOf(c)
		return (field == nil || !field.Declared) && !slices.Contains(o.ID().Key, c)
	})
}

// fillers returns one for each of a table's required columns that is wanted.
func (tx *Tx) fillers(table value.TableName, ancestors []value.TableName, wanted func(column string) bool) (all []*filler, err error) {
	defer tx.planByCost()()
	t, err := tx.Inspect(table.String())
	if err != nil {
		return nil, err
	}
	for _, c := range t.Columns {
		if !c.MustBeGiven() || !wanted(c.Name) {
			continue
		}
		f := &filler{column: c, ancestors: append(slices.Clip(ancestors), table)}
		if err := tx.scanOne(tx.columnLimits(tx, t, c), into(&f.maxLength), into(&f.unique)); err != nil {
			return nil, err
		}
		if f.unique {
			last := raw(`count(*)`)
			if kind := c.Form.Kind(); kind == value.Integer || kind == value.Decimal {
				last = compose(`CAST(coalesce(max(%s), 0) AS bigint)`, quote(c.Name))
			}
			if err := tx.scanOne(compose(`SELECT %s FROM %s`, last, nativeName(t)), into(&f.last)); err != nil {
				return nil, err
			}
		}
		all = append(all, f)
	}
	if len(all) == 0 {
		return nil, nil
	}
	return all, tx.InspectRules(t)
}

// fill gives a new record a value for each of the columns that it lacks.
func (tx *Tx) fill(record *newRecord, fillers []*filler) error {
	for _, f := range fillers {
		if slices.ContainsFunc(record.columns, func(c *value.Column) bool { return c.Name == f.column.Name }) {
			continue
		}
		v := f.next(tx.Now)
		if f.column.References != nil {
			var err error
			if v, err = tx.parentKey(f); err != nil {
				return err
			}
		}
		record.add(f.column, tx.written(v, f.column, cmp.Or(v.Kind(), value.Text)))
		record.madeUp = append(record.madeUp, f.column.Name)
	}
	return nil
}

// nativePlaceholders has a value for those of PostgreSQL's other types that do not take a number.
var nativePlaceholders = map[string]string{
	"inet": "127.0.0.1", "cidr": "127.0.0.1", "macaddr": "00:00:00:00:00:00", "macaddr8": "00:00:00:00:00:00",
	`"time"`: "00:00", "timetz": "00:00", "point": "(0,0)", "hstore": "",
	"int4range": "empty", "int8range": "empty", "numrange": "empty", "daterange": "empty", "tsrange": "empty", "tstzrange": "empty",
}

// next returns the column's value for another row. A number is 1 if it can be, since more checks pass that than 0.
func (f *filler) next(now time.Time) value.Value {
	c, n := f.column, int64(1)
	if f.unique {
		f.last++
		n = f.last
	}
	switch kind := c.Form.Kind(); {
	case len(c.Labels) > 0:
		return value.NewText(c.Labels[0])
	case len(c.Rules.Allowed) > 0:
		return value.NewText(c.Rules.Allowed[0])
	case kind == value.Integer || kind == value.Decimal:
		return value.NewInteger(n)
	case kind == value.Boolean:
		return value.NewBoolean(false)
	case kind == value.JSON:
		return value.NewMap(nil)
	case kind == value.List:
		return value.NewList(nil)
	case kind == value.Date:
		return value.NewDate(calendar.NewDate(now.AddDate(0, 0, int(n-1)).Date()))
	case kind == value.Datetime:
		return value.NewDatetime(now.Add(time.Duration(n-1) * time.Second))
	case c.Form == value.UUIDForm:
		return value.NewText(uuid.NewString())
	case c.Form == value.OtherForm:
		if text, ok := nativePlaceholders[c.Native[strings.LastIndexByte(c.Native, '.')+1:]]; ok {
			return value.NewText(text)
		}
		return value.NewText(fmt.Sprint(n))
	default:
		text := strings.ToLower(rand.Text())
		return value.NewText(text[:min(len(text), cmp.Or(f.maxLength, len(text)))])
	}
}

// parentKey returns the key of a row that a foreign key can point to, and makes up that row if there is none.
func (tx *Tx) parentKey(f *filler) (value.Value, error) {
	name := *f.column.References
	parent, err := tx.Inspect(name.String())
	if err != nil {
		return value.Value{}, err
	}
	key := compose(`CAST(%s AS text)`, quote(parent.Key[0]))
	var keys []string
	if !f.unique {
		keys, err = tx.texts(compose(`SELECT %s FROM %s ORDER BY %s LIMIT 1`, key, nativeName(parent), quote(parent.Key[0])))
		if err != nil {
			return value.Value{}, err
		}
	}
	if len(keys) > 0 {
		return value.NewText(keys[0]), nil
	}
	if slices.Contains(f.ancestors, name) {
		return value.Value{}, Rejectedf("the column %s is required, and no row of %s can be made for it to refer to; declare it in the object's fields, and give it a value",
			f.column.Name, name)
	}
	fillers, err := tx.fillers(name, f.ancestors, func(string) bool { return true })
	if err != nil {
		return value.Value{}, err
	}
	var record newRecord
	if err := tx.fill(&record, fillers); err != nil {
		return value.Value{}, err
	}
	var made string
	err = tx.scanOne(compose(`%s RETURNING %s`, tx.insertStatement(parent, []newRecord{record}), key), into(&made))
	return value.NewText(made), record.explain(err)
}

// explain adds to the error of an insert which of its values were made up.
func (r *newRecord) explain(err error) error {
	if !errors.Is(err, ErrRejected) || len(r.madeUp) == 0 {
		return err
	}
	return Rejectedf("%s (the test made up values for %s, which the table requires; to give your own, declare them in the object's fields)",
		strings.TrimSuffix(err.Error(), "."), strings.Join(r.madeUp, ", "))
}

// An index on an expression has the column among its dependencies.
func (postgresDialect) columnLimits(tx *Tx, t *value.Table, c *value.Column) sql {
	return compose(`SELECT coalesce(information_schema._pg_char_max_length(information_schema._pg_truetypid(a.*, t.*), information_schema._pg_truetypmod(a.*, t.*)), 0)::bigint,
		EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisunique AND (attnum = ANY (indkey)
			OR EXISTS (SELECT FROM pg_depend WHERE objid = indexrelid AND refobjid = attrelid AND refobjsubid = attnum)))
		FROM pg_attribute AS a JOIN pg_type AS t ON t.oid = atttypid WHERE attrelid = %s AND attname = %s::name`, tableOID(tx, t.TableName()), tx.text(c.Name))
}

func (sqliteDialect) columnLimits(tx *Tx, t *value.Table, c *value.Column) sql {
	return compose(`SELECT 0, EXISTS (SELECT 1 FROM pragma_index_list(%s) AS i, pragma_index_info(i.name) AS c WHERE i."unique" AND c.name = %s)`,
		tx.text(t.Name), tx.text(c.Name))
}
