package store

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A sql is a statement, or a piece of one, with the values that it binds.
type sql struct {
	text string
	args []value.Value
}

// placeholder marks where a value is bound. No identifier or literal can hold it.
const placeholder = "\x00"

// A dialect writes the SQL that differs between the databases. Where one needs no
// statement for something, it returns an empty sql.
type dialect interface {
	schemaDialect
	attachDialect

	// prefix goes before the name of each of Morrow's own tables.
	prefix() string
	// table names the table that holds an object's records.
	table(env, object string) sql
	// param binds one encoded value.
	param(v value.Value, kind value.Kind) sql
	// rows is a table v of n rows, with columns named column1, column2 and so on.
	rows(columns []column, n int) sql
	// maxRows is the most rows that one statement can bind.
	maxRows(width int) int
	// in tests whether left is one of the values.
	in(left sql, kind value.Kind, values []value.Value) sql
	// narrow is a test that lets a join with a set of rows use key's index.
	narrow(key sql, c column, n int) sql
	// output wraps a selected column so that conn can read it.
	output(column sql, kind value.Kind) sql
	// ordered wraps an operand so that it compares as value.Compare does.
	ordered(operand sql, kind value.Kind) sql
	// exactSum adds up numbers with no rounding or overflow. sumAs makes that an operand of a kind, and 0 for no rows.
	exactSum(operand sql) sql
	sumAs(sum sql, kind value.Kind) sql
	// contains tests for a part of a text, and has for an item of a list.
	contains(text, part sql) sql
	has(list, item sql) sql
	// items is a table of the texts in a list, in a column named value.
	items(list sql) sql

	// earliestDue defines, for a WITH RECURSIVE, a table of each value that a queue has in a
	// column, with the first due for that value. It steps from one value to the next in an index.
	earliestDue(name, queue, column string) sql
	// prefersEqualityIndex reports whether the planner takes any equality on an indexed column
	// to be selective, and so sorts all its matches rather than walk another index in order.
	prefersEqualityIndex() bool

	// driverArgs returns a statement as the driver takes it.
	driverArgs(q sql) (text string, args []any)
	// joinExternal is Morrow's first statement inside an application's transaction. It selects no row.
	joinExternal() sql

	// fingerprint is a text for the row s of a table, which is another in a copy of the database.
	fingerprint() sql

	// sizeOf returns the bytes that some of Morrow's own tables take, with their indexes.
	sizeOf(tx *Tx, tables []string) (int64, error)

	now() sql
	// forUpdate ends a SELECT that locks its rows.
	forUpdate(locking Locking) sql
	// lock and tryLock take a named lock until the transaction ends. tryLock selects whether it did.
	lock(name string, exclusive bool) sql
	tryLock(name string) sql
	lockTimeout(d time.Duration) sql
	usePlanner(p planner) sql
	deferRefs() sql
	// takeSeqs uses up n numbers for work, and selects the last and the length of each unbroken range of them.
	takeSeqs(n int) sql
	// takeSerial uses up the id of a change, and selects it and then now.
	takeSerial(now sql) sql
	// logsDeletionFirst reports whether a deletion is logged before what it does to the rows with a foreign key to it.
	logsDeletionFirst() bool
	// writeID is the write id of the changes that this transaction logs.
	writeID() sql
	// originSQL tells the capture triggers who is writing, and when.
	originSQL(origin string, at time.Time) sql
}

// sql puts parts in place of each %s in format, and reads @name as one of
// Morrow's own tables.
func (tx *Tx) sql(format string, parts ...sql) sql {
	return compose(strings.ReplaceAll(format, "@", tx.prefix()), parts...)
}

// compose puts parts in place of each %s in format, and joins the values that they bind.
func compose(format string, parts ...sql) sql {
	var (
		text strings.Builder
		args []value.Value
	)
	size, count := len(format), 0
	for _, part := range parts {
		size += len(part.text)
		count += len(part.args)
	}
	text.Grow(size)
	for _, part := range parts {
		before, after, _ := strings.Cut(format, "%s")
		text.WriteString(before)
		text.WriteString(part.text)
		format = after
		if len(part.args) == count {
			// The only part with values lends them, which spares a copy of a large set.
			args = slices.Clip(part.args)
		} else if len(part.args) > 0 {
			args = append(slices.Grow(args, count-len(args)), part.args...)
		}
	}
	text.WriteString(format)
	return sql{text.String(), args}
}

func join(separator string, parts []sql) sql {
	return compose(strings.TrimSuffix(strings.Repeat("%s"+separator, len(parts)), separator), parts...)
}

func raw(text string) sql { return sql{text: text} }

func quote(identifier string) sql {
	return raw(`"` + strings.ReplaceAll(identifier, `"`, `""`) + `"`)
}

// number writes a count that belongs to the statement's shape, such as its
// limit: a bound one makes SQLite plan the statement again each time.
func number(n int) sql { return raw(strconv.Itoa(n)) }

// encode turns the kinds that have no SQL type of their own into JSON text.
func encode(v value.Value, kind value.Kind) value.Value {
	if (kind == value.JSON || kind == value.List) && !v.IsNull() {
		return value.NewText(v.JSON())
	}
	return v
}

func (tx *Tx) bind(v value.Value, kind value.Kind) sql { return tx.param(encode(v, kind), kind) }

func (tx *Tx) text(s string) sql { return tx.param(value.NewText(s), value.Text) }

func (tx *Tx) textOrNull(s string) sql { return tx.param(value.NewTextOrNull(s), value.Text) }

func (tx *Tx) boolean(b bool) sql { return tx.param(value.NewBoolean(b), value.Boolean) }

func (tx *Tx) integer(n int64) sql { return tx.param(value.NewInteger(n), value.Integer) }

// instant is null for the zero time.
func (tx *Tx) instant(t time.Time) sql { return tx.param(value.NewDatetimeOrNull(t), value.Datetime) }

func (tx *Tx) inTexts(left string, texts []string) sql {
	return tx.in(raw(left), value.Text, value.NewTextList(texts).List())
}

func (tx *Tx) inIntegers(left string, numbers []int64) sql {
	values := make([]value.Value, len(numbers))
	for i, n := range numbers {
		values[i] = value.NewInteger(n)
	}
	return tx.in(raw(left), value.Integer, values)
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
