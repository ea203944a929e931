package runs_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const contacts = `
{kind: settings, error_emails: [ops@example.com]}
---
{kind: object, name: contact, fields: {email: {type: text, personal: true}, label: text, plan: text, score: integer}}
---
{kind: event, name: seen, fields: {contact: text, score: integer, note: text}}
---
kind: flow
name: greet
object: contact
trigger: {change: created}
retry: []
steps:
  - email: {to: "${record.email}", subject: "${record.label} on ${record.plan}"}
  - {publish: seen, data: {score: "${record.score}"}}
  - http: {url: "https://crm.example.com/${record.email}", body: {score: "${record.score}"}}
  - fail: "${record.label} scored ${record.score}"
---
kind: flow
name: digest
steps:
  - {get: contact, as: all}
  - email: {to: team@example.com, subject: Digest, body: '${join(map(all, .email + " " + .label + " " + .plan), "; ")}'}
`

func TestForgettingErasesOneRecordsValuesAndNoOthers(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, contacts)
		r.Save("contact", `{"id": "a", "email": "first@example.com", "label": "The \"first\"", "plan": "gold", "score": 71717}`,
			`{"id": "b", "email": "second@example.com", "label": "The second", "plan": "gold", "score": 82828}`)
		_, _, err := runs.Start(t.Context(), r.Catalog, runs.Request{Env: "production", Flow: "digest"})
		r.Must(err)
		_, err = events.Publish(t.Context(), r.Catalog, "production", "", []events.Event{
			{Name: "seen", Data: map[string]value.Value{"contact": value.NewText("a"), "note": value.NewText("private")}},
			{Name: "seen", Data: map[string]value.Value{"contact": value.NewText("b"), "note": value.NewText(`met The "first"`)}},
		})
		r.Must(err)
		r.Elapse(time.Hour)
		done, err := runs.Forget(t.Context(), r.Catalog, "production", "contact", "a")
		if err != nil || done.Cancelled != 1 {
			t.Fatalf("%+v, %v", done, err)
		}
		history := fmt.Sprint(r.Rows("morrow.runs", "", "error"), r.Rows("morrow.emails", "", "to subject body"),
			r.Rows("morrow.requests", "", "url body"), r.Rows("morrow.events", "", "data"))
		for text, kept := range map[string]bool{
			"first": false, "71717": false, "private": false,
			"second@example.com The second gold": true, "[forgotten] [forgotten] gold": true, "The second scored 82828": true, "met [forgotten]": true,
		} {
			if strings.Contains(history, text) != kept {
				t.Errorf("%q is there: %t, in %s", text, !kept, history)
			}
		}
	})
}

func TestForgettingReachesAFiringsError(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, `{kind: object, name: contact, fields: {label: text}}
---
{kind: flow, name: walk, object: contact, schedule: {every: day, at: "10:00", where: date(row.label) < today()}, steps: [{stop: true}]}`)
		r.Save("contact", `{"id": "a", "label": "private"}`)
		r.Elapse(2 * time.Hour)
		done, err := runs.Forget(t.Context(), r.Catalog, "production", "contact", "a")
		r.Must(err)
		if left := fmt.Sprint(r.Rows("morrow.firings", "", "error")); done.Firings != 1 || !strings.Contains(left, `"[forgotten]" is not a date`) {
			t.Errorf("%+v left %s", done, left)
		}
	})
}

func TestForgettingReachesRunsThatHistoryDoesNotList(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		project := strings.Replace(contacts, `  - fail: "${record.label} scored ${record.score}"`, "history: failures", 1)
		r := rig.Scratch(t, url, project)
		r.Save("contact", `{"id": "a", "email": "old@example.com", "score": 71717}`, `{"id": "b", "email": "second@example.com", "score": 82828}`)
		r.Drain()
		r.Save("contact", `{"id": "a", "email": "new@example.com"}`)
		_, err := runs.Forget(t.Context(), r.Catalog, "production", "contact", "a")
		r.Must(err)
		history := fmt.Sprint(r.Rows("morrow.emails", "", "to"), r.Rows("morrow.requests", "", "url body"), r.Rows("morrow.events", "", "data"))
		if strings.Contains(history, "old@") || strings.Contains(history, "71717") || strings.Count(history, "82828") != 2 {
			t.Errorf("history has %s", history)
		}
	})
}
