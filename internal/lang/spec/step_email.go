package spec

import (
	"net/mail"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var emailForm = form{what: "an email", optional: []string{"to", "cc", "bcc", "from", "reply_to", "subject", "body", "html"}}

func (b *bodyChecker) email(step mapping) Action {
	m := b.mapping(step["email"], emailForm)
	if m["to"] == nil && m["cc"] == nil && m["bcc"] == nil {
		b.problem(step["email"].pos, "an email needs a recipient in to, cc or bcc")
	}
	return &Email{
		To:      b.recipients(m["to"]),
		Cc:      b.recipients(m["cc"]),
		Bcc:     b.recipients(m["bcc"]),
		From:    b.addresses(m["from"]),
		ReplyTo: b.addresses(m["reply_to"]),
		Subject: b.prose(m["subject"], formula.CompileTemplate),
		Body:    b.prose(m["body"], formula.CompileTemplate),
		HTML:    b.prose(m["html"], formula.CompileHTML),
	}
}

// recipients reads text, or a list of text.
func (b *bodyChecker) recipients(n *node) *formula.Expr {
	if n.is(listNode) {
		return b.convert(n, b.collection(n, b.addresses), value.TypeOf(value.List))
	}
	if n.isTemplate() {
		x := b.untyped(n)
		if x == nil {
			return nil
		}
		if x.Type().Kind == value.List {
			return b.notRecords(n, x, value.TypeOf(value.List))
		}
	}
	return b.addresses(n)
}

// addresses reads text that holds an address, or several with commas between.
func (b *bodyChecker) addresses(n *node) *formula.Expr {
	text := value.TypeOf(value.Text)
	if n.isTemplate() {
		return b.notRecords(n, b.untyped(n), text)
	}
	x := b.typed(n, text)
	if x != nil && n.is(scalarNode) {
		if _, err := mail.ParseAddressList(n.text); err != nil {
			b.problem(n.pos, "%q is not an email address, such as ops@example.com", n.text)
		}
	}
	return x
}

// notRecords converts x to t, except that it will not take a record's id for an address.
func (b *bodyChecker) notRecords(n *node, x *formula.Expr, t value.Type) *formula.Expr {
	if x == nil {
		return nil
	}
	if from := x.Type(); from.Kind == value.Ref || from.Kind == value.List && from.Elem.Kind == value.Ref {
		b.blame(n, "expected an email address, found %s; name the field that holds the address", from)
		return nil
	}
	return b.convert(n, x, t)
}
