package store

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Forgotten stands where something has been erased.
const Forgotten = "[forgotten]"

// A forgettable is a table of history that can hold a record's values.
type forgettable struct {
	table, run, ours string
	text, json       []string
}

var forgettables = [...]forgettable{
	{"runs", "id", inLane, []string{"error"}, []string{"outputs"}},
	{"emails", "run", inEnv, []string{"from", "reply_to", "subject", "body", "html", "error"}, []string{"to", "cc", "bcc", "delivered"}},
	{"requests", "run", inEnv, []string{"url", "error"}, []string{"body"}},
	{"firings", "id", inEnv, []string{"error"}, nil},
	{"events", "run", inEnv, nil, []string{"data"}},
}

// A Forgetting says what is to be erased.
type Forgetting struct {
	// All that these Runs left is erased, and so is any event for which About is true.
	Runs  []string
	About func(event string, data value.Value) bool
	// Record is the id of a record of Object, which such an event holds.
	Object, Record string
	// Troubled are those of the Runs that have failed at all. An email that names one quotes its error, and goes too.
	Troubled []string
	// Values are masked wherever else they appear.
	Values []string
}

// Forget erases a record's values from history, and returns how many rows of
// each table it changed. It reads all of history, since no index has them.
func (tx *Tx) Forget(f Forgetting) (_ map[string]int, err error) {
	tx.plan(byCost)
	defer tx.plan(byKey)
	var pairs []string
	for _, v := range f.Values {
		pairs = append(pairs, v, Forgotten)
	}
	changed, mask := map[string]int{}, strings.NewReplacer(pairs...)
	for _, t := range forgettables {
		if changed[t.table], err = tx.forgetIn(t, f, mask); err != nil {
			return nil, err
		}
	}
	if changed["traces"], err = tx.forgetTraces(f); err != nil {
		return nil, err
	}
	tx.later(tx.sql(`UPDATE @runs SET state = NULL WHERE %s`, tx.inTexts("id", f.Runs)))
	return changed, tx.forgetStories(f)
}

func (tx *Tx) forgetIn(t forgettable, f Forgetting, mask *strings.Replacer) (int, error) {
	name := raw("''")
	needles, tests := f.Values, []sql{tx.inTexts(t.run, f.Runs)}
	if t.table == "events" {
		name, needles = raw("name"), append([]string{f.Record}, f.Values...)
	}
	if t.table == "emails" {
		name, needles = raw("body"), slices.Concat(f.Troubled, f.Values)
	}
	names, kinds := slices.Concat(t.text, t.json), []value.Kind{value.Text, value.Text, value.Text}
	outputs := []sql{raw("id"), raw(t.run), name}
	for i, column := range names {
		kind := value.Text
		if i >= len(t.text) {
			kind = value.JSON
		}
		kinds, outputs = append(kinds, kind), append(outputs, tx.output(quote(column), kind))
		var escaped []value.Value
		for _, needle := range needles {
			if kind == value.JSON {
				needle = value.Escaped(needle)
			}
			escaped = append(escaped, value.NewText(needle))
		}
		tests = append(tests, tx.containsAny(tx.output(quote(column), kind), escaped))
	}
	var rows [][]value.Value
	own := setOf(f.Runs)
	q := tx.sql(`SELECT %s FROM @`+t.table+` WHERE `+t.ours+` AND (%s)`, join(", ", outputs), tx.text(tx.Env), join(" OR ", tests))
	err := tx.each(q, kinds, func(row []value.Value) {
		differs := false
		whole := own[row[1].Text()] || t.table == "events" && f.About(row[2].Text(), row[3]) ||
			t.table == "emails" && slices.ContainsFunc(f.Troubled, func(run string) bool { return strings.Contains(row[2].Text(), run) })
		for i, v := range row[3:] {
			if row[3+i] = value.MapTexts(v, mask.Replace); whole {
				row[3+i] = erased(v)
			}
			differs = differs || !value.Equal(v, row[3+i])
		}
		if differs {
			rows = append(rows, row)
		}
	})
	if err != nil {
		return 0, err
	}
	keys := []column{textColumn(rows, "id", func(row []value.Value) string { return row[0].Text() })}
	columns := make([]column, len(names))
	for i, column := range names {
		columns[i] = columnOf(rows, column, kinds[3+i], func(row []value.Value) value.Value { return row[3+i] })
	}
	tx.update(tx.sql("@"+t.table), len(rows), keys, columns...)
	if t.table == "emails" {
		tx.later(tx.sql(`UPDATE @emails SET status = %s, due = NULL WHERE due IS NOT NULL AND %s`, tx.text(string(EmailFailed)), tx.inTexts("run", f.Runs)))
	}
	return len(rows), nil
}

// erased is what is left of a value that goes whole.
func erased(v value.Value) value.Value {
	switch v.Kind() {
	case value.Text:
		return value.NewText(Forgotten)
	case value.List:
		return value.NewList(slices.Repeat([]value.Value{value.NewText(Forgotten)}, min(len(v.List()), 1)))
	case value.Map:
		return value.NewMap(nil)
	default:
		return value.Value{}
	}
}

// containsAny takes its needles as one value, since there can be more than a statement has room for.
func (tx *Tx) containsAny(text sql, needles []value.Value) sql {
	return compose(`EXISTS (SELECT 1 FROM %s AS needle WHERE %s)`, tx.items(tx.bind(value.NewList(needles), value.List)), tx.contains(text, raw("needle.value")))
}
