package generate

import "strings"

// A condition is an expression on @, which stands for the record, and the stored fields that decide it.
type condition struct {
	text  string
	reads []field
}

// A field is a stored field that the history writes.
type field struct{ object, name string }

var (
	statusField  = field{invoice, "status"}
	amountField  = field{invoice, "amount"}
	dueField     = field{invoice, "due"}
	noticeField  = field{invoice, "notice"}
	zoneField    = field{invoice, "zone"}
	deskField    = field{invoice, "desk"}
	accountField = field{invoice, "account"}
	payerField   = field{invoice, "payer"}
	tagsField    = field{invoice, "tags"}
	priceField   = field{invoice, "price"}
	tierField    = field{account, "tier"}
	renewsField  = field{account, "renews"}
	parentField  = field{account, "parent"}
)

func reading(text string, fields ...field) condition { return condition{text, fields} }

// about writes a condition on subject, and has the history change what it reads.
func (g *generator) about(subject string, c condition) string {
	g.cueChanges(c.reads...)
	return strings.ReplaceAll(c.text, "@", subject)
}

// usual returns a condition that most new records meet.
func (g *generator) usual(object, subject string) string {
	if g.sometimes(Rollups, 35) {
		return g.about(subject, g.rollupCondition(object))
	}
	if object == account {
		return g.about(subject, reading(`@.tier == "gold"`, tierField))
	}
	return g.about(subject, choose(g, []choice[condition]{
		{8, true, reading(`@.status == "open"`, statusField)},
		{1, true, reading(`@.status not in ["paid", "void"]`, statusField)},
		{1, true, reading(`@.status == "open" and @.due != null`, statusField, dueField)},
		{2, true, reading(`@.amount < 50`, amountField)},
		{2, g.has(Vars), reading(`@.amount >= vars.least and @.status != "void"`, amountField, statusField)},
		{4, g.has(Refs), reading(`@.account.tier == "gold"`, tierField, accountField)},
		{2, g.has(Refs), reading(`@.status == "open" and @.account.tier != "silver"`, statusField, tierField)},
		{2, g.has(Refs), reading(`@.account.parent.tier != "silver"`, tierField, parentField)},
		{1, g.has(Refs), reading(`@.account.tier == @.payer.tier`, tierField, payerField)},
		{1, true, reading(`@.amount * 2 < 100`, amountField)},
		{4, g.has(Formulas), reading(`@.live`, statusField, amountField)},
		{4, g.has(Formulas) && g.has(Refs), reading(`@.gold`, tierField, accountField)},
		{2, g.has(Types), reading(`"new" in @.tags`, tagsField)},
		{2, g.has(Types), reading(`@.price * 2 < 15.5`, priceField)},
		{8, g.has(ClockConditions), reading(`@.due >= `+g.present(), dueField)},
		{4, g.has(ClockConditions) && g.has(Formulas), reading(`not @.overdue`, dueField)},
		{2, g.has(Calendars), reading(`(business_days_between(date("2027-01-01"), @.due, "office") ?? 1) % 5 != 0`, dueField)},
		{3, g.has(Failures), reading(`100 / (@.amount - 2) != 0`, amountField)},
	}))
}

// awaited returns a condition that few new records meet, and that a later change makes true.
func (g *generator) awaited(object string) string {
	if g.sometimes(Rollups, 35) {
		return g.about("record", g.rollupCondition(object))
	}
	if object == account {
		return g.about("record", reading(`@.tier != "gold"`, tierField))
	}
	return g.about("record", choose(g, []choice[condition]{
		{4, true, reading(`@.status == "paid"`, statusField)},
		{3, true, reading(`@.status != "open"`, statusField)},
		{2, true, reading(`@.amount >= 50`, amountField)},
		{4, g.has(Refs), reading(`@.account.tier != "gold"`, tierField, accountField)},
		{1, g.has(Refs), reading(`@.account.parent.tier == "silver"`, tierField, parentField)},
		{1, g.has(Failures), reading(`100 / (@.amount - 5) == 0`, amountField)},
		{3, g.has(Formulas), reading(`not @.live`, statusField, amountField)},
		{3, g.has(Formulas) && g.has(Refs), reading(`not @.gold`, tierField)},
		{4, g.has(ClockConditions), reading(`@.due < `+g.present(), dueField, amountField)},
	}))
}

// changeCondition returns a condition on what an update of an invoice changed.
func (g *generator) changeCondition() string {
	return g.about("record", choose(g, []choice[condition]{
		{3, true, reading(`changed(@.status)`, statusField)},
		{1, true, reading(`changed(@.due)`, dueField)},
		{2, true, reading(`@.amount > (prior.amount ?? 0)`, amountField)},
		{2, g.has(Refs), reading(`@.account.tier != prior.account.tier`, tierField, accountField)},
	}))
}

// branchCondition returns a condition on which the runs of a batch are likely to differ.
func (b *body) branchCondition() string {
	write := choose(b.generator, []choice[func() string]{
		{5, b.on(invoice, account), func() string { return b.usual(b.flow.object, "record") }},
		{3, b.on(invoice, account), func() string { return b.awaited(b.flow.object) }},
		{1, true, func() string { return "run.attempt == 1" }},
		{5, true, func() string { return b.amount() + b.oneOf(" % 2 == 0", " % 3 != 0", " > 2") }},
	})
	return write()
}

// amount returns an integer expression that differs between the runs of a batch, if anything does.
func (b *body) amount() string {
	switch {
	case b.on(invoice):
		return "record.amount"
	case b.on(account, task):
		return "len(record.id)"
	default:
		return "day(now())"
	}
}

// unlucky returns the condition under which a step fails.
// Mostly it picks one run of a batch, until the history changes the record or deploys a fix.
func (b *body) unlucky() string {
	if !b.on(invoice) {
		return b.oneOf("run.attempt == 1", b.amount()+" % 2 == 0")
	}
	return b.about("record", choose(b.generator, []choice[condition]{
		{6, true, reading(`@.amount == 2`, amountField)},
		{2, true, reading(`@.amount % 3 == 1`, amountField)},
		{2, true, reading(`@.amount <= 2 and run.attempt == 1`)},
		{1, true, reading(`@.status == "open"`, statusField)},
	}))
}

// recordID returns a template for the id of the run's record, or some text if it has none.
func (b *body) recordID() string {
	if b.flow.object == "" {
		return "none"
	}
	return "${record.id}"
}

// recordFacts are the expressions that show the run's record, in some of the fields that the history writes.
func (b *body) recordFacts() []string {
	switch b.flow.object {
	case account:
		if b.sometimes(Rollups, 60) {
			return []string{"record.tier", "record.open", "record.owed", "record.first_due", "record.last_due", "record.branches"}
		}
		return []string{"record.tier", "record.renews"}
	case task:
		return []string{"record.title", "record.kind", "record.invoice.status"}
	case invoice:
		facts := []string{"record.status", "record.amount", "record.due"}
		if b.sometimes(Refs, 50) {
			facts = append(facts, b.oneOf("record.account.tier", "record.account.renews", "record.account.id", "record.account.parent.tier"))
		}
		if b.sometimes(Rollups, 40) {
			facts = append(facts, b.oneOf("record.account.open", "record.account.owed", "record.account.first_due"))
		}
		if b.sometimes(Formulas, 40) {
			facts = append(facts, b.oneOf("record.live", "record.grace"))
		}
		if b.sometimes(Types, 60) {
			facts = append(facts, "record.price", "record.urgent", "record.tags", "record.extra.level", "record.preset")
		}
		if b.sometimes(Timestamps, 40) {
			facts = append(facts, "record.created_at")
		}
		return facts
	default:
		return nil
	}
}

// evidence returns a template that shows what the run sees at this point.
func (b *body) evidence() string {
	facts := append(b.recordFacts(), b.facts...)
	if b.own != "" {
		facts = append(facts, "record."+b.own)
	}
	facts = append(facts, "now()")
	if b.chance(50) {
		facts = append(facts, "run.due", "run.attempt")
	}
	if b.has(Users) {
		facts = append(facts, "run.user")
	}
	return "${" + strings.Join(facts, "}|${") + "}"
}
