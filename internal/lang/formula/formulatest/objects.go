package formulatest

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// The objects. Both have two fields of every type that compares, so that fields
// can be compared with each other. An item has two refs to owners, and an owner
// has one to another owner.
var (
	Owner = declare("owner")
	Item  = declare("item")
)

var formulas = formula.Fields{}

func init() {
	Owner.Add(&value.Field{Name: "boss", Type: value.RefType(Owner)})
	Item.Add(&value.Field{Name: "owner", Type: value.RefType(Owner)})
	Item.Add(&value.Field{Name: "backup", Type: value.RefType(Owner)})
	for _, o := range [...]*value.Object{Owner, Item} {
		o.AddStamps()
		define(o, "label", `record.name ?? record.code ?? "none"`)
		define(o, "big", `record.count > 1 or record.label == "a"`)
		define(o, "half", `record.count / 2`)
	}
	define(Item, "chief", `record.owner.boss ?? record.owner`)
}

func declare(name string) *value.Object {
	o := value.NewObject(name)
	for _, kind := range [...]value.Kind{
		value.Text, value.Integer, value.Decimal, value.Boolean, value.Date, value.Datetime, value.List, value.JSON,
	} {
		for _, field := range storedFields[kind] {
			o.Add(&value.Field{Name: field, Type: value.TypeOf(kind)})
		}
	}
	return o
}

var storedFields = map[value.Kind][]string{
	value.Text:     {"name", "code"},
	value.Integer:  {"count", "rank"},
	value.Decimal:  {"amount", "price"},
	value.Boolean:  {"active", "paid"},
	value.Date:     {"day", "due"},
	value.Datetime: {"at", "seen"},
	value.List:     {"tags"},
	value.JSON:     {"data"},
}

func define(o *value.Object, name, src string) {
	e, err := formula.Compile(src, scopeOf(map[string]formula.Binding{"record": {Slot: formula.Record, Type: value.RefType(o)}}))
	if err != nil {
		panic(err)
	}
	f := &value.Field{Name: name, Type: e.Type(), Formula: true}
	o.Add(f)
	formulas[f] = e
}

// Scope has row and record, which are both items.
func Scope() formula.Scope {
	return scopeOf(map[string]formula.Binding{
		"row":    {Slot: formula.Row, Type: value.RefType(Item)},
		"record": {Slot: formula.Record, Type: value.RefType(Item)},
	})
}

func scopeOf(names map[string]formula.Binding) formula.Scope {
	return formula.Scope{Names: names, Formula: func(f *value.Field) *formula.Expr { return formulas[f] }}
}
