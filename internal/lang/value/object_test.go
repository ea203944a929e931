package value_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

var noon = time.Date(2027, time.January, 4, 12, 0, 0, 0, time.UTC)

func newDeal() *value.Object {
	o := value.NewObject("deal")
	o.Add(&value.Field{Name: "name", Type: typeOf(value.Text), Required: true})
	o.Add(&value.Field{Name: "yearly", Type: typeOf(value.Decimal), Formula: true})
	o.Add(&value.Field{Name: "status", Type: typeOf(value.Text), Default: value.NewText("open"), OneOf: fromJSON(`["open", "won"]`).List()})
	o.Add(&value.Field{Name: "amount", Type: typeOf(value.Decimal)})
	o.AddStamps()
	return o
}

func TestLookup(t *testing.T) {
	deal := newDeal()
	if got := strings.Join(deal.FieldNames(), " "); got != "id name status amount created_at updated_at yearly" {
		t.Errorf("the fields are %s", got)
	}
	if f := must(deal.Lookup("amount")); deal.Fields[f.Index] != f {
		t.Error("a formula field took a place in the row")
	}
	_, err := deal.Lookup("amont")
	expect(t, "amont", value.Value{}, err, `!deal has no field "amont"; did you mean "amount"?`)
}

func TestAccept(t *testing.T) {
	deal := newDeal()
	for _, c := range [][3]string{
		{"id", `12`, `"12"`},
		{"id", `""`, "!id: must be 1 to 255 bytes"},
		{"id", `"` + strings.Repeat("a", 256) + `"`, "!id: must be 1 to 255 bytes"},
		{"name", `null`, "!name: is required"},
		{"name", `1`, "!name: 1 is not text"},
		{"status", `null`, "null"},
		{"status", `"won"`, `"won"`},
		{"status", `"lost"`, `!status: "lost" is not one of open, won`},
		{"amount", `"1.50"`, "1.50"},
		{"yearly", `1`, "!cannot be written"},
		{"created_at", `"2027-01-01"`, "!cannot be written"},
	} {
		v, err := deal.Field(c[0]).Accept(fromJSON(c[1]), time.UTC)
		expect(t, c[0]+" "+c[1], v, err, c[2])
		if e, ok := errors.AsType[*value.FieldError](err); err != nil && (!ok || e.Field != c[0]) {
			t.Errorf("%v does not name its field", err)
		}
	}
}

func TestCreate(t *testing.T) {
	deal := newDeal()
	_, err := deal.Create(nil, nil, noon)
	expect(t, "no name", value.Value{}, err, "!name: is required")

	name := []*value.Field{deal.Field("name")}
	first, second := must(deal.Create(name, fromJSON(`["a"]`).List(), noon)), must(deal.Create(name, fromJSON(`["b"]`).List(), noon))
	want := `{"id":"` + first.ID() + `","name":"a","status":"open","amount":null,` +
		`"created_at":"2027-01-04T12:00:00Z","updated_at":"2027-01-04T12:00:00Z"}`
	if got := string(first.AppendJSON(nil)); got != want {
		t.Errorf("got %s", got)
	}
	if first.ID() == "" || first.ID() >= second.ID() {
		t.Errorf("the ids %q and %q are out of order", first.ID(), second.ID())
	}
}

func TestWith(t *testing.T) {
	deal := newDeal()
	row, amount := deal.ReadImage(`{"id": "d1", "amount": 1.5}`), deal.Field("amount")
	if row.With([]*value.Field{amount}, fromJSON("[1.50]").List(), noon) != nil {
		t.Error("writing the same number is a change")
	}
	next := row.With([]*value.Field{amount}, fromJSON("[2.5]").List(), noon)
	if row.Get(amount).String() != "1.5" || next.Get(amount).String() != "2.5" || !next.Get(deal.Field("updated_at")).Datetime().Equal(noon) {
		t.Errorf("%s became %s", row.AppendJSON(nil), next.AppendJSON(nil))
	}
}

func TestAnImageOutlivesChangesToItsObject(t *testing.T) {
	deal := newDeal()
	row := deal.ReadImage(`{"id": "d1", "gone": 1, "yearly": 2, "amount": "much", "name": 3}`)
	if got := value.NewList(row.Values).AppendJSON(nil); string(got) != `["d1","3",null,null,null,null]` {
		t.Errorf("got %s", got)
	}
	if deal.ReadImage("") != nil {
		t.Error("no image gave a row")
	}
}

func TestAnImageReadsBack(t *testing.T) {
	o := value.NewObject("all")
	for _, k := range fieldKinds {
		o.Add(&value.Field{Name: k.String(), Type: typeOf(k)})
	}
	rapid.Check(t, func(t *rapid.T) {
		row := o.NewRow()
		for i, f := range o.Fields {
			if rapid.Bool().Draw(t, "set") {
				row.Values[i] = draw(t, f.Type.Kind)
			}
		}
		image := string(row.AppendJSON(nil))
		if back := o.ReadImage(image); !slices.EqualFunc(row.Values, back.Values, value.Equal) {
			t.Fatalf("%s reads back as %s", image, back.AppendJSON(nil))
		}
	})
}
