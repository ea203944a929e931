package records_test

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const project = `
kind: object
name: item
fields:
  day: date
  price: decimal
  size: {type: text, default: s, required: true}
  code: {type: text, unique: true}
  parent: ref(item)
  each: {formula: 10 / record.price}
---
kind: flow
name: f
object: item
trigger: {change: [created, updated]}
paths: [{name: p, at: 7 days before day, steps: [{stop: true}]}]
`

func load(t *testing.T, r *rig.Rig, runPast bool, objects ...string) (records.Imported, error) {
	t.Helper()
	return r.Records("item", "").Import(t.Context(), func(*value.Object) iter.Seq2[records.Input, error] {
		return func(yield func(records.Input, error) bool) {
			for _, in := range r.Inputs(objects...) {
				if !yield(in, nil) {
					return
				}
			}
		}
	}, runPast)
}

func many(n int, format string) []string {
	objects := make([]string, n)
	for i := range objects {
		objects[i] = fmt.Sprintf(format, i)
	}
	return objects
}

func TestAnImportArmsWhatIsAheadAndThePastOnlyOnRequestAndOnce(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		r.Save("item", `{"id": "moves", "day": "2100-05-08", "size": "l"}`)
		file := []string{
			`{"id": "moves", "day": "2100-06-08"}`, `{"id": "ahead", "day": "2100-06-08", "size": null}`,
			`{"id": "soon", "day": "2100-01-06"}`, `{"id": "over", "day": "2099-01-01", "created_at": "2098-01-01T00:00:00Z"}`,
		}
		for _, round := range []struct {
			runPast bool
			want    string
		}{{false, "{3 1 0 {1 1 0 0 0 2} []}"}, {true, "{0 0 3 {1 0 0 0 1 2} []}"}, {true, "{0 0 3 {0 0 0 0 0 0} []}"}} {
			done, err := load(t, r, round.runPast, file...)
			if got := fmt.Sprint(done); got != round.want || err != nil {
				t.Fatalf("got %s, want %s: %v", got, round.want, err)
			}
			r.Drain()
			file = slices.DeleteFunc(file, func(row string) bool { return strings.Contains(row, "null") })
		}
		r.Expect("morrow.pending", "record due", "moves 2100-06-01T00:00:00Z", "ahead 2100-06-01T00:00:00Z")
		r.Expect("morrow.runs", "record status", "soon completed", "over skipped")
		if got := r.Rows("item", `row.size == "l" or year(row.created_at) == 2098`, "id"); !slices.Equal(got, []string{"moves", "over"}) {
			t.Errorf("got %q", got)
		}
	})
}

func TestABadRowIsNamedAndNothingIsImported(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		good := many(2100, `{"id": "i%d", "code": "c%[1]d", "day": "2100-06-01"}`)
		for bad, cause := range map[string]string{
			`{"day": "soon"}`:      `day: "soon" is not a date`,
			`{"prize": 1}`:         `did you mean "price"`,
			`{"code": "c7"}`:       `"c7" is already taken by item i7`,
			`{"parent": "nobody"}`: `parent: there is no item with the id "nobody"`,
			`{"code": "a\u0000"}`:  "NUL",
		} {
			_, err := load(t, r, false, append(slices.Clone(good), bad, `{}`)...)
			if e, ok := errors.AsType[*records.InputError](err); !ok || e.Place != 2101 || !strings.Contains(e.Error(), cause) {
				t.Errorf("%s: %#v: %v", bad, e, err)
			}
		}
		r.Expect("item", "id")
		r.Expect("morrow.pending", "id")
	})
}

func TestARowMayReferToOneFurtherDown(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		done, err := load(t, r, false, append(many(2100, `{"id": "i%d", "parent": "last"}`), `{"id": "last", "parent": "i0"}`)...)
		if done.Created != 2101 || err != nil {
			t.Errorf("%+v, %v", done, err)
		}
	})
}

func TestPagesAddUpToTheWholeListInEveryOrder(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		var items []string
		for i := range 40 {
			price := []string{"null", "9.5", "10", "10.0", "0"}[i%5]
			items = append(items, fmt.Sprintf(`{"id": "i%d", "price": %s, "size": "s%d", "parent": %s}`, i, price, i%3, []string{"null", `"i1"`, `"i2"`}[i%3]))
		}
		r.Save("item", items...)
		list := func(q query.Request) (ids []string, next string) {
			q.Fields = []string{"id", "each"}
			next, err := r.Records("item", "").List(t.Context(), q, func(table query.Table) error {
				for _, row := range table.Rows {
					ids = append(ids, row[0].Text())
				}
				return nil
			})
			r.Must(err)
			return ids, next
		}
		for where, count := range map[string]int{"": 40, `row.price != 10`: 24, `len(row.id) == 3 and row.parent.price * 2 > 0`: 20} {
			for _, order := range []string{"", "id desc", "price", "price desc, size", "parent.price desc", "size desc, price"} {
				q := query.Request{Where: where, OrderBy: order}
				whole, _ := list(q)
				var paged []string
				for q.Limit = 4; len(paged) == 0 || q.After != ""; {
					var page []string
					page, q.After = list(q)
					paged = append(paged, page...)
				}
				if len(whole) != count || !slices.Equal(paged, whole) {
					t.Errorf("where %q by %q:\npaged %q\nwhole %q", where, order, paged, whole)
				}
			}
		}
	})
}

func TestAnImportNamesTheRowsThatRepeatOrLackAnID(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		rows := slices.Concat(many(match.Page, `{"id": "i%d"}`), []string{`{"id": "i1"}`, `{}`}, many(12, `{"id": "i%d"}`))
		done, err := load(t, r, false, rows...)
		if err != nil || len(done.Notes) != 2 {
			t.Fatalf("got %+v, %v", done, err)
		}
		repeated, missing := done.Notes[0], done.Notes[1]
		if repeated.Kind != records.RepeatedID || repeated.Count != 13 || len(repeated.Lines) != 10 || !strings.HasSuffix(repeated.Message, `"i8", and 3 more`) {
			t.Errorf("got %+v", repeated)
		}
		if missing.Kind != records.MissingID || missing.Count != 1 || missing.Lines[0] != repeated.Lines[0]+1 {
			t.Errorf("got %+v", missing)
		}
		// Neither a file without ids nor one that is loaded again is worth a note.
		for _, rows := range [][]string{{`{}`, `{}`}, {`{"id": "i1"}`}} {
			if done, err := load(t, r, false, rows...); err != nil || len(done.Notes) != 0 {
				t.Errorf("%s: got %+v, %v", rows, done.Notes, err)
			}
		}
	})
}
