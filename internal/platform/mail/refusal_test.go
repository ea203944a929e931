package mail

import (
	"net/textproto"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
)

func TestWhoseARefusalIs(t *testing.T) {
	// Each line has the command that is refused, the outcome and the reply. ANY is each command in turn.
	const cases = `
ANY held 550 5.4.5 Daily user sending limit exceeded
ANY held 550 5.4.5 Daily SMTP relay limit exceeded for user
MAIL held 550 5.7.0 Mail relay denied [192.0.2.1]
ANY held 421 4.7.0 Try again later, closing connection
ANY held 530 5.7.0 Authentication Required
DATA held 554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException; Failed to process message
DATA held 554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException.MapiExceptionQuotaExceeded
DATA held 432 4.3.2 Concurrent connections limit exceeded
DATA held 550 5.2.253 Sender throttled due to continuous invalid license errors
ANY held 550 5.7.708 Access denied, traffic not accepted from this IP
ANY held 454 Throttling failure: Daily message quota exceeded
DATA held 554 Message rejected: Sending paused for this account
DATA held 554 Access denied: User arn:aws:iam::1:user/a is not authorized to perform ses:SendRawEmail
RCPT relayed 454 4.7.1 <a@x.test>: Relay access denied
RCPT relayed 554 5.7.1 <a@x.test>: Relay access denied
RCPT held 554 5.7.1 <unknown[192.0.2.1]>: Client host rejected: Access denied
RCPT held 554 5.7.1 <a@x.test>: Recipient address rejected: You have exceeded your quota
RCPT held 450 4.7.1 <a@x.test>: Recipient address rejected: Rate limit exceeded
MAIL held 450 4.7.1 Error: too much mail from 192.0.2.1
MAIL held 451 Temporary local problem
RCPT relayed 550 relay not permitted
ANY held 550 Domain x.test has exceeded the max emails per hour (200) allowed
MAIL sender 550 No
RCPT sender 553 5.7.1 <morrow@example.com>: Sender address rejected: not owned by user me
RCPT sender 550 5.1.0 <morrow@example.com>: Sender address rejected: User unknown
RCPT sender 550 Sender verify failed
DATA sender 554 5.2.252 SendAsDenied; me not allowed to send as morrow@example.com
DATA sender 550 5.7.60 SMTP; Client does not have permissions to send as this sender
DATA sender 554 Message rejected: Email address is not verified. The following identities failed the check in region EU-WEST-1: a@x.test, morrow@example.com
DATA never 554 Message rejected: Email address is not verified. The following identities failed the check in region EU-WEST-1: a@x.test
RCPT never 550 5.1.1 <a@x.test>: Recipient address rejected: User unknown in local recipient table
RCPT never 554 5.7.1 <a@x.test>: Recipient address rejected: Access denied
RCPT never 554 5.7.1 <daily-quota@x.test>: Recipient address rejected: Access denied
RCPT never 550 "relay denied"@x.test is unknown
RCPT never 550 Unrouteable address
RCPT never 552 5.2.2 Quota exceeded
RCPT never 550 User is over quota
RCPT never 550 5.2.1 The email account that you tried to reach is disabled
RCPT later 450 4.2.1 The user is receiving mail too fast; rate limit reached
RCPT later 450 4.2.0 Greylisted
DATA never 552 5.3.4 Message size exceeds fixed limit
DATA never 552 Mailbox quota exceeded
DATA never 552 5.7.0 This message was blocked because of its content
DATA later 451 4.3.0 Error: queue file write error`
	inbox := mailtest.Start(t)
	s := parse(t, inbox.URL)
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		c := strings.SplitN(strings.TrimSpace(line), " ", 3)
		for verb := range strings.FieldsSeq(strings.Replace(c[0], "ANY", "MAIL RCPT DATA", 1)) {
			inbox.Intercept(func(command mailtest.Command) string { return map[string]string{verb: c[2]}[command.Verb] })
			if err := s.Send(t.Context(), numbered(1)[0]); outcomes(err) != c[1] || !strings.Contains(err.Error(), c[2]) {
				t.Errorf("%s at %s: %s, want %s: %v", c[2], verb, outcomes(err), c[1], err)
			}
		}
	}
}

func TestAQuotaThatRunsOutAmongTheRecipientsSendsToNone(t *testing.T) {
	inbox := mailtest.Start(t)
	inbox.Intercept(func(c mailtest.Command) string { return map[string]string{"b@x.test": "550 5.4.5 Over"}[c.Argument] })
	err := parse(t, inbox.URL).Send(t.Context(), Message{To: []string{"a@x.test", "b@x.test"}})
	if outcomes(err) != "held" || len(inbox.Messages()) != 0 {
		t.Errorf("got %v, and %d arrived", err, len(inbox.Messages()))
	}
}

// Whoever chooses a recipient must not be able to hold everybody's email by it.
func FuzzAQuotedRecipientNeverChangesTheCause(f *testing.F) {
	for _, local := range []string{"quota", `"relay denied"`, `"a> sender rejected <b"`, `"identities failed the check morrow@example.com "`} {
		f.Add(local)
	}
	f.Fuzz(func(t *testing.T, local string) {
		to, err := parseAddress(local + "@x.test")
		if err != nil {
			return
		}
		for _, spelling := range []string{envelope(to), to.Address} {
			r := refusal{atRecipient, to.Address, &textproto.Error{Code: 554, Msg: "5.7.1 " + spelling + ": Recipient address rejected"}}
			if r.cause("morrow@example.com") != ofMessage {
				t.Errorf("%s is not taken for the recipient's", r)
			}
		}
	})
}
