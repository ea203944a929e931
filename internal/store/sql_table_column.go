package store

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A tableColumn declares one column of a table, and the field of T that holds it.
// Its functions are given the environment, since some columns include that.
type tableColumn[T any] struct {
	name string
	kind value.Kind
	// selected is the expression that a query reads it by.
	selected string
	// read is nil for a column that is never selected, and write for one that is never written.
	read  func(env string, row *T, v value.Value) error
	write func(env string, rows []*T) column
	// An update finds its rows by the key, and leaves fixed columns as they were inserted.
	isKey, isFixed bool
}

func (c tableColumn[T]) key() tableColumn[T] {
	c.isKey = true
	return c
}

func (c tableColumn[T]) fixed() tableColumn[T] {
	c.isFixed = true
	return c
}

func (c tableColumn[T]) readOnly() tableColumn[T] {
	c.write = nil
	return c
}

func (c tableColumn[T]) writeOnly() tableColumn[T] {
	c.read = nil
	return c
}

// selectedAs has queries read an expression in place of the column.
func (c tableColumn[T]) selectedAs(expression string) tableColumn[T] {
	c.selected = expression
	return c
}

// fieldOf declares a column that holds a field as it is, with the conversions to and from a value.
func fieldOf[T any, F comparable](
	name string, kind value.Kind, field func(*T) *F, toValue func(F) value.Value, fromValue func(value.Value) F,
) tableColumn[T] {
	get := func(row *T) F { return *field(row) }
	return tableColumn[T]{
		name: name, kind: kind, selected: quote(name).text,
		read: func(_ string, row *T, v value.Value) error {
			*field(row) = fromValue(v)
			return nil
		},
		write: func(_ string, rows []*T) column { return plainColumn(rows, name, kind, get, toValue) },
	}
}

// textField stores "" as null.
func textField[T any, S ~string](name string, field func(*T) *S) tableColumn[T] {
	return fieldOf(name, value.Text, field,
		func(s S) value.Value { return value.NewTextOrNull(string(s)) },
		func(v value.Value) S { return S(v.Text()) })
}

// notNullTextField stores "" as it is.
func notNullTextField[T any](name string, field func(*T) *string) tableColumn[T] {
	return fieldOf(name, value.Text, field, value.NewText, value.Value.Text)
}

// messageField is textField for text that may quote anything, and so must be made Storable.
func messageField[T any](name string, field func(*T) *string) tableColumn[T] {
	return fieldOf(name, value.Text, field, func(s string) value.Value { return value.NewTextOrNull(Storable(s)) }, value.Value.Text)
}

func integerField[T any, N int | int64](name string, field func(*T) *N) tableColumn[T] {
	return fieldOf(name, value.Integer, field,
		func(n N) value.Value { return value.NewInteger(int64(n)) },
		func(v value.Value) N { return N(v.Integer()) })
}

func booleanField[T any](name string, field func(*T) *bool) tableColumn[T] {
	return fieldOf(name, value.Boolean, field, value.NewBoolean, value.Value.True)
}

// timeField stores the zero time as null.
func timeField[T any](name string, field func(*T) *time.Time) tableColumn[T] {
	return fieldOf(name, value.Datetime, field, value.NewDatetimeOrNull, value.Value.Datetime)
}

// convertedField declares a column that is not simply a field's value. With a nil set, it is never selected.
func convertedField[T any](
	name string, kind value.Kind, get func(env string, row *T) value.Value, set func(env string, row *T, v value.Value) error,
) tableColumn[T] {
	return tableColumn[T]{
		name: name, kind: kind, selected: quote(name).text, read: set,
		write: func(env string, rows []*T) column {
			return columnOf(rows, name, kind, func(row *T) value.Value { return get(env, row) })
		},
	}
}

// encodedField declares a column that holds a field as text, with "" stored as null.
func encodedField[T, F any](name string, field func(*T) *F, format func(*F) string, parse func(string, *F) error) tableColumn[T] {
	return tableColumn[T]{
		name: name, kind: value.Text, selected: quote(name).text,
		read: func(_ string, row *T, v value.Value) error {
			if v.Text() == "" {
				return nil
			}
			return parse(v.Text(), field(row))
		},
		write: func(_ string, rows []*T) column {
			// A statement looks at some rows twice, and each is to be encoded once.
			texts := make([]string, len(rows))
			for i, row := range rows {
				texts[i] = format(field(row))
			}
			return textColumn(texts, name, func(text string) string { return text })
		},
	}
}

// wordsField stores a list of words with spaces between them.
func wordsField[T any](name string, field func(*T) *[]string) tableColumn[T] {
	format := func(words *[]string) string { return strings.Join(*words, " ") }
	return encodedField(name, field, format, func(text string, words *[]string) error {
		*words = strings.Fields(text)
		return nil
	})
}

// structField stores a struct as JSON text.
func structField[T, F any](name string, field func(*T) *F) tableColumn[T] {
	return encodedField(name, field, marshal[*F], unmarshal[F])
}

// marshal is for Morrow's own types, none of which fails to marshal.
func marshal[T any](v T) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func unmarshal[T any](text string, target *T) error { return json.Unmarshal([]byte(text), target) }

// jsonField stores any value in a JSON column.
func jsonField[T any](name string, field func(*T) *value.Value) tableColumn[T] {
	get := func(_ string, row *T) value.Value { return *field(row) }
	return convertedField(name, value.JSON, get, func(_ string, row *T, v value.Value) error {
		*field(row) = v
		return nil
	})
}

// listField stores a list of texts in a JSON column.
func listField[T any](name string, field func(*T) *[]string) tableColumn[T] {
	get := func(_ string, row *T) value.Value { return value.NewTextList(*field(row)) }
	return convertedField(name, value.List, get, func(_ string, row *T, v value.Value) error {
		*field(row) = v.Texts()
		return nil
	})
}

// envField declares the column env, which holds the transaction's environment.
func envField[T any]() tableColumn[T] {
	write := func(env string, _ []*T) column { return constant("env", value.NewText(env)) }
	return tableColumn[T]{name: "env", kind: value.Text, write: write, isFixed: true}
}
