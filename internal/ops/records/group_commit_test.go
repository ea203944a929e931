package records_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const notes = `
kind: object
name: note
fields: {n: integer, code: {type: text, unique: true}}
---
kind: object
name: seen
fields: {n: integer}
---
kind: flow
name: watch
object: note
trigger: {change: [created, updated]}
steps: [{create: seen, fields: {n: "${record.n}"}}]
`

type guardFunc func(*store.Tx) error

func (g guardFunc) Admit(tx *store.Tx) error { return g(tx) }
func (guardFunc) User() string               { return "" }

// A caller saves some notes.
type caller struct {
	notes   []string
	refusal error
	gone    bool

	// tx is the last transaction that it was asked about.
	tx      *store.Tx
	outcome string
}

// together has the callers queue, in order, behind as many saves as run at once.
func together(t *testing.T, r *rig.Rig, callers ...*caller) (outcomes []string) {
	t.Helper()
	set := r.Records("note", "")
	set.Queues = &records.Queues{}
	var all sync.WaitGroup
	entered, release := make(chan struct{}), make(chan struct{})
	for range r.Catalog.Store.Writers() {
		all.Go(func() {
			_, _ = set.Save(store.WithGuard(t.Context(), guardFunc(func(*store.Tx) error {
				entered <- struct{}{}
				<-release
				return errors.New("it only held a place")
			})), records.Upsert, nil)
		})
		<-entered
	}
	for i, c := range callers {
		ctx, cancel := context.WithCancel(store.WithGuard(t.Context(), guardFunc(func(tx *store.Tx) error {
			c.tx = tx
			return c.refusal
		})))
		defer cancel()
		inputs := r.Inputs(c.notes...)
		all.Go(func() {
			saved, err := set.Save(ctx, records.Upsert, inputs)
			for _, row := range saved.Rows {
				c.outcome += row[0].Text() + "=" + row[1].String() + " "
			}
			if refusal, ok := errors.AsType[*records.InputError](err); ok {
				c.outcome = fmt.Sprintf("input %d: ", refusal.Place)
			}
			if err != nil {
				c.outcome += err.Error()
			}
		})
		for set.Queues.Waiting() <= i {
			runtime.Gosched()
		}
		if c.gone {
			cancel()
		}
	}
	close(release)
	all.Wait()
	for _, c := range callers {
		outcomes = append(outcomes, c.outcome)
	}
	return outcomes
}

func saving(notes ...string) *caller { return &caller{notes: notes} }

func expectOutcomes(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSavesShareATransactionAndKeepTheirOwnGuardsAndAnswers(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, notes)
		gone, refused := saving(`{"id": "x", "n": 8}`), saving(`{"id": "y", "n": 9}`)
		gone.gone, refused.refusal = true, errors.New("not allowed")
		first, last := saving(`{"id": "a", "n": 1}`, `{"id": "b", "n": 2}`), saving(`{"id": "c", "n": 3}`)
		expectOutcomes(t, together(t, r, gone, first, refused, last), "context canceled", "a=1 b=2 ", "not allowed", "c=3 ")
		if first.tx != last.tx {
			t.Error("they did not share a transaction")
		}
		r.Expect("note", "id n", "a 1", "b 2", "c 3")
	})
}

func TestASaveThatIsAtFaultFailsAlone(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, notes)
		r.Save("note", `{"id": "old", "n": 0, "code": "taken"}`)
		got := together(t, r, saving(`{"id": "a", "n": 1}`), saving(`{"id": "b"}`, `{"id": "c", "code": "taken"}`), saving(`{"id": "d", "n": 4}`))
		expectOutcomes(t, got, "a=1 ", `input 2: code: "taken" is already taken by note old`, "d=4 ")
		r.Expect("note", "id n", "a 1", "d 4", "old 0")
	})
}

func TestSavesOfOneRecordStaySeparateChanges(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, notes)
		r.Save("note", `{"id": "a", "n": 0}`)
		expectOutcomes(t, together(t, r, saving(`{"id": "a", "n": 1}`), saving(`{"id": "a", "n": 2}`)), "a=1 ", "a=2 ")
		r.Drain()
		if got := r.Rows("seen", "", "n"); !slices.Equal(slices.Sorted(slices.Values(got)), []string{"0", "1", "2"}) {
			t.Errorf("the flow saw %q", got)
		}
	})
}

func TestARecordThatIsHeldDoesNotHoldUpOtherSaves(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, notes)
		r.Save("note", `{"id": "held", "n": 0}`)
		set := r.Records("note", "")
		set.Queues = &records.Queues{}
		var waiters sync.WaitGroup
		r.Must(r.Catalog.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			if _, _, err := tx.Load(deployed.Objects["note"], []string{"held"}, store.LockOrWait); err != nil || !store.IsPostgres(url) {
				return err // SQLite has one writer, so there all must wait.
			}
			for range r.Catalog.Store.Writers() {
				entered, inputs := make(chan struct{}, 2), r.Inputs(`{"id": "held", "n": 1}`)
				waiters.Go(func() {
					ctx := store.WithGuard(t.Context(), guardFunc(func(*store.Tx) error {
						entered <- struct{}{}
						return nil
					}))
					if _, err := set.Save(ctx, records.Upsert, inputs); err != nil {
						t.Error(err)
					}
				})
				<-entered
			}
			_, err := set.Save(t.Context(), records.Upsert, r.Inputs(`{"id": "free", "n": 2}`))
			return err
		}))
		waiters.Wait()
	})
}
