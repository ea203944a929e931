package query_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const project = `
kind: settings
vars: {production: {least: 2}}
---
kind: object
name: account
fields: {region: text}
---
kind: object
name: sale
fields:
  account: ref(account)
  note: text
  price: decimal
  units: integer
  worth: {formula: record.price * record.units}
  each: {formula: record.price / record.units}
`

func read(t *testing.T, r *rig.Rig, fn func(*store.Tx, *catalog.Deployed) error) error {
	t.Helper()
	return r.Catalog.Transact(t.Context(), store.Read, store.Production, fn)
}

func TestSavedQueries(t *testing.T) {
	const byInput = "inputs: {like: {type: ref(account), required: true}, n: integer}\n" +
		"where: row.account.region == input.like.region\nfields: id\nlimit: ${input.n}"
	cases := map[string]struct{ keys, inputs, want, fails string }{
		"fields": {
			keys: "where: row.units >= vars.least\nfields: [id, account.region, worth, note]\norder_by: price desc\nlimit: 2",
			want: "id,account.region,worth,note s3,south,15.0,a s2,north,0.4,'=1+1",
		},
		"nothing":         {keys: "where: false\nfields: id", want: "id"},
		"failing formula": {keys: "where: row.units == 0\nfields: [id, each]", want: "id,each s4,"},
		"a ref as input":  {keys: byInput, inputs: `{"like": "n"}`, want: "id s1 s2"},
		"limit as input":  {keys: byInput, inputs: `{"like": "n", "n": "1"}`, want: "id s1"},
		"bad limit":       {keys: byInput, inputs: `{"like": "n", "n": 0}`, fails: "at least 1"},
		"missing input":   {keys: byInput, fails: "like"},
		"groups": {
			keys: "group_by: account.region\ntotals: {n: count, notes: count(note), total: sum(price), mean: average(units), top: max(worth), low: min(note)}",
			want: "account.region,n,notes,total,mean,top,low north,2,1,0.3,1.5,0.4,'=1+1 south,2,1,5.0,3,15.0,a ,1,0,-1,0,0,",
		},
		"by a total":    {keys: "group_by: account\ntotals: {total: sum(price)}\norder_by: total desc\nlimit: 2", want: "account,total s,5.0 n,0.3"},
		"nulls last":    {keys: "group_by: account\norder_by: account desc", want: "account s n "},
		"count alone":   {keys: "where: row.worth > 0.1\ntotals: {n: count}", want: "n 2"},
		"of no records": {keys: "where: false\ntotals: {n: count, s: sum(units), a: average(units), m: max(units)}", want: "n,s,a,m 0,0,,"},
		"no groups":     {keys: "where: false\ngroup_by: note\ntotals: {n: count}", want: "note,n"},
		"endless":       {keys: "where: row.units < 3\ntotals: {a: average(price)}", want: "a -0.2" + strings.Repeat("3", 33)},
		"failing total": {keys: "totals: {s: sum(each)}", fails: "sale s4"},
	}
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		r.Save("account", `{"id": "n", "region": "north"}`, `{"id": "s", "region": "south"}`)
		r.Save("sale",
			`{"id": "s1", "account": "n", "price": 0.1, "units": 1}`,
			`{"id": "s2", "account": "n", "price": 0.2, "units": 2, "note": "=1+1"}`,
			`{"id": "s3", "account": "s", "price": 5.0, "units": 3, "note": "a"}`,
			`{"id": "s4", "price": -1, "units": 0}`,
			`{"id": "s5", "account": "s"}`)
		for name, c := range cases {
			r.Apply(project + "---\nkind: query\nname: q\nobject: sale\n" + c.keys)
			inputs, _ := value.ParseJSON(c.inputs)
			var file strings.Builder
			err := read(t, r, func(tx *store.Tx, deployed *catalog.Deployed) error {
				return query.Run(tx, deployed, deployed.Queries["q"], inputs.Map(), query.NewCSVWriter(&file).Write)
			})
			switch got := strings.ReplaceAll(strings.TrimSuffix(file.String(), "\n"), "\n", " "); {
			case c.fails == "" && (err != nil || got != c.want):
				t.Errorf("%s:\n got %q, %v\nwant %q", name, got, err, c.want)
			case c.fails != "" && (!errors.Is(err, query.ErrBad) || !strings.Contains(err.Error(), c.fails)):
				t.Errorf("%s: got %v, want %q", name, err, c.fails)
			}
		}
	})
}

// sales returns a rig with n sales, whose units number them.
func sales(t *testing.T, url, queries string, n int) *rig.Rig {
	t.Helper()
	r := rig.Scratch(t, url, project+queries)
	objects := make([]string, n)
	for i := range objects {
		objects[i] = fmt.Sprintf(`{"id": "s%05d", "price": 1, "units": %[1]d}`, i)
	}
	r.Save("sale", objects...)
	return r
}

type writeCounter struct{ writes, lines int }

func (w *writeCounter) Write(b []byte) (int, error) {
	w.writes, w.lines = w.writes+1, w.lines+strings.Count(string(b), "\n")
	return len(b), nil
}

func TestAnExportIsWrittenInPieces(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := sales(t, url, "---\n{kind: query, name: q, object: sale}", 2500)
		r.Must(read(t, r, func(tx *store.Tx, deployed *catalog.Deployed) error {
			var w writeCounter
			rows, err := query.WriteCSV(tx, deployed, deployed.Queries["q"], &w)
			if rows != 2500 || w.lines != 2501 || w.writes < 2 {
				t.Errorf("got %d rows, and %+v", rows, w)
			}
			return err
		}))
	})
}

func TestGroupsAreBounded(t *testing.T) {
	r := sales(t, "", "---\n{kind: query, name: q, object: sale, group_by: units, limit: 1, inputs: {from: integer}, where: row.units >= input.from}", query.MaxGroups+1)
	for from, fits := range []bool{false, true} {
		err := read(t, r, func(tx *store.Tx, deployed *catalog.Deployed) error {
			inputs := map[string]value.Value{"from": value.NewInteger(int64(from))}
			return query.Run(tx, deployed, deployed.Queries["q"], inputs, func(query.Table) error { return nil })
		})
		if fits != (err == nil) || !fits && !strings.Contains(err.Error(), "more than 100000 groups") {
			t.Errorf("from %d: got %v", from, err)
		}
	}
}
