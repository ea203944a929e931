package engine_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/ops/emails"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
	"github.com/morrow-engine/morrow/internal/report/doctor"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// refuse has the server give a reply to the commands whose verb and argument begin with a prefix, and counts them.
func refuse(inbox *mailtest.Server, prefix, reply string) *atomic.Int64 {
	var refused atomic.Int64
	inbox.Intercept(func(c mailtest.Command) string {
		if !strings.HasPrefix(c.Verb+" "+c.Argument, prefix) {
			return ""
		}
		refused.Add(1)
		return reply
	})
	return &refused
}

func TestAQuotaHoldsAllEmailAndUsesNoAttempt(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		r.Save("login", `{}`)
		queueNotices(r, 50, "")
		inbox := withMail(t, r)
		refused := refuse(inbox, "DATA", "550 5.4.5 Daily user sending limit exceeded")
		r.Drain()
		expectEmails(t, r, "status attempts held due", "51 unsent 0 mail_server 2100-01-04T09:00:10Z")
		r.Expect("morrow.alerts", "kind subject resolved_at", "email_held all email -")
		findings, err := doctor.Examine(t.Context(), r.Catalog, store.Production)
		if said := fmt.Sprint(findings); err != nil || !strings.Contains(said, "all email is held") || strings.Contains(said, "calls leave") {
			t.Errorf("the doctor says %s: %v", said, err)
		}

		// One email tests it after 10, 30, 70, 150, 310 and 610 seconds.
		refused.Store(0)
		r.Elapse(15 * time.Minute)
		if n := refused.Load(); n != 6 {
			t.Errorf("it tried %d more times", n)
		}
		inbox.Intercept(nil)
		r.Elapse(10 * time.Second)
		expectEmails(t, r, "status attempts held error errors", "51 sent 1 - - -")
		if open := r.Rows("morrow.alerts", "row.resolved_at == null", "kind"); len(open) != 0 || len(inbox.Messages()) != 51 {
			t.Errorf("%d arrived, and the open alerts are %q", len(inbox.Messages()), open)
		}
	})
}

func TestARestartTriesHeldEmailAtOnce(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		queueNotices(r, 10, "")
		inbox := mailtest.StartWith(t, mailtest.Options{User: "me", Password: "right"})
		for _, c := range [][2]string{{"wrong", "10 unsent 0"}, {"right", "10 sent 1"}} {
			server, err := mail.ParseURL(strings.Replace(inbox.URL, "right", c[0], 1))
			r.Must(err)
			r.Must(engine.New(r.Catalog, engine.Options{Mail: server}).Drain(t.Context()))
			expectEmails(t, r, "status attempts", c[1])
		}
	})
}

func TestARefusedSenderHoldsOnlyItsOwnEmail(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		queueNotices(r, 150, "Sales %d <bad@example.com>")
		queueNotices(r, 2, "good@example.com")
		queueNotices(r, 1, "")
		inbox := withMail(t, r)
		refused := refuse(inbox, "MAIL bad", "553 5.7.1 Sender address rejected")
		r.Drain()
		expectEmails(t, r, "status attempts held", "150 unsent 0 mail_server", "3 sent 1 -")
		r.Expect("morrow.alerts", "subject", "email from bad@example.com")
		if n := refused.Load(); n > 16 {
			t.Errorf("it tried %d times", n)
		}

		// So many senders share a hold.
		queueNotices(r, 40, "bad%d@example.com")
		queueNotices(r, 1, "good@example.com")
		r.Elapse(time.Minute)
		expectEmails(t, r, "status attempts held", "190 unsent 0 mail_server", "4 sent 1 -")
		if alerts := r.Rows("morrow.alerts", "", "subject"); len(alerts) != 21 {
			t.Errorf("the alerts are %q", alerts)
		}
		inbox.Intercept(nil)
		r.Elapse(time.Minute)
		expectEmails(t, r, "status attempts", "194 sent 1")
	})
}

func TestARefusalToRelayHoldsUpNoOtherRecipient(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		inbox := withMail(t, r)
		refused := refuse(inbox, "RCPT a@", "554 5.7.1 Relay access denied")
		r.Save("notice", `{"to": "a@example.com"}`)
		r.Elapse(time.Hour)
		r.Save("login", `{}`)
		r.Drain()
		expectEmails(t, r, "flow status attempts held", "1 bulk unsent 0 mail_server", "1 reset sent 1 -")

		// Many in a row hold all email, and the flows take turns to test that.
		refused.Store(0)
		queueNotices(r, 200, "")
		r.Drain()
		if n := refused.Load(); n > 30 {
			t.Errorf("it tried %d times", n)
		}
		r.Save("login", `{}`)
		r.Elapse(70 * time.Second)
		expectEmails(t, r, "flow status attempts", "201 bulk unsent 0", "2 reset sent 1")
	})
}

func TestARateLimitCostsASecondEachTime(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		queueNotices(r, 30, "")
		inbox := withMail(t, r)
		var perSecond [60]atomic.Int64
		inbox.Intercept(func(c mailtest.Command) string {
			if c.Verb == "DATA" && perSecond[r.Clock.Now().Second()].Add(1) > 10 {
				return "454 Throttling failure: Maximum sending rate exceeded"
			}
			return ""
		})
		r.Elapse(2 * time.Second)
		expectEmails(t, r, "status attempts", "30 sent 1")
		r.Expect("morrow.alerts", "kind")
	})
}

func TestAnEmailThatOnlySomeGotIsPartialAndKeepsEachError(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		inbox := withMail(t, r)
		refuse(inbox, "RCPT gone", "450 4.2.0 Later")
		r.Save("notice", `{"to": "gone@example.com, here@example.com"}`)
		r.Drain()
		r.Expect("morrow.emails", "status due held", "unsent 2100-01-04T09:01:00Z -")
		refuse(inbox, "RCPT gone", "550 5.1.1 Unknown")
		r.Elapse(time.Hour)
		const said = `"error":"sent to here@example.com, but the mail server refused gone@example.com `
		r.Expect("morrow.emails", "status attempts due", "partial 2 -")
		want := `{"at":"2100-01-04T09:00:00Z",` + said + `(450 4.2.0 Later)"}, {"at":"2100-01-04T09:01:00Z",` + said + `(550 5.1.1 Unknown)"}`
		r.Expect("morrow.emails", "errors", want)

		inbox.Intercept(nil)
		cancelAndResend(r, false, true)
		r.Drain()
		r.Expect("morrow.emails", "status", "sent")
		if got := inbox.Messages(); len(got) != 2 || strings.Join(got[1].To, " ") != "gone@example.com" {
			t.Errorf("the server got %+v", got)
		}
	})
}

func TestACancelledEmailThatSomeHaveIsPartial(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, mailings)
		refuse(withMail(t, r), "RCPT grey@", "450 4.2.0 Greylisted")
		r.Save("notice", `{"id": "some", "to": "a@example.com, grey@example.com"}`, `{"id": "none", "to": "grey@example.com"}`)
		r.Drain()
		_, err := emails.Cancel(t.Context(), r.Catalog, store.Production, "true")
		r.Must(err)
		expectEmails(t, r, "subject status", "1 some partial", "1 none cancelled")

		_, err = runs.Forget(t.Context(), r.Catalog, store.Production, "notice", "none")
		r.Must(err)
		if n, err := emails.Resend(t.Context(), r.Catalog, store.Production, `row.status == "cancelled"`); n != 0 || err != nil {
			t.Errorf("%d forgotten emails were sent again: %v", n, err)
		}
	})
}
