package generate

import (
	"slices"
	"strconv"
)

// takenCode is the code of a task that is there from the start, so that no other can have it.
const takenCode = "taken"

// A world is what the history knows to be there, so that few of its actions are refused.
type world struct {
	// records has the ids of each object. It has the first ones before they are made, for answers to name.
	records map[string][]string
	// favourites are the invoices that most actions are about, so that actions meet.
	favourites []string
	// unusual has the records' fields that an update has taken from their usual value.
	unusual map[recordField]bool
	// ownDates are the dates that flows move on, which a new record needs a value for.
	ownDates []field
	// off has the action, such as pause, by which a flow or a schedule is switched off.
	off map[string]string
	// users are those who can still act.
	users []string
}

type recordField struct{ id, field string }

// planRecords chooses the ids of the first records.
func (g *generator) planRecords() {
	count := g.between(1, 3)
	switch {
	case g.has(Contention) || g.has(Quotas):
		// The orders to search grow with the factorial of this.
		count = g.between(2, 4)
	case g.sometimes(Crowds, 2) || g.sometimes(BatchLimits, 60):
		count = g.between(13, 20)
	case g.has(Crowds):
		count = pick(g, []int{3, 3, 4, 4, 5, 6, 8, 9, 12})
	}
	g.world = world{
		records: map[string][]string{invoice: numbered("a", count), account: numbered("p", 3)},
		unusual: map[recordField]bool{},
		off:     map[string]string{},
		users:   slices.Clone(users),
	}
	g.world.favourites = g.world.records[invoice][:min(count, 2)]
}

func numbered(prefix string, count int) []string {
	var ids []string
	for n := 1; n <= count; n++ {
		ids = append(ids, prefix+strconv.Itoa(n))
	}
	return ids
}

// someRecord returns the id of a record. The last of an object is never deleted, so there is one.
func (g *generator) someRecord(object string) string {
	ids := g.world.records[object]
	favourite := pick(g, g.world.favourites)
	switch {
	case object == invoice && slices.Contains(ids, favourite) && g.chance(70):
		return favourite
	case object == account && g.chance(50):
		return ids[0]
	default:
		return pick(g, ids)
	}
}

// firstRecords makes what is there before the invoices. The third account is the parent of the others.
func (g *generator) firstRecords() list {
	var actions list
	if g.has(Refs) {
		parent := pairs("id", "p3", "tier", "gold", "renews", g.date(2, 7))
		children := pairs("id", "p${n}", "tier", "gold", "renews", g.date(2, 6), "parent", "p3")
		actions = append(actions, pairs("create", account).put("fields", parent))
		actions = append(actions, pairs("create", account, "count", "2").put("fields", g.setOwnDates(account, children)))
	}
	if g.has(Constraints) {
		actions = append(actions, pairs("create", task).put("fields", pairs("id", "first", "title", "first", "code", takenCode)))
	}
	return actions
}

// createInvoices makes invoices in one transaction, whose amounts count from 1.
func (g *generator) createInvoices(prefix string, count int) *mapping {
	fields := pairs("id", prefix+"${n}", "amount", "${n}", "notice", g.number(1, 2))
	if g.chance(92) {
		fields.set("status", choose(g, []choice[string]{{5, true, "open"}, {1, true, `${n % 3 == 0 ? "draft" : "open"}`}}))
	}
	switch {
	case g.chance(20):
		fields.set("due", "${"+g.present()+" + "+g.tempo.unit+"(2 + n % 2)}")
	case g.chance(10):
		fields.set("due", g.date(-3, 0))
	case g.chance(93):
		fields.set("due", g.date(1, 6))
	}
	g.setOwnDates(invoice, fields)
	if g.sometimes(Refs, 95) {
		first := g.world.records[account][0]
		other := g.someRecord(account)
		fields.set("account", g.oneOf(first, `${n % 2 == 1 ? "`+first+`" : "`+other+`"}`))
		fields.set("payer", g.oneOf(first, other))
	}
	if g.sometimes(Zones, 70) {
		fields.set("zone", pick(g, zones))
	}
	if g.choosesCalendars() && g.chance(80) {
		fields.set("desk", g.someCalendar())
	}
	if g.has(Types) {
		fields.set("price", "${n * 1.25}").set("urgent", "${n > 2}").put("tags", scalars("new")).put("extra", pairs("level", "1"))
	}
	return pairs("create", invoice, "count", strconv.Itoa(count)).put("fields", fields)
}

func (g *generator) createMoreInvoices() *mapping {
	prefix := g.name("b") + "-"
	count := 1
	if g.sometimes(Crowds, 40) {
		count = g.between(2, 4)
	}
	g.world.records[invoice] = slices.Concat(g.world.records[invoice], numbered(prefix, count))
	return g.createInvoices(prefix, count)
}

// cueChanges has the history write some fields.
func (g *generator) cueChanges(fields ...field) {
	for _, f := range fields {
		g.cueWrite(1, func() *mapping { return g.updateRecord(f) })
	}
}

func (g *generator) updateRecord(f field) *mapping {
	id := g.someRecord(f.object)
	fields := nest(f.name, g.newValue(id, f))
	if f.object == invoice && g.chance(15) {
		other := pick(g, []field{statusField, amountField, dueField})
		fields.put(other.name, g.newValue(id, other))
	}
	return pairs("update", f.object, "id", id).put("fields", fields)
}

// writeRefusedValue tries to break a rule of the object, which must leave no trace.
func (g *generator) writeRefusedValue() list {
	// The clock is in these only so that the loader cannot tell that they are refused.
	fields := pick(g, []*mapping{pairs("amount", "${day(now()) > 0 ? null : 1}"), pairs("status", "lost ${now()}")})
	if g.sometimes(Refs, 40) {
		fields = pairs("account", "nobody")
	}
	return list{pairs("update", invoice, "id", g.someRecord(invoice)).put("fields", fields.set("due", g.date(1, 3)))}
}

// newValue takes a field from its usual value and back again by turns, so that conditions turn both ways.
func (g *generator) newValue(id string, f field) node {
	key := recordField{id, f.name}
	back := g.world.unusual[key] && g.chance(80)
	g.world.unusual[key] = !back
	either := func(usual, unusual node) node {
		if back {
			return usual
		}
		return unusual
	}
	switch f {
	case statusField:
		return either(scalar("open"), scalar(g.oneOf("paid", "paid", "paid", "void", "draft", "open")))
	case amountField:
		return either(scalar(g.number(1, 3)), scalar(g.oneOf("3", "5", "50", "60")))
	case tierField:
		return either(scalar("gold"), scalar(g.oneOf("silver", "silver", "null")))
	case tagsField:
		return either(scalars("new", "again"), scalars("old"))
	case priceField:
		return either(scalar("1.10"), scalar("99.90"))
	case noticeField:
		return scalar(g.oneOf("0", "1", "2", "3", "4", "null"))
	case zoneField:
		if !back && g.sometimes(Failures, 40) {
			return scalar("Mars/Olympus")
		}
		return scalar(g.oneOf(pick(g, zones), pick(g, zones), "null"))
	case deskField:
		if !back && g.sometimes(Failures, 30) {
			return scalar("nowhere")
		}
		return scalar(g.oneOf(office, shop, shop, "null"))
	case accountField, payerField, parentField:
		return scalar(g.oneOf(pick(g, g.world.records[account]), pick(g, g.world.records[account]), "null"))
	default:
		return scalar(g.newDate(back))
	}
}

func (g *generator) newDate(ahead bool) string {
	switch {
	case ahead || g.chance(60):
		return g.date(1, 5)
	case g.chance(60):
		return g.date(-3, 0)
	default:
		return "null"
	}
}

// deleteRecord returns nil rather than delete the last record of an object.
func (g *generator) deleteRecord(object string) *mapping {
	ids := g.world.records[object]
	if len(ids) == 1 {
		return nil
	}
	id := g.someRecord(object)
	g.world.records[object] = slices.DeleteFunc(slices.Clone(ids), func(other string) bool { return other == id })
	return pairs("delete", object, "id", id)
}

// restoreFavourite makes a deleted invoice again under its old id, or returns nil if there is none.
func (g *generator) restoreFavourite() *mapping {
	for _, id := range g.world.favourites {
		if !slices.Contains(g.world.records[invoice], id) {
			g.world.records[invoice] = slices.Concat(g.world.records[invoice], []string{id})
			fields := pairs("id", id, "status", "open", "amount", "4", "notice", "1", "due", g.date(1, 4))
			return pairs("create", invoice).put("fields", fields)
		}
	}
	return nil
}
