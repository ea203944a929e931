package engine_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const mailings = `
{kind: object, name: notice, fields: {to: text, from: text}}
---
{kind: object, name: login}
---
{kind: flow, name: bulk, object: notice, trigger: {change: created}, steps: [{call: notify}]}
---
{kind: flow, name: notify, object: notice, steps: [{email: {to: "${record.to}", from: "${record.from}", subject: "${record.id}"}}]}
---
{kind: flow, name: reset, object: login, trigger: {change: created}, steps: [{email: {to: user@example.com, subject: reset}}]}
`

var inProduction = deploy.Options{Envs: []string{store.Production}}

// queueNotices has bulk queue n emails, while there is no mail server. %d in from is each one's number.
func queueNotices(r *rig.Rig, n int, from string) {
	notices := make([]string, n)
	for i := range notices {
		notices[i] = fmt.Sprintf(`{"to": "a@example.com", "from": %q}`, strings.Replace(from, "%d", fmt.Sprint(i), 1))
	}
	r.Save("notice", notices...)
	r.Must(engine.New(r.Catalog, engine.Options{}).Drain(context.Background()))
}

// expectEmails fails the test unless the emails, counted by some fields, are as wanted.
func expectEmails(t *testing.T, r *rig.Rig, fields string, want ...string) {
	t.Helper()
	counts := map[string]int{}
	for _, row := range r.Rows("morrow.emails", "", fields) {
		counts[row]++
	}
	var got []string
	for row, n := range counts {
		got = append(got, fmt.Sprint(n, " ", row))
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Fatalf("%s:\n got %q\nwant %q", fields, got, want)
	}
}

func write(r *rig.Rig, mode store.Mode, change func(*store.Tx)) {
	r.Must(r.Catalog.Store.Transact(context.Background(), mode, store.Production, func(tx *store.Tx) error {
		change(tx)
		return nil
	}))
}

func cancelAndResend(r *rig.Rig, cancel, resend bool) {
	ids := r.Rows("morrow.emails", "", "id")
	write(r, store.Write, func(tx *store.Tx) {
		if cancel {
			_, err := tx.CancelEmails(ids, "cancelled")
			r.Must(err)
		}
		if resend {
			_, err := tx.ResendEmails(ids)
			r.Must(err)
		}
	})
}

// hang has the server keep each message but reset waiting, until release is called. It reports each on begun.
func hang(t *testing.T, inbox *mailtest.Server) (begun <-chan string, release func()) {
	subjects, released := make(chan string, 1000), make(chan struct{})
	inbox.Intercept(func(c mailtest.Command) string {
		if c.Verb == "DATA" && c.Argument != "reset" {
			subjects <- c.Argument
			<-released
		}
		return ""
	})
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return subjects, release
}

// drainAside begins a drain, and returns the function that waits for it.
func drainAside(r *rig.Rig) (wait func()) {
	ended := make(chan error, 1)
	go func() { ended <- r.Engine.Drain(context.Background()) }()
	return func() { r.Must(<-ended) }
}

func TestWhatHoldsAFlowsQueuedEmails(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		inbox := withMail(t, r)
		for i, flow := range []string{"bulk", "notify"} {
			queueNotices(r, 30, "")
			_, err := deploy.Pause(t.Context(), r.Catalog, flow, inProduction)
			r.Must(err)
			r.Save("login", `{}`)
			r.Elapse(time.Hour)
			held := r.Rows("morrow.emails", `row.status == "unsent"`, "flow held due attempts")
			if !slices.Equal(held, slices.Repeat([]string{"bulk paused - 0"}, 30)) || len(inbox.Messages()) != 31*i+1 {
				t.Fatalf("with %s paused, %d arrived and these wait: %q", flow, len(inbox.Messages()), held)
			}
			_, err = deploy.Resume(t.Context(), r.Catalog, flow, inProduction)
			r.Must(err)
			r.Drain()
		}
		write(r, store.Write, (*store.Tx).HoldSending)
		r.Save("login", `{}`)
		r.Elapse(time.Hour)
		expectEmails(t, r, "flow status held", "60 bulk sent -", "2 reset sent -", "1 reset unsent sending_off")
		write(r, store.Deploy, (*store.Tx).StartSending)
		r.Drain()
		expectEmails(t, r, "status attempts", "63 sent 1")
	})
}

func TestUndeployingCancelsAFlowsEmailsUntilTheyAreResent(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		r.Save("login", `{}`)
		queueNotices(r, 3, "")
		inbox := withMail(t, r)
		plans, err := deploy.Undeploy(t.Context(), r.Catalog, "bulk", inProduction)
		r.Must(err)
		if said := fmt.Sprint(plans[0].Changes); !strings.Contains(said, "unsent emails cancelled: 3") {
			t.Errorf("the plan is %s", said)
		}
		r.Apply(mailings)
		r.Elapse(time.Hour)
		expectEmails(t, r, "flow status error", "3 bulk cancelled the flow was undeployed", "1 reset sent -")
		cancelAndResend(r, false, true)
		r.Drain()
		expectEmails(t, r, "status attempts error", "4 sent 1 -")
		if n := len(inbox.Messages()); n != 4 {
			t.Errorf("%d arrived", n)
		}
	})
}

func TestHangingEmailsHoldUpNoOtherFlowAndAPauseStopsTheRest(t *testing.T) {
	t.Parallel()
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		queueNotices(r, 100, "")
		inbox := withMail(t, r)
		begun, release := hang(t, inbox)
		wait := drainAside(r)
		const perQueue = 8
		for range perQueue {
			<-begun
		}
		_, err := deploy.Pause(t.Context(), r.Catalog, "bulk", inProduction)
		r.Must(err)
		// The exchange that finds this email has found the pause too.
		write(r, store.Write, func(tx *store.Tx) {
			tx.AddEmails([]*store.Email{{Flow: "reset", Message: mail.Message{To: []string{"user@example.com"}, Subject: "reset"}}}, false)
		})
		inbox.Wait(t, 1)
		release()
		wait()
		expectEmails(t, r, "flow status attempts", "8 bulk sent 1", "92 bulk unsent 0", "1 reset sent 1")
	})
}

func TestAnEmailInFlightGoesOnceWhateverIsDoneToIt(t *testing.T) {
	for name, meanwhile := range map[string]func(*testing.T, *rig.Rig){
		"cancelled":            func(_ *testing.T, r *rig.Rig) { cancelAndResend(r, true, false) },
		"cancelled and resent": func(_ *testing.T, r *rig.Rig) { cancelAndResend(r, true, true) },
		"its lease runs out":   func(_ *testing.T, r *rig.Rig) { r.Clock.Set(r.Clock.Now().Add(time.Minute)) },
	} {
		t.Run(name, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				r := rig.New(t, url, mailings)
				queueNotices(r, 1, "")
				inbox, otherInbox := withMail(t, r), mailtest.Start(t)
				begun, release := hang(t, inbox)
				wait := drainAside(r)
				<-begun
				meanwhile(t, r)
				server, err := mail.ParseURL(otherInbox.URL)
				r.Must(err)
				r.Must(engine.New(r.Node(), engine.Options{Mail: server}).Drain(t.Context()))
				release()
				wait()
				r.Elapse(time.Hour)
				r.Expect("morrow.emails", "status attempts error", "sent 1 -")
				if len(inbox.Messages()) != 1 || len(otherInbox.Messages()) != 0 {
					t.Errorf("one node sent %d, and the other %d", len(inbox.Messages()), len(otherInbox.Messages()))
				}
			})
		})
	}
}

func TestADeadNodesEmailsWaitSeconds(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		queueNotices(r, 20, "")
		ids := r.Rows("morrow.emails", "", "id")
		write(r, store.Write, func(tx *store.Tx) {
			leased, err := tx.Deliveries(ids)
			r.Must(err)
			for _, e := range leased {
				e.Worker = "dead"
				e.Due = tx.Now.Add(store.EmailLease)
			}
			tx.SaveDelivery(leased)
		})
		withMail(t, r)
		r.Elapse(6 * time.Second)
		expectEmails(t, r, "status", "20 unsent")
		r.Elapse(time.Second)
		expectEmails(t, r, "status attempts", "20 sent 1")
	})
}

func TestAnEmailWhoseSenderIsRefusedLetsOthersTestTheHold(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		queueNotices(r, 1, "")
		refuse(withMail(t, r), "RCPT a@example.com", "554 5.7.1 <morrow@example.com>: Sender address rejected: Access denied")
		r.Elapse(time.Hour)
		r.Save("login", `{}`)
		r.Elapse(5 * time.Minute)
		expectEmails(t, r, "flow status", "1 bulk unsent", "1 reset sent")
	})
}

func TestUndeployingAPausedSubflowCancelsTheEmailsThatItHeld(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		queueNotices(r, 5, "")
		withMail(t, r)
		_, err := deploy.Pause(t.Context(), r.Catalog, "notify", inProduction)
		r.Must(err)
		r.Apply(`{kind: flow, name: bulk, object: notice, trigger: {change: created}, steps: [{set: {a: 1}}]}`)
		_, err = deploy.Undeploy(t.Context(), r.Catalog, "notify", inProduction)
		r.Must(err)
		r.Drain()
		expectEmails(t, r, "flow status", "5 bulk cancelled")
	})
}
