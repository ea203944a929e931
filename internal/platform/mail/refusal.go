package mail

import (
	"errors"
	"fmt"
	"net/mail"
	"net/textproto"
	"regexp"
	"slices"
	"strings"
)

// A stage is the part of a message that a server has answered.
type stage int

const (
	atSender stage = iota
	atRecipient
	atContent
)

// A cause is what a refusal is about. The stage does not tell: Postfix and Exim refuse a
// sender at the first recipient, and Gmail, Microsoft 365 and SES may wait for the content.
type cause int

const (
	// ofMessage is a recipient, or the message itself.
	ofMessage cause = iota
	ofSender
	ofRelaying
	// ofAccount is the server, the login or the quota.
	ofAccount
)

// A refusal is the server's error reply to one part of a message.
type refusal struct {
	stage stage
	// what names the part, such as a recipient's address.
	what  string
	reply *textproto.Error
}

// enhancedCode finds the subject and detail of an RFC 3463 code, such as 4.5 in 5.4.5.
var enhancedCode = regexp.MustCompile(`^#?[45]\.(\d{1,3}\.\d{1,3})\b`)

// The enhanced codes that tell the cause. Those above 7.30 and 2.3 are Microsoft's.
var (
	messageCodes = regexp.MustCompile(`^(1\.([1236]|10)|2\.[123]|3\.4|5\.3|6\.\d+)$`)
	senderCodes  = regexp.MustCompile(`^(1\.[78]|2\.252|7\.(2[3-7]|60))$`)
	accountCodes = regexp.MustCompile(`^(1\.90|2\.25[1345]|3\.[125]|4\.5|7\.([89]|14|28|57|64|139|23[236]|50[1238]|511|[67]\d\d))$`)

	accountReplies = []int{421, 432, 454, 502, 503, 530, 534, 535, 538}
)

// The words that tell the cause, where a server gives no enhanced code or a vague one.
var (
	senderWords = anyOf(
		`sender (address |domain )?(is )?(rejected|refused|denied|blocked|not allowed|verif)`, `(invalid|unverified|unknown) sender`,
		`send ?as ?denied`, `from address`, `sender (identity|signature)`, `domain .*not (verified|allowed to send)`)
	relayingWords = anyOf(`relay(ing)? (access )?(is )?(denied|not permitted|not allowed)`, `unable to relay`)
	accountWords  = anyOf(
		`(client host|helo command|sasl login name) .*(rejected|blocked)`,
		`authentication (is )?(required|failed)`, `not authenticated`, `not authorized to perform`,
		`\b(daily|hourly|monthly|sending|sender|outgoing|outbound|relay|rate)[ -]?(\w+ ){0,2}(quota|limit)`, `sending rate`,
		`(emails|messages|mails) per (minute|hour|day)`, `too (much mail|many (messages|emails|mails|connections))`, `credits exceeded`,
		`sending (is |has been )?(paused|suspended|disabled)`, `outboundspam`)
	// Microsoft 365 reports the sender's own full mailbox with the code for a recipient's.
	submissionQuota = anyOf(`submission.*quota`)
	mailboxWords    = anyOf(`mailbox|inbox|storage|disk`)

	// quotedAddress matches what a reply repeats of the message. An address can spell any of the words above.
	quotedAddress = regexp.MustCompile(`<[^>]*>|(".*"|\S+)@\S+`)
)

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

// cause says what the refusal of a message from a bare address is about.
func (r refusal) cause(sender string) cause {
	reply := strings.ToLower(strings.ReplaceAll(r.reply.Msg, "\n", " "))
	if r.stage == atRecipient {
		recipient := strings.ToLower(r.what)
		reply = strings.NewReplacer(envelope(&mail.Address{Address: recipient}), "", recipient, "").Replace(reply)
	}
	words := quotedAddress.ReplaceAllString(reply, "")
	var code string
	if found := enhancedCode.FindStringSubmatch(reply); found != nil {
		code = found[1]
	}
	// SES lists the addresses that it has not verified, which in its sandbox may be recipients.
	_, unverified, _ := strings.Cut(reply, "identities failed the check")
	isSendersQuota := strings.Contains(words, "quota") && !mailboxWords.MatchString(words) && (r.stage != atRecipient || strings.HasPrefix(code, "7."))

	switch {
	case senderCodes.MatchString(code), senderWords.MatchString(words), listsAddress(unverified, sender):
		return ofSender
	case r.stage == atRecipient && relayingWords.MatchString(words):
		return ofRelaying
	case accountCodes.MatchString(code), slices.Contains(accountReplies, r.reply.Code), submissionQuota.MatchString(words):
		return ofAccount
	case r.stage != atSender && messageCodes.MatchString(code):
		return ofMessage
	case accountWords.MatchString(words), relayingWords.MatchString(words), isSendersQuota:
		return ofAccount
	case r.stage != atSender:
		return ofMessage
	case r.final():
		return ofSender
	default:
		return ofAccount
	}
}

func listsAddress(text, address string) bool {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" ,<>", r) }
	return slices.Contains(strings.FieldsFunc(text, isSeparator), strings.ToLower(address))
}

// final reports whether the server says that trying again will not help.
func (r refusal) final() bool { return r.reply.Code >= 500 }

// longestReply is how much of a reply an error quotes, in characters.
const longestReply = 500

func (r refusal) String() string {
	return fmt.Sprintf("%s (%d %.*s)", r.what, r.reply.Code, longestReply, strings.ReplaceAll(r.reply.Msg, "\n", " "))
}

// serverError returns a *ServerError if the refusal is not about the message, and else nil.
func (r refusal) serverError(sender string) error {
	var scope Scope
	switch r.cause(sender) {
	case ofMessage:
		return nil
	case ofSender:
		scope = SameSender
		r.what = "the sender " + sender
	case ofRelaying:
		scope = Relayed
		r.what = "to relay"
	case ofAccount:
		scope = AllMessages
		r.what = "to take email"
	}
	return &ServerError{Scope: scope, Lasting: r.final(), err: errors.New("the mail server refused " + r.String())}
}

// refusedError sums up refusals that are about the message. It is permanent if they all are.
func refusedError(refusals ...refusal) error {
	reasons := make([]string, len(refusals))
	final := true
	for i, r := range refusals {
		reasons[i] = r.String()
		final = final && r.final()
	}
	err := errors.New("the mail server refused " + strings.Join(reasons, " and "))
	if final {
		return permanentError{err}
	}
	return err
}
