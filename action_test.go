package morrow_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/batch"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/morrowtest"
)

type (
	none    = struct{}
	sized   struct{ Size int }
	doubled struct{ Twice, Batch int }
	subject struct {
		ID   string
		Mode string `json:",omitzero"`
		Size *int
	}
	receipt struct{ Batch, Attempts int }
)

var double = morrow.NewAction("double", doubleAll)

func doubleAll(_ context.Context, _ morrow.Tx, calls []*morrow.Call[sized, doubled]) error {
	for _, c := range calls {
		c.Out = doubled{2 * c.In.Size, len(calls)}
	}
	return nil
}

// enter writes a row for each run, and then goes wrong in the way that it is asked to.
func enter(_ context.Context, tx morrow.Tx, calls []*morrow.Call[subject, none]) error {
	insert := `INSERT INTO ` + tx.Table("entry") + ` (id, item) VALUES ($1, $2)`
	for _, c := range calls {
		_, c.Err = tx.Exec(insert, c.Run, c.In.ID)
		switch c.In.Mode {
		case "alone":
			c.Err = errors.New("not this one")
		case "permanent":
			c.Err = morrow.Permanent(errors.New("for good"))
		case "all":
			return errors.New("none of them")
		case "panic":
			c.In.ID = strings.Repeat("x", *c.In.Size)
		case "exit":
			runtime.Goexit()
		case "swallow":
			_, _ = tx.Exec(insert, c.Run, c.In.ID)
		case "commit":
			_, _ = tx.Exec("SELECT 1; /* now */ COMMIT")
		case "nested":
			for _, err := range tx.Query("SELECT 1") {
				_, inner := tx.Exec("SELECT 1")
				c.Err = cmp.Or(err, inner)
			}
		}
	}
	return nil
}

var resize = morrow.NewAction("resize", func(_ context.Context, tx morrow.Tx, calls []*morrow.Call[subject, sized]) error {
	for _, c := range calls {
		for row, err := range tx.Query(`UPDATE `+tx.Table("item")+` SET size = $2 WHERE id = $1 RETURNING size`, c.In.ID, c.In.Size) {
			c.Err = cmp.Or(err, row.Scan(&c.Out.Size))
		}
	}
	return nil
})

func newSend() morrow.Action {
	attempts := map[string]int{}
	return morrow.NewExternalAction("send", func(_ context.Context, calls []*morrow.Call[subject, receipt]) error {
		for _, c := range calls {
			if c.In.Mode == "panic" {
				panic("bad input")
			}
		}
		for _, c := range calls {
			attempts[c.Key]++
			c.Out = receipt{len(calls), attempts[c.Key]}
			if c.In.Mode == "permanent" {
				c.Err = morrow.Permanent(errors.New("for good"))
			} else if c.In.Mode == "flaky" && c.Out.Attempts < 3 {
				c.Err = errors.New("not yet")
			}
		}
		return nil
	})
}

func TestActions(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		actions := []morrow.Action{double, resize, morrow.NewAction("enter", enter), newSend()}
		morrowtest.Run(t, os.DirFS("morrowtest/testdata/actions"), morrowtest.Options{Actions: actions, Postgres: server})
	})
}

func TestEveryTypeComesBackAsItWent(t *testing.T) {
	type nested struct{ Deep []int }
	type all struct {
		OwnerID string
		Small   int8
		Exact   json.Number
		Price   string `morrow:"decimal" json:"cost"`
		Rough   float64
		Yes     bool
		Day     time.Time `morrow:"date"`
		At      time.Time
		Address netip.Addr
		Tags    []string
		Nested  nested
		Absent  *int
	}
	var got all
	m, r := open(t, "", morrow.NewAction("echo", func(_ context.Context, _ morrow.Tx, calls []*morrow.Call[all, all]) error {
		got, calls[0].Out = calls[0].In, calls[0].In
		return nil
	}))
	r.Must(m.Apply(t.Context(), project(`
{kind: object, name: result, fields: {text: text}}
---
{kind: event, name: go, fields: {small: integer}}
---
kind: flow
name: f
trigger: {event: go}
steps:
  - action: echo
    with: {owner_id: é, small: "${event.small}", exact: 12345678901234567890.10, cost: 1.50, rough: 0.25, yes: true,
           day: 2027-03-31, at: "2027-03-31T09:00:00+02:00", address: 192.0.2.1, tags: [a, b], nested: {Deep: [1]}}
    as: first
  - {action: echo, with: "${first}", as: v}
  - {create: result, fields: {text: "${v.exact + v.cost} ${v.day + days(1)} ${v.at} ${v.nested.Deep[0]} ${v.absent == null}"}}
`)))
	r.Must(m.Publish(t.Context(), morrow.Event{Name: "go", Data: map[string]int{"small": 7}}))
	r.Must(m.RunUntilIdle(t.Context()))
	want := all{"é", 7, "12345678901234567890.10", "1.50", 0.25, true, time.Date(2027, 3, 31, 0, 0, 0, 0, time.UTC),
		time.Date(2027, 3, 31, 7, 0, 0, 0, time.UTC), netip.MustParseAddr("192.0.2.1"), []string{"a", "b"}, nested{[]int{1}}, nil}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	r.Expect("result", "text", "12345678901234567891.60 2027-04-01 2027-03-31T07:00:00Z 1 true")

	r.Must(m.Publish(t.Context(), morrow.Event{Name: "go", Data: map[string]int{"small": 300}}))
	r.Must(m.RunUntilIdle(t.Context()))
	if failed := r.Rows("morrow.runs", `row.error contains "the input small"`, "status"); len(failed) != 1 {
		t.Errorf("a number that its field cannot hold gave %q", failed)
	}
}

func idle[In, Out any](name string) morrow.Action {
	return morrow.NewAction(name, func(context.Context, morrow.Tx, []*morrow.Call[In, Out]) error { return nil })
}

func TestActionsThatCannotBeRegistered(t *testing.T) {
	for want, actions := range map[string][]morrow.Action{
		"registered twice":        {double, double},
		"must be made with":       {{}},
		"a name is a letter":      {idle[none, none]("two words")},
		"int is not a struct":     {idle[int, none]("a")},
		"cannot hold a value":     {idle[none, struct{ F func() }]("a")},
		"and no other field's":    {idle[struct{ ID, Id int }, none]("a")}, //nolint:revive // The clash is the point.
		"can embed only a struct": {idle[struct{ *sized }, none]("a")},
	} {
		_, err := morrow.Open(t.Context(), morrow.Options{DB: t.TempDir() + "/a.db", Actions: actions})
		wantError(t, err, want)
	}
}

func TestStepsAreCheckedAgainstTheStructs(t *testing.T) {
	m, _ := open(t, "", double, idle[none, none]("silent"))
	for steps, want := range map[string]string{
		`{action: duble}`:                                                     `did you mean "double"`,
		`{action: something_else}`:                                            "the program that registers it",
		`{action: double}`:                                                    "the input size of double is required",
		`{action: double, with: {size: many}}`:                                "not an integer",
		`{action: double, with: {size: 1, sise: 1}}`:                          `has no input "sise"`,
		`{action: double, with: {size: 1}, retry: [1 minute]}`:                "not external",
		`{action: silent, as: x}`:                                             "no outputs",
		`{action: double, with: {size: 1}, as: x}, {set: {y: "${x.thrice}"}}`: "thrice",
	} {
		wantError(t, m.Apply(t.Context(), project("{kind: flow, name: f, steps: ["+steps+"]}")), want)
	}
	wantError(t, m.Apply(t.Context(), project("{kind: action, name: double}")), "size: {type: integer, required: true}")
	if err := m.Apply(t.Context(), project("{kind: action, name: silent, description: Does nothing.}")); err != nil {
		t.Error(err)
	}
}

const counting = `
{kind: object, name: item, fields: {size: integer}}
---
{kind: object, name: tick, fields: {at: datetime}}
---
kind: flow
name: f
object: tick
batch: 10
trigger: {change: created}
paths:
  - name: p
    at: at
    steps:
      - {get: item, where: row.id == "total", first: true, as: total}
      - {action: resize, with: {id: total, size: "${total.size + 1}"}}
`

func TestWorkersLoseNoCountAndWaitForNoLock(t *testing.T) {
	m, r := open(t, pgtest.URL(t), resize)
	r.Must(m.Apply(t.Context(), project(counting)))
	r.Save("item", `{"id": "total", "size": 0}`)
	tick := []string{`{"at": "2020-01-01T00:00:00Z"}`}
	r.Save("tick", tick...)
	holder, err := r.SQL.BeginTx(t.Context(), nil)
	r.Must(err)
	_, err = holder.ExecContext(t.Context(), `SELECT 1 FROM item FOR UPDATE`)
	r.Must(errors.Join(err, m.RunUntilIdle(t.Context()), holder.Rollback()))
	r.Expect("morrow.pending", "attempt", "1")

	r.Save("tick", slices.Repeat(tick, 99)...)
	r.Must(m.RunUntilIdle(t.Context()))
	r.Expect("item", "size", "100")
}

const mixed = `
{kind: object, name: item, fields: {size: integer, twice: integer, note: text}}
---
{kind: flow, name: plain, object: item, trigger: {change: created}, steps: [{update: "${record}", fields: {note: seen}}]}
---
kind: flow
name: coded
object: item
trigger: {change: created}
steps:
  - {action: double, with: {size: "${record.size}"}, as: got}
  - {update: "${record}", fields: {twice: "${got.twice}"}}
`

func TestAProcessWithoutTheActionLeavesItsFlowAlone(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		m, r := open(t, server, double)
		r.Must(m.Apply(t.Context(), project(mixed)))
		plans, err := r.TryApply(mixed, deploy.Options{})
		if r.Must(err); len(plans[0].Warnings) != 1 || !strings.Contains(plans[0].Warnings[0], "coded will run only in a Go program") {
			t.Errorf("applying without the action warned of %q", plans[0].Warnings)
		}
		r.Save("item", `{"size": 2}`)
		r.Drain()
		wantError(t, r.Engine.Lacking(), "the flow coded: the action double is not registered")

		outdated, err := morrow.Open(t.Context(), morrow.Options{DB: r.URL, Actions: []morrow.Action{idle[sized, sized]("double")}})
		r.Must(err)
		r.Must(errors.Join(outdated.RunUntilIdle(t.Context()), outdated.Close()))
		r.Expect("item", "note twice", "seen -")

		r.Must(m.RunUntilIdle(t.Context()))
		r.Expect("item", "note twice", "seen 4")
		r.Expect("morrow.runs", "flow status attempts", "coded completed 1", "plain completed 1")
	})
}

const sending = `
{kind: event, name: go}
---
{kind: flow, name: f, trigger: {event: go}, steps: [{action: send, with: {}}]}
`

func TestAStoredCallWaitsForAProcessThatHasItsAction(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		calls := 0
		m, r := open(t, server, morrow.NewExternalAction("send", func(context.Context, []*morrow.Call[none, none]) error {
			calls++
			return nil
		}))
		r.Must(m.Apply(t.Context(), project(sending)))
		r.Must(m.Publish(t.Context(), morrow.Event{Name: "go"}))
		r.Drain()
		// This stands for a process that committed the run and died before the call.
		r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			_, err := batch.Run(tx, deployed, deployed.StartLane("f", ""), &batch.Scan{})
			return err
		}))
		r.Drain()
		r.Expect("morrow.runs", "status", "waiting")
		_, err := r.TryApply("{kind: action, name: send}", deploy.Options{})
		wantError(t, err, "cannot change while f has paused")
		r.Must(m.RunUntilIdle(t.Context()))
		if r.Expect("morrow.runs", "status", "completed"); calls != 1 {
			t.Errorf("it was called %d times", calls)
		}
	})
}

func TestAnUnreadableCallNeverReachesItsAction(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		calls := 0
		m, r := open(t, server, morrow.NewExternalAction("send", func(context.Context, []*morrow.Call[none, none]) error {
			calls++
			return nil
		}))
		r.Must(m.Apply(t.Context(), project(sending)))
		r.Must(m.Publish(t.Context(), morrow.Event{Name: "go"}))
		r.Drain()
		r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			_, err := batch.Run(tx, deployed, deployed.StartLane("f", ""), &batch.Scan{})
			return err
		}))
		table := "calls"
		if server == "" {
			table = "morrow_calls"
		}
		r.Exec("UPDATE " + table + " SET payload = '{'")
		r.Must(m.RunUntilIdle(t.Context()))
		failures := r.Rows("morrow.runs", `row.error contains "the queued call cannot be read"`, "flow")
		if calls != 0 || len(failures) != 1 {
			t.Errorf("it was called %d times, and %d runs say why not", calls, len(failures))
		}
	})
}

func TestTheSandboxCallsNoExternalAction(t *testing.T) {
	_, r := open(t, "")
	called := false
	m, err := morrow.Open(t.Context(), morrow.Options{DB: r.URL, Env: "sandbox", Actions: []morrow.Action{
		morrow.NewExternalAction("send", func(context.Context, []*morrow.Call[none, none]) error {
			called = true
			return nil
		}),
	}})
	r.Must(err)
	defer m.Close()
	r.Must(m.Apply(t.Context(), project(sending)))
	r.Must(m.Publish(t.Context(), morrow.Event{Name: "go"}))
	r.Must(m.RunUntilIdle(t.Context()))
	var completed int
	r.Must(r.SQL.QueryRowContext(t.Context(), `SELECT count(*) FROM morrow_runs WHERE status = 'completed'`).Scan(&completed))
	if called || completed != 1 {
		t.Errorf("called: %v, completed: %d", called, completed)
	}
}

func TestATestThatNeedsAMissingActionSaysSo(t *testing.T) {
	documents, _, err := spec.Load([]spec.File{{Name: "p.yaml", Text: sending + `---
{kind: action, name: send, external: true}
---
{kind: test, name: t, steps: [{publish: go}]}`}})
	if err != nil {
		t.Fatal(err)
	}
	wantError(t, scenario.Run(t.Context(), documents, documents[3], ""), "package morrowtest")
}
