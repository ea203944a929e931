package store

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

// An explaining connection notes the plan of each query before it runs it.
type explaining struct {
	conn
	postgres bool
	plans    strings.Builder
}

func (c *explaining) query(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	integer, text := value.TypeOf(value.Integer), value.TypeOf(value.Text)
	explain, columns := "EXPLAIN QUERY PLAN %s", []value.Type{integer, integer, integer, text}
	if c.postgres {
		explain, columns = "EXPLAIN %s", []value.Type{text}
	}
	err := c.conn.query(ctx, compose(explain, q), columns, func(row []value.Value) error {
		_, err := fmt.Fprintln(&c.plans, row[len(row)-1].Text())
		return err
	})
	if err != nil {
		return err
	}
	return c.conn.query(ctx, q, types, each)
}

func TestOneRecordsWorkAndRunsAreFoundByItsIndexes(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		s, err := Open(t.Context(), url, Options{Scratch: true})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = s.Close() })
		err = s.Transact(t.Context(), Write, Production, func(tx *Tx) error {
			tx.AddLane(LaneName{Flow: "f", Path: "p", Object: "thing"})
			var (
				work []*Work
				runs []*Run
			)
			for i := range 5000 {
				work = append(work, &Work{WorkKey: WorkKey{Lane: 1, Record: fmt.Sprint(i)}, Due: tx.Now, Nominal: tx.Now, ArmedAt: tx.Now, Attempt: 1})
				runs = append(runs, &Run{ID: value.NewID(), Lane: 1, Record: fmt.Sprint(i % 1000), Status: Completed})
			}
			tx.AddWork(work)
			tx.SaveRuns(runs)
			return tx.exec(tx.sql(`ANALYZE @work`), tx.sql(`ANALYZE @runs`))
		})
		if err != nil {
			t.Fatal(err)
		}
		err = s.Transact(t.Context(), Read, Production, func(tx *Tx) error {
			c := &explaining{conn: tx.conn, postgres: url != ""}
			tx.conn = c
			work, runs, err := tx.LatestOf(value.NewObject("thing"), "7", 3)
			if len(work) != 1 || len(runs) != 3 {
				t.Errorf("%d pieces of work and %d runs", len(work), len(runs))
			}
			plans := c.plans.String()
			t.Log(plans)
			whole := regexp.MustCompile(`SCAN (t|morrow_\w+)\b|Seq Scan|in_order`)
			if whole.MatchString(plans) || !strings.Contains(plans, "morrow_runs_by_record") {
				t.Errorf("not all by the record:\n%s", plans)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}
