package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// largeJSON is short to store, but counts for over half of a page, since its items would take that once built.
var largeJSON = "[" + strings.Repeat("0,", 200_000) + "0]"

// wantBatches fails the test unless a flow's batches had those sizes.
func wantBatches(t *testing.T, r *rig.Rig, flow, sizes string) {
	t.Helper()
	if got := strings.Join(r.Rows("morrow.batches", fmt.Sprintf("row.flow == %q", flow), "size"), " "); got != sizes {
		t.Errorf("the batches of %s had sizes %s, not %s", flow, got, sizes)
	}
}

func TestLargeRecordsAreArmedAndRunAFewAtATime(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		const object = "{kind: object, name: doc, fields: {due: date, body: json, n: integer}}\n---\n"
		r := rig.New(t, server, object)
		due := r.Clock.Now().AddDate(0, 0, 2).Format(time.DateOnly)
		for range 5 {
			r.Save("doc", fmt.Sprintf(`{"due": %q, "body": %s}`, due, largeJSON))
		}
		r.Apply(object + `{kind: flow, name: count, object: doc, trigger: {change: created},
  paths: [{name: p, at: due, steps: [{update: "${record}", fields: {n: "${len(record.body)}"}}]}]}`)
		r.Elapse(72 * time.Hour)
		r.Expect("doc", "n", "200001", "200001", "200001", "200001", "200001")
		wantBatches(t, r, "count", "1 2 2")
	})
}

func TestLargeEventsAreMatchedAFewAtATime(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.New(t, server, `{kind: object, name: seen, fields: {n: integer}}
---
{kind: event, name: e, fields: {n: integer, body: json}}
---
{kind: flow, name: note, trigger: {event: e}, steps: [{create: seen, fields: {n: "${event.n}"}}]}`)
		body, err := value.ParseJSON(largeJSON)
		r.Must(err)
		var published []events.Event
		for n := range int64(5) {
			published = append(published, events.Event{Name: "e", Data: map[string]value.Value{"n": value.NewInteger(n), "body": body}})
		}
		_, err = events.Publish(t.Context(), r.Catalog, store.Production, "", published)
		r.Must(err)
		r.Must(r.Catalog.Store.Transact(t.Context(), store.Read, store.Production, func(tx *store.Tx) error {
			page, more, err := tx.UnmatchedEvents(100)
			if len(page) != 2 || !more {
				t.Errorf("a page has %d events, and more is %t", len(page), more)
			}
			return err
		}))
		r.Drain()
		r.Expect("seen", "n", "0", "1", "2", "3", "4")
	})
}

func TestLargeWorkIsClaimedAFewAtATime(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.New(t, server, `{kind: settings, limits: {state_size: 16 MB}}
---
{kind: object, name: job, fields: {n: integer}}
---
kind: flow
name: hold
object: job
trigger: {change: created}
steps:
  - set: {text: "${repeat('a', 9000000)}"}
  - wait: 1 hour
  - {update: "${record}", fields: {n: "${len(text)}"}}`)
		r.Save("job", "{}", "{}", "{}")
		r.Drain()
		r.Elapse(time.Hour)
		r.Expect("job", "n", "9000000", "9000000", "9000000")
		wantBatches(t, r, "hold", "1 2 3")
	})
}

func TestALargeEventWakesRunsAFewAtATime(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.New(t, server, `{kind: object, name: job, fields: {n: integer}}
---
{kind: event, name: e, fields: {body: text}}
---
kind: flow
name: listen
object: job
trigger: {change: created}
steps:
  - wait: [{name: told, event: e, as: heard}, {name: late, after: 1 day}]
  - {update: "${record}", fields: {n: "${len(heard.body)}"}}`)
		r.Save("job", "{}", "{}", "{}")
		r.Drain()
		data := map[string]value.Value{"body": value.NewText(strings.Repeat("a", 9_000_000))}
		_, err := events.Publish(t.Context(), r.Catalog, store.Production, "", []events.Event{{Name: "e", Data: data}})
		r.Must(err)
		r.Drain()
		r.Expect("job", "n", "9000000", "9000000", "9000000")
		wantBatches(t, r, "listen", "1 2 3")
	})
}
