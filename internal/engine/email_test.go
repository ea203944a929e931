package engine_test

import (
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const greetings = `
kind: object
name: member
fields: {email: text}
---
kind: flow
name: greet
object: member
trigger: {change: created}
retry: []
steps:
  - email: {to: "${record.email}", subject: "Hello ${record.id}", body: Welcome.}
  - {if: record.id == "undone", then: [{fail: after the email}]}
`

func withMail(t *testing.T, r *rig.Rig) *mailtest.Server {
	t.Helper()
	inbox := mailtest.Start(t)
	server, err := mail.ParseURL(inbox.URL)
	r.Must(err)
	r.Engine = engine.New(r.Catalog, engine.Options{Mail: server})
	return inbox
}

func TestEmailWaitsForAMailServerAndLeavesOnlyIfCommitted(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, greetings)
		r.Save("member", `{"id": "kept", "email": "kept@example.com"}`, `{"id": "undone", "email": "undone@example.com"}`)
		r.Drain()
		r.Expect("morrow.emails", "to status", "kept@example.com unsent")

		inbox := withMail(t, r)
		r.Elapse(24 * time.Hour)
		r.Expect("morrow.emails", "to status attempts", "kept@example.com sent 1")
		got := inbox.Messages()
		if len(got) != 1 || got[0].Subject != "Hello kept" || got[0].Header.Get("Message-Id") != "<"+r.Rows("morrow.emails", "", "message_id")[0]+"@example.com>" {
			t.Errorf("the server got %+v", got)
		}
	})
}

func TestARefusalForNowIsRetriedAndOneForGoodIsNot(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, greetings)
		inbox := withMail(t, r)
		inbox.Refuse(2, 451)
		r.Save("member", `{"email": "later@example.com"}`)
		r.Elapse(3*time.Minute - time.Second)
		r.Expect("morrow.emails", "status attempts", "unsent 2")
		r.Elapse(time.Second)
		r.Expect("morrow.emails", "status attempts error", "sent 3 -")

		inbox.Refuse(1, 550)
		r.Save("member", `{"email": "never@example.com"}`)
		r.Elapse(24 * time.Hour)
		r.Expect("morrow.emails", "to status attempts", "later@example.com sent 3", "never@example.com failed 1")
	})
}

func TestTheSandboxHasItsOwnRecordsAndSendsNothing(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, greetings)
		inbox := withMail(t, r)
		_, err := r.TryApply(greetings, deploy.Options{Envs: []string{"sandbox"}})
		r.Must(err)
		sandbox := records.Set{Catalog: r.Catalog, Env: "sandbox", Object: "member"}
		_, err = sandbox.Save(t.Context(), records.Create, r.Inputs(`{"email": "a@example.com"}`))
		r.Must(err)
		r.Elapse(time.Hour)
		sandbox.Object = "morrow.emails"
		if n, err := sandbox.Count(t.Context(), `row.status == "captured"`); n != 1 || err != nil || len(inbox.Messages()) != 0 {
			t.Errorf("%d were captured and %d sent: %v", n, len(inbox.Messages()), err)
		}
		r.Expect("member", "id")
		r.Expect("morrow.runs", "id")
		r.Expect("morrow.emails", "id")
	})
}
