package generate

// The objects of a project.
const (
	// An invoice is what most flows run on. It may belong to an account.
	invoice = "invoice"
	account = "account"
	// A task is made by a step, which gives it an id, and has the rules that a write can break.
	task = "task"
	// A log row is evidence. No flow runs on it, and nothing reads its id.
	log = "log"
	// A link is a record in a chain that flows make without end.
	link = "link"
)

// A sample is a type, and a value of it.
type sample struct {
	fieldType string
	value     node
}

var samples = []sample{
	{"text", scalar("007")},
	{"integer", scalar("9007199254740993")},
	{"decimal", scalar("1.50")},
	{"boolean", scalar("true")},
	{"date", scalar("2027-03-31")},
	{"datetime", scalar("2027-03-31T09:00:00.000001Z")},
	{"list", scalars("a", "b")},
	{"json", nest("a", scalars("1", "2"))},
}

// objects returns the project's objects, and fills in the version that the history deploys.
func (g *generator) objects() []*mapping {
	objects := []*mapping{g.object(invoice, g.invoiceFields())}
	if g.newInvoice != nil {
		fields := g.invoiceFields().set("added", g.extra.fieldType)
		if g.sometimes(Formulas, 60) {
			fields.put("grace", pairs("formula", "record.due + "+g.spanExpression(3, 3)))
		}
		g.newInvoice.merge(g.object(invoice, fields))
	}
	if g.has(Refs) {
		objects = append(objects, g.object(account, g.accountFields()))
	}
	if g.hasTasks() {
		objects = append(objects, g.object(task, taskFields()))
	}
	if g.counters["bill"] > 0 {
		objects = append(objects, g.object(period, pairs("invoice", "ref(invoice)", "ends", g.dateType)))
	}
	if g.has(Cycles) {
		objects = append(objects, g.object(link, pairs("side", "integer", "depth", "integer")))
	}
	return append(objects, g.object(log, pairs("source", "text", "about", "text", "seen", "text")))
}

func (g *generator) hasTasks() bool { return g.has(Tasks) || g.has(Constraints) }

func (g *generator) object(name string, fields *mapping) *mapping {
	object := pairs("kind", "object", "name", name)
	if own := g.ownFields[name]; own != nil {
		fields.merge(own)
		if g.sometimes(Protect, 75) {
			object.set("protect", "true")
		}
	}
	if g.hasTableKeys(name) {
		g.addTableKeys(name, object, fields)
	}
	return object.put("fields", fields)
}

func (g *generator) invoiceFields() *mapping {
	status := pairs("type", "text", "default", "draft").put("one_of", scalars("draft", "open", "paid", "void"))
	if g.chance(20) {
		status.set("index", "true")
	}
	fields := nest("status", status)
	fields.put("amount", pairs("type", "integer", "required", "true"))
	fields.set("due", g.dateType).set("notice", "integer").set("hits", "integer")
	if g.has(Zones) {
		fields.set("zone", "text")
	}
	if g.choosesCalendars() {
		fields.set("desk", "text")
	}
	if g.has(Refs) {
		fields.set("account", "ref(account)").set("payer", "ref(account)")
	}
	if g.has(Types) {
		fields.set("price", "decimal").set("urgent", "boolean").set("tags", "list").set("extra", "json")
		fields.put("preset", pairs("type", g.extra.fieldType).put("default", g.extra.value))
	}
	if g.has(Formulas) {
		fields.put("live", pairs("formula", `record.status == "open" and record.amount < 50`))
		fields.put("grace", pairs("type", g.dateType, "formula", "record.due + "+g.tempo.unit+"(record.notice)"))
	}
	if g.has(Formulas) && g.has(Refs) {
		fields.put("gold", pairs("formula", `record.account.tier == "gold"`))
		fields.put("ends", pairs("formula", "record.account.renews ?? record.due"))
	}
	if g.has(Formulas) && g.has(ClockConditions) {
		fields.put("overdue", pairs("formula", "record.due < "+g.present()))
	}
	return fields
}

func (g *generator) accountFields() *mapping {
	fields := pairs("tier", "text", "renews", g.dateType, "parent", "ref(account)")
	g.addRollupFields(fields)
	return fields.put("total", pairs("type", "integer", "default", "0"))
}

func taskFields() *mapping {
	fields := pairs("invoice", "ref(invoice)")
	fields.put("title", pairs("type", "text", "required", "true"))
	fields.put("code", pairs("type", "text", "unique", "true"))
	return fields.put("kind", pairs("type", "text", "default", "call").put("one_of", scalars("call", "visit")))
}

// ownField adds a field to an object, for the use of one flow.
func (g *generator) ownField(object, prefix, fieldType string) string {
	name := g.name(prefix)
	g.ownFields[object].set(name, fieldType)
	return name
}
