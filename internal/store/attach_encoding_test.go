package store

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestFiltersOnEncodedColumnsUseTheirIndexes(t *testing.T) {
	documents, err := spec.Parse([]spec.File{{Name: "chat.yaml", Text: `{kind: object, name: chat, table: chats,
  fields: {status: {values: {open: 0}}, epoch: {unit: milliseconds}, wall: {zone: Europe/Berlin}}}`}})
	if err != nil {
		t.Fatal(err)
	}
	instant := value.NewDatetime(time.Date(2027, time.March, 28, 1, 0, 0, 0, time.UTC))
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		s, err := Open(t.Context(), url, Options{Scratch: true, Application: []string{
			`CREATE TABLE chats (id integer PRIMARY KEY, status smallint, epoch bigint, wall timestamp, note text)`,
			`CREATE INDEX by_status ON chats (status)`, `CREATE INDEX by_epoch ON chats (epoch)`, `CREATE INDEX by_wall ON chats (wall)`,
		}})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		err = s.Transact(t.Context(), Read, Production, func(tx *Tx) error {
			table, err := tx.Inspect("chats")
			if err != nil {
				return err
			}
			project, err := spec.CheckAttached(documents, spec.Tables{"chat": table})
			if err != nil {
				return err
			}
			test := func(name string, op formula.Op, v value.Value) formula.Cond {
				return formula.Cond{Op: op, Field: formula.Path{project.Objects["chat"].Field(name)}, Value: v}
			}
			conds := []formula.Cond{test("status", formula.Equal, value.NewText("open"))}
			for _, op := range []formula.Op{formula.Equal, formula.Less, formula.GreaterOrEqual} {
				conds = append(conds, test("epoch", op, instant), test("wall", op, instant))
			}
			for _, c := range conds {
				name := c.Field[0].Name
				plan, err := explain(tx, url != "", compose(`SELECT note FROM chats AS t WHERE %s`, tx.test(c)))
				if err != nil {
					return err
				}
				if !regexp.MustCompile(`(?s)by_` + name + `.*(Index Cond|\(` + name + `[<=>])`).MatchString(plan) {
					t.Errorf("test %d of %s is planned as:\n%s", c.Op, name, plan)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}

// explain returns the plan of a query, which has an index if one can answer it.
func explain(tx *Tx, postgres bool, q sql) (string, error) {
	if postgres {
		tx.later(raw(`SET LOCAL enable_seqscan = off`))
		lines, err := tx.texts(compose(`EXPLAIN %s`, q))
		return strings.Join(lines, "\n"), err
	}
	var plan, line string
	var unused int64
	err := tx.scanEach(compose(`EXPLAIN QUERY PLAN %s`, q), func() { plan += line + "\n" }, into(&unused), into(&unused), into(&unused), into(&line))
	return plan, err
}
