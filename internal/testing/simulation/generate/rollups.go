package generate

import (
	"slices"
	"strings"
)

// A period is a child of an invoice that only a recurrence makes.
const period = "period"

// addRollupFields gives an account its rollups. Their children are the invoices, which the history writes.
func (g *generator) addRollupFields(fields *mapping) {
	if !g.has(Rollups) {
		return
	}
	fields.put("open", pairs("count", invoice, "by", "account", "where", `row.status == "open"`))
	fields.put("owed", pairs("sum", "invoice.amount", "by", "account"))
	fields.put("first_due", pairs("min", "invoice.due", "by", "account", "where", `row.status not in ["paid", "void"]`))
	fields.put("last_due", pairs("max", "invoice.due", "by", g.oneOf("account", "payer")))
	fields.put("branches", pairs("count", account))
}

// rollupCondition returns a condition on the rollups of an account, or of an invoice's account.
func (g *generator) rollupCondition(object string) condition {
	c := choose(g, []choice[condition]{
		{4, true, reading(`@.open >= `+g.number(1, 3), statusField, accountField)},
		{3, true, reading(`@.open == 0`, statusField, accountField)},
		{3, true, reading(`@.owed > `+g.number(2, 9), amountField, accountField)},
		{1, true, reading(`@.owed % 2 == 0`, amountField, accountField)},
		{2, true, reading(`@.first_due == @.last_due`, dueField, statusField, payerField)},
		{1, true, reading(`@.branches == 0`, parentField)},
		{1, true, reading(`@.parent.open < 2`, statusField, parentField)},
	})
	if object == invoice {
		c.text = strings.ReplaceAll(c.text, "@", "@.account")
	}
	return c
}

// rolledUpDate returns a date among the rollups of an account, or of an invoice's account.
func (g *generator) rolledUpDate(object string) condition {
	c := reading(g.oneOf("first_due", "last_due"), dueField, statusField, accountField, payerField)
	if object == invoice {
		c.text = "account." + c.text
	}
	return c
}

// addRollupFlow adds a flow that starts whenever a total changes, and shows what that was.
func (g *generator) addRollupFlow() {
	f := g.addFlow("totals", account, evidenceOnly)
	f.keys.put("trigger", pairs("change", "updated", "if", g.about("record", pick(g, []condition{
		reading("changed(@.open)", statusField, accountField),
		reading("@.owed > prior.owed", amountField, accountField),
		reading("changed(@.first_due)", dueField, statusField),
	}))))
	b := g.newBody(f)
	b.show("prior.open", "prior.owed", "prior.first_due")
	b.pauses = maxPauses - 1
	f.steps = b.steps(1, 2)
	g.addOptions(f)
	g.cueWrite(1, func() *mapping { return g.deleteRecord(invoice) })
}

// addRecurrenceByChildren adds a flow that moves its own date on by adding a child, as billing does with periods.
func (g *generator) addRecurrenceByChildren() {
	f := g.addFlow("bill", invoice, ownRecord)
	g.ownFields[invoice].put("billed_to", pairs("max", "period.ends"))
	g.ownFields[invoice].put("next_bill", pairs("formula", "record.billed_to ?? record.due"))
	f.keys.put("trigger", createdOrUpdated())
	b := g.newBody(f)
	b.pauses = maxPauses - 1
	b.show("record.next_bill")
	p := g.addEmptyPath(f, pairs("at", "next_bill"))
	ends := choose(g, []choice[string]{{6, true, "record.next_bill + " + g.spanExpression(2, 3)}, {1, true, g.present()}})
	fields := pairs("id", "${record.id} ${record.next_bill}", "invoice", "${record}", "ends", "${"+ends+"}")
	p.steps = slices.Concat(b.steps(0, 1), g.handOver(list{pairs("create", period).put("fields", fields)}))
	g.addOptions(f)
	g.cueChanges(dueField)
	if g.has(Outages) {
		g.cue(3, func() list { return g.outage(3, 7) })
	}
}
