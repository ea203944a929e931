package engine_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const answers = `
kind: object
name: question
fields: {state: text, answer: text}
protect: true
---
kind: event
name: answer
fields: {question: text, text: text}
---
kind: flow
name: ask
object: question
trigger: {change: created}
steps:
  - wait:
      - {name: answered, event: answer, match: event.question == record.id, as: got, then: [{set: {text: "${got.text}"}}]}
      - {name: closed, becomes: record.state == "closed", then: [{set: {text: closed}}]}
      - {name: late, after: 30 days, then: [{set: {text: late}}]}
  - {update: "${record}", fields: {answer: "${record.answer}${text}"}}
`

// running has engines work on nodes of their own until the function that it returns is called.
func running(t *testing.T, nodes ...*catalog.Catalog) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	var group errgroup.Group
	for _, node := range nodes {
		e := engine.New(node, engine.Options{})
		group.Go(func() error {
			// Draining over and over keeps the engine as close behind the writers as it can be.
			for ctx.Err() == nil {
				if err := e.Drain(ctx); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return func() {
		cancel()
		if err := group.Wait(); err != nil {
			t.Error(err)
		}
	}
}

// Each answer comes right behind its question, so it finds the run not yet
// begun, just pausing, or paused. None may be lost, or count twice.
func TestNoWakeUpIsLostInARace(t *testing.T) {
	const writers, each = 6, 500
	r := rig.New(t, pgtest.URL(t), answers)
	r.Clock = nil
	stop := running(t, r.Node(), r.Node())
	node := r.Node()
	var group errgroup.Group
	want := make([]string, writers*each)
	for writer := range writers {
		group.Go(func() (err error) {
			for i := writer * each; i < (writer+1)*each && err == nil; i++ {
				id := strconv.Itoa(i)
				if _, err := r.SQL.ExecContext(t.Context(), `INSERT INTO question (id) VALUES ($1)`, id); err != nil {
					return err
				}
				if want[i] = id + " " + id; i%4 == 0 {
					want[i] = id + " closed"
					_, err = r.SQL.ExecContext(t.Context(), `UPDATE question SET state = 'closed' WHERE id = $1`, id)
					continue
				}
				data := map[string]value.Value{"question": value.NewText(id), "text": value.NewText(id)}
				_, err = events.Publish(t.Context(), node, store.Production, "", []events.Event{{Name: "answer", Data: data}})
			}
			return err
		})
	}
	r.Must(group.Wait())
	stop()
	r.Must(engine.New(node, engine.Options{}).Drain(t.Context()))
	r.Expect("morrow.waits", "record arm")
	r.Expect("question", "id answer", want...)
}

func TestPausedRunsCanBeResumedAndCancelled(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, answers)
		r.Save("question", `{"id": "a"}`, `{"id": "b"}`, `{"id": "c"}`)
		r.Drain()
		if _, err := r.SQL.ExecContext(t.Context(), `DELETE FROM question WHERE id = 'c'`); err == nil || !strings.Contains(err.Error(), "protected") {
			t.Errorf("plain SQL deleted a protected record: %v", err)
		}
		if _, err := runs.Resume(t.Context(), r.Catalog, store.Production, "true", "other"); err == nil || !strings.Contains(err.Error(), "answered, closed, late") {
			t.Errorf("an arm that there is not: %v", err)
		}
		for record, arm := range map[string]string{"a": "", "b": "closed"} {
			_, err := runs.Resume(t.Context(), r.Catalog, store.Production, fmt.Sprintf("row.record == %q", record), arm)
			r.Must(err)
		}
		_, err := runs.Cancel(t.Context(), r.Catalog, store.Production, `row.record == "c"`)
		r.Must(err)
		r.Exec(`DELETE FROM question WHERE id = 'c'`)
		r.Elapse(365 * 24 * time.Hour)
		r.Expect("question", "id answer", "a late", "b closed")
		r.Expect("morrow.runs", "record status reason", "a completed -", "b completed -", "c cancelled by_user")
	})
}

func TestASecretIsSentButNeverKept(t *testing.T) {
	const secret = "hunter/2+2"
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		seen := make(chan http.Header, 10)
		mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			seen <- request.Header
			w.WriteHeader(http.StatusForbidden)
			_, _ = io.WriteString(w, request.URL.RawQuery+" "+request.Header.Get("Authorization"))
		}))
		defer mock.Close()
		r := rig.New(t, url, `
{kind: object, name: note, fields: {body: text}}
---
kind: flow
name: call
steps:
  - http: {url: "`+mock.URL+`/", query: {key: '${secret("key")}'}, headers: {Authorization: 'Basic ${toBase64("me:" + secret("key"))}'}}
    on_error: [{create: note, fields: {body: "${error.body ?? error.message}"}}]
`)
		r.Engine = engine.New(r.Catalog, engine.Options{HTTP: outbound.NewClient(outbound.Allowed{})})
		start := func() {
			_, _, err := runs.Start(t.Context(), r.Catalog, runs.Request{Env: store.Production, Flow: "call"})
			r.Must(err)
			r.Drain()
		}
		start()
		r.Must(r.Catalog.SetSecret(t.Context(), store.Production, "key", secret))
		start()
		allowed, err := outbound.ParseAllowed([]string{"127.0.0.1"})
		r.Must(err)
		r.Engine = engine.New(r.Catalog, engine.Options{HTTP: outbound.NewClient(allowed)})
		start()

		notes := r.Rows("note", "", "body")
		for _, part := range []string{"morrow secret set key", "--allow-http 127.0.0.1", "key=[secret] Basic [secret]"} {
			if !slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, part) }) {
				t.Errorf("no note has %q: %q", part, notes)
			}
		}
		if header := <-seen; len(seen) > 0 || header.Get("Authorization") != "Basic bWU6aHVudGVyLzIrMg==" || header.Get("Webhook-Signature") == "" {
			t.Errorf("the host got %v, and %d more", header, len(seen))
		}
		if shown := fmt.Sprint(r.Rows("morrow.requests", "", "url body error")); strings.Contains(shown, "hunter") {
			t.Errorf("the secret shows in %s", shown)
		}
		err = catalog.New(r.Catalog.Store, vault.Ephemeral()).Transact(t.Context(), store.Read, store.Production, func(_ *store.Tx, deployed *catalog.Deployed) error {
			_, err := deployed.OpenSecret("key")
			return err
		})
		if err == nil {
			t.Error("the database alone opened the secret")
		}
	})
}
