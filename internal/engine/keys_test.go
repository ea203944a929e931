package engine_test

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// everyCause has a call or an email for each way in which work comes about. No two have the same body or subject.
const everyCause = `
kind: object
name: bill
fields: {due: datetime, note: text, late: boolean}
---
kind: event
name: billed
fields: {bill: text}
---
kind: flow
name: tell
inputs: {what: text}
steps:
  - email: {to: a@example.com, subject: "${input.what}"}
  - http: {url: "https://app.example.com/", body: "${input.what}"}
---
kind: flow
name: timers
object: bill
trigger: {change: [created, updated]}
paths:
  - name: once
    at: due
    steps:
      - {call: tell, with: {what: "timer ${record.id}"}}
      - wait: 1 hour
      - {call: tell, with: {what: "after a wait ${record.id}"}}
      - {start: tell, with: {what: "started ${record.id}"}}
      - {start: tell, after: 1 hour, with: {what: "started later ${record.id}"}}
      - {publish: billed, data: {bill: "${record.id}"}}
  - name: daily
    at: due
    repeat: 1 day
    steps: [{call: tell, with: {what: "repeat ${record.id} ${run.due}"}}]
---
kind: flow
name: changed
object: bill
trigger: {change: updated, if: changed(record.note)}
steps: [{call: tell, with: {what: "change ${record.id} ${record.note}"}}]
---
kind: flow
name: heard
trigger: {event: billed}
steps: [{call: tell, with: {what: "event ${event.bill}"}}]
---
kind: flow
name: each
object: bill
steps: [{call: tell, with: {what: "firing ${record.id} ${run.due}"}}]
---
kind: schedule
name: nightly
every: day
at: "02:00"
flow: each
where: "true"
---
kind: flow
name: remind
schedule: {every: day, at: "03:00"}
steps:
  - {get: bill, where: row.late == true, order_by: id, as: bills}
  - {for_each: "${bills}", as: bill, do: [{call: tell, with: {what: "loop ${bill.id} ${run.due}"}}]}
`

// sentKeys returns the key of each call and the Message-ID of each email, by what it said.
func sentKeys(t *testing.T, r *rig.Rig) map[string]string {
	t.Helper()
	keys := map[string]string{}
	for kind, rows := range map[string][]string{
		"call":  r.Rows("morrow.requests", "", "key body"),
		"email": r.Rows("morrow.emails", "", "message_id subject"),
	} {
		for _, row := range rows {
			key, what, _ := strings.Cut(row, " ")
			keys[kind+" "+what] = key
		}
	}
	return keys
}

func expectDistinct(t *testing.T, sets ...map[string]string) {
	t.Helper()
	used := map[string]string{}
	for _, keys := range sets {
		for what, key := range keys {
			if other, taken := used[key]; taken && other != what {
				t.Errorf("%q and %q have the same key", what, other)
			}
			used[key] = what
		}
	}
}

// backUp takes a real backup of a rig's database, and returns the URL at which it has restored that.
func backUp(t *testing.T, r *rig.Rig, original pgtest.Database) string {
	t.Helper()
	if original.URL == "" {
		file := filepath.Join(t.TempDir(), "backup.db")
		r.Must(store.BackUp(t.Context(), r.URL, file))
		return file
	}
	restored := pgtest.NewDatabase(t)
	restored.Restore(t, original.Dump(t))
	return strings.Replace(r.URL, original.Name, restored.Name, 1)
}

func TestWorkThatRunsAgainAfterARestoreHasTheSameKeys(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		var database pgtest.Database
		if url != "" {
			database = pgtest.NewDatabase(t)
		}
		r := rig.New(t, database.URL, everyCause)
		r.Save("bill", `{"id": "a", "due": "2100-01-04T10:00:00Z"}`, `{"id": "b", "due": "2100-01-04T10:00:00Z", "late": true}`)
		r.Drain()
		// The backup holds these changes before they are matched.
		r.Save("bill", `{"id": "a", "note": "x"}`, `{"id": "c", "due": "2100-01-04T11:00:00Z", "late": true}`)
		r.Save("bill", `{"id": "a", "note": "y"}`)
		restored := backUp(t, r, database)
		r.Save("bill", `{"id": "b", "note": "lost"}`)
		r.Elapse(20 * time.Hour)
		before := sentKeys(t, r)

		r.URL = restored
		r.Catalog = r.Node()
		r.Engine = engine.New(r.Catalog, engine.Options{})
		r.Must(r.Catalog.Store.Transact(t.Context(), store.Deploy, store.Production, func(tx *store.Tx) error {
			tx.StartSending()
			return nil
		}))
		// The first change takes the id of the lost one, and the second gives the loop another item before its others.
		r.Save("bill", `{"id": "b", "note": "new"}`)
		r.Save("bill", `{"id": "a", "late": true}`)
		r.Drain()
		r.Elapse(3 * time.Hour)
		after := sentKeys(t, r)

		// Each of three bills has seven, and there are three changes and two late bills.
		if want := 2 * (3*7 + 3 + 2); len(before) != want || len(after) != want+2 {
			t.Fatalf("%d were sent before the restore and %d after; want %d and 2 more:\n%s", len(before), len(after), want, slices.Sorted(maps.Keys(after)))
		}
		for what, key := range before {
			if after[what] != key && !strings.Contains(what, "lost") {
				t.Errorf("%s had the key %q, and has %q", what, key, after[what])
			}
		}
		expectDistinct(t, before, after)
	})
}

func TestTwoInstallationsShareNoKey(t *testing.T) {
	used := map[string]bool{}
	for range 2 {
		r := rig.New(t, "", everyCause)
		r.Save("bill", `{"id": "a", "due": "2100-01-04T10:00:00Z", "late": true}`)
		r.Elapse(20 * time.Hour)
		for _, key := range sentKeys(t, r) {
			used[key] = true
		}
	}
	if want := 2 * 2 * 8; len(used) != want {
		t.Errorf("there are %d keys, want %d", len(used), want)
	}
}

// A scriptedServer answers calls with some statuses and then with 200, and keeps the requests.
type scriptedServer struct {
	statuses []int
	got      []outbound.Request
}

func (s *scriptedServer) Do(_ context.Context, r outbound.Request, _ string, _ time.Time) (outbound.Response, error) {
	s.got = append(s.got, r)
	if len(s.got) > len(s.statuses) {
		return outbound.Response{Status: http.StatusOK}, nil
	}
	return outbound.Response{Status: s.statuses[len(s.got)-1]}, nil
}

// seen returns each request's key as a letter, with its body and its token.
func (s *scriptedServer) seen() (seen []string) {
	letters := map[string]rune{}
	for _, r := range s.got {
		if letters[r.Key] == 0 {
			letters[r.Key] = 'A' + rune(len(letters))
		}
		seen = append(seen, strings.TrimSpace(fmt.Sprintf("%c %s %s", letters[r.Key], r.Body, r.Header.Get("Token"))))
	}
	return seen
}

const oneBill = `
kind: object
name: bill
fields: {due: datetime, note: text}
---
kind: flow
name: charge
object: bill
trigger: {change: [created, updated]}
paths:
  - name: p
    at: due
`

func TestADateThatComesBackGetsANewKey(t *testing.T) {
	const there, ahead = `{"id": "a", "due": "2100-01-04T09:00:00Z"}`, `{"id": "a", "due": "2100-01-04T09:30:00Z"}`
	for name, statuses := range map[string][]int{"after it ran": nil, "during its retry": {504, 504}} {
		t.Run(name, func(t *testing.T) {
			r := rig.New(t, "", oneBill+`    steps: [{http: {url: "https://pay.example.com/", body: x}}]`)
			server := &scriptedServer{statuses: statuses}
			r.Engine = engine.New(r.Catalog, engine.Options{HTTP: server})
			for _, save := range []string{there, ahead, there, ahead, there} {
				r.Save("bill", save)
				r.Drain()
			}
			if got, want := server.seen(), []string{"A x", "B x", "C x"}; !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestEachVersionOfAScheduleThatFiresOnceGetsANewKey(t *testing.T) {
	const once = `
kind: flow
name: f
schedule: {once: "2100-01-04 08:00"}
steps: [{http: {url: "https://pay.example.com/", body: x}}]
`
	r := rig.New(t, "", once)
	server := &scriptedServer{}
	r.Engine = engine.New(r.Catalog, engine.Options{HTTP: server})
	r.Drain()
	r.Apply(once + "batch: 5\n")
	r.Drain()
	if got, want := server.seen(), []string{"A x", "B x"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStartTimerThatBeginsAfreshGetsANewKey(t *testing.T) {
	r := rig.New(t, "", `
{kind: object, name: bill, fields: {due: datetime}}
---
{kind: flow, name: charge, object: bill, steps: [{http: {url: "https://pay.example.com/", body: x}}]}
---
{kind: flow, name: plan, object: bill, trigger: {change: created}, steps: [{start: charge, at: due}]}`)
	server := &scriptedServer{statuses: []int{504}}
	r.Engine = engine.New(r.Catalog, engine.Options{HTTP: server})
	for _, due := range []string{"2100-01-04T09:00:00Z", "2100-01-04T10:00:00Z"} {
		r.Save("bill", `{"id": "a", "due": "`+due+`"}`)
		r.Drain()
	}
	r.Elapse(2 * time.Hour)
	if got, want := server.seen(), []string{"A x", "B x"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARepeatThatRanEarlyAndComesBackGetsANewKey(t *testing.T) {
	r := rig.New(t, "", oneBill+"    repeat: 1 day\n"+`    steps: [{http: {url: "https://pay.example.com/", body: "${run.due}"}}]`)
	server := &scriptedServer{}
	r.Engine = engine.New(r.Catalog, engine.Options{HTTP: server})
	r.Save("bill", `{"id": "a", "due": "2100-01-04T10:00:00Z"}`)
	r.Drain()
	r.Must(runs.RunTimer(t.Context(), r.Catalog, store.Production, runs.Timer{ID: r.Rows("morrow.pending", "", "id")[0]}))
	r.Drain()
	r.Save("bill", `{"id": "a", "due": "2100-01-04T11:00:00Z"}`)
	r.Save("bill", `{"id": "a", "due": "2100-01-04T10:00:00Z"}`)
	r.Drain()
	r.Elapse(time.Hour)
	if got := server.got; len(got) != 2 || string(got[0].Body) != string(got[1].Body) || got[0].Key == got[1].Key {
		t.Errorf("got %q, want two keys for one time", server.seen())
	}
}

func TestARepeatThatMovesItsOwnDateBackGetsANewKey(t *testing.T) {
	r := rig.New(t, "", oneBill+`    repeat: 4 hours
    steps:
      - {update: "${record}", fields: {due: "${record.due + hours(2)}"}}
      - {http: {url: "https://pay.example.com/", body: "${format(run.due, 'HH', 'UTC')}"}}`)
	server := &scriptedServer{}
	r.Engine = engine.New(r.Catalog, engine.Options{HTTP: server})
	r.Save("bill", `{"id": "a", "due": "2100-01-04T00:00:00Z"}`)
	r.Drain()
	r.Must(runs.RunTimer(t.Context(), r.Catalog, store.Production, runs.Timer{ID: r.Rows("morrow.pending", "", "id")[0]}))
	r.Elapse(3 * time.Hour)
	if got, want := server.seen(), []string{"A 12", "B 10", "C 12"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOneKeyCarriesOneRequest(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, oneBill+`    steps:
      - http: {url: "https://pay.example.com/", body: "${record.note}:${secret('s')}", headers: {Token: "${secret('s')}"}}
        retry: [1 minute, 1 minute, 1 minute, 1 minute]`)
		server := &scriptedServer{statuses: []int{429, 429, 429, 504}}
		r.Engine = engine.New(r.Catalog, engine.Options{HTTP: server})
		for _, now := range [][2]string{{"a", "first-secret"}, {"a", "first-secret"}, {"b", "first-secret"}, {"b", "other-secret"}, {"c", "third-secret"}} {
			r.Must(r.Catalog.SetSecret(t.Context(), store.Production, "s", now[1]))
			r.Save("bill", `{"id": "a", "due": "2100-01-04T09:00:00Z", "note": "`+now[0]+`"}`)
			if len(server.got) > 0 {
				r.Elapse(time.Minute)
			}
			r.Drain()
			var plain int
			work := map[bool]string{true: "morrow_work", false: "work"}[url == ""]
			r.Must(r.SQL.QueryRowContext(t.Context(), "SELECT count(*) FROM "+work+" WHERE state LIKE '%-secret%'").Scan(&plain))
			if plain > 0 {
				t.Fatal("a secret is stored in the clear")
			}
		}
		want := []string{
			"A a:first-secret first-secret", "A a:first-secret first-secret", "B b:first-secret first-secret",
			"C b:other-secret other-secret", "C b:other-secret third-secret",
		}
		if got := server.seen(); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestACallThatNeverLeftIsBuiltAgain(t *testing.T) {
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	untrusted := httptest.NewTLSServer(nil)
	defer untrusted.Close()
	loopback, err := outbound.ParseAllowed([]string{"loopback"})
	if err != nil {
		t.Fatal(err)
	}
	for target, want := range map[string][]string{untrusted.URL: {"first", "second"}, hangsUp.URL: {"first", "first"}} {
		r := rig.New(t, "", oneBill+`    steps: [{http: {url: "`+target+`", body: "${record.note}"}, retry: [1 minute]}]`)
		client := outbound.NewClient(loopback)
		r.Engine = engine.New(r.Catalog, engine.Options{HTTP: client})
		r.Save("bill", `{"id": "a", "due": "2100-01-04T09:00:00Z", "note": "first"}`)
		r.Drain()
		r.Save("bill", `{"id": "a", "note": "second"}`)
		r.Elapse(time.Minute)
		r.Expect("morrow.requests", "body", want...)
		client.Close()
	}
}
