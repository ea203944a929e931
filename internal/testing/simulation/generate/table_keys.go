package generate

// touched is the field that an object with TableKeys has Morrow's writes set.
const touched = "touched"

// hasTableKeys reports whether an object names a table, and so may say how its columns hold their values.
func (g *generator) hasTableKeys(object string) bool {
	return g.has(TableKeys) && (object == invoice || object == account)
}

// addTableKeys gives an object a table, a touch, and some encodings. Unless the harness
// attaches it, the object is away from that table.
func (g *generator) addTableKeys(name string, object, fields *mapping) {
	object.set("table", "app_"+name).set("touch", touched)
	fields.set(touched, "datetime")
	date := "renews"
	if name == invoice {
		date = "due"
		status := pairs("draft", "0", "open", "3", "paid", "-1", "void", "2")
		fields.put("status", pairs("default", "draft").put("values", status))
	}
	switch {
	case g.dateType != "datetime":
	case g.chance(50):
		fields.put(date, pairs("unit", g.oneOf("seconds", "milliseconds")))
	default:
		fields.put(date, pairs("type", "datetime", "zone", g.oneOf("America/New_York", "Europe/Berlin", "Australia/Lord_Howe")))
	}
}

// timestamp returns the name of a field of an object that its writes set, for a moment to follow.
func (g *generator) timestamp(object string) string {
	if g.hasTableKeys(object) {
		return touched
	}
	return g.oneOf("updated_at", "updated_at", "created_at")
}
