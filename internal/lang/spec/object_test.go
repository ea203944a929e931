package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// objects is what the flows in these tests work on.
const objects = `kind: object
name: account
fields: {name: text, email: text, tags: list, renews: date, parent: ref(account)}
---
kind: object
name: order
fields:
  code: {type: text, required: true}
  status: {type: text, one_of: [open, paid], default: open, required: true}
  amount: decimal
  notice: integer
  due: date
  extra: json
  account: ref(account)
  grace: {formula: record.due + days(3)}
  soon: {formula: today() + days(1)}
---
kind: calendar
name: office
---
`

func TestObjectRefusals(t *testing.T) {
	testRefusals(t, "kind: object\n", map[string]refusal{
		"capital":     {"name: ‸Order", "lower-case"},
		"long":        {"name: ‸" + strings.Repeat("a", 49), "up to 47"},
		"two _":       {"name: ‸a__b", "two _"},
		"reserved":    {"name: ‸morrow_runs", "reserved"},
		"unknown key": {"name: a\n‸feilds: {x: text}\n---\nkind: flow\nname: f\nobject: a\nsteps: [fail: '${record.x}']", `did you mean "fields"`},
	})
	var wide strings.Builder
	for i := range maxFields {
		fmt.Fprintf(&wide, "f%d: text\n  ", i)
	}
	testRefusals(t, "kind: object\nname: case\nfields:\n  ", map[string]refusal{
		"keywords":           {"order: text\n  select: ref(case)", ""},
		"given":              {"‸id: text\n  ‸updated_at: date", "has id already | has updated_at already"},
		"bad name":           {"‸End Date: date", "lower-case"},
		"system column":      {"‸xmin: integer", "reserves"},
		"too many":           {wide.String() + "‸last: text", "at most 250"},
		"unknown type":       {"a: ‸dat\n  b: ‸varchar", `did you mean "date" | the types are`},
		"no type":            {"a: ‸{required: true}\n  b: {‸tpye: text}", `needs a type | did you mean "type"`},
		"dangling ref":       {"a: ref(‸cas)", `did you mean "case"`},
		"ref to a view":      {"a: ref(‸morrow.runs)", "is a view"},
		"unordered":          {"a: {type: json, unique: ‸true}\n  b: {type: list, index: ‸true}", "cannot have unique | cannot have index"},
		"not a boolean":      {"a: {type: text, required: ‸yes}", "true or false"},
		"bad default":        {"a: {type: integer, default: ‸1.5}", "not an integer"},
		"default not listed": {"a: {type: text, one_of: [x], default: ‸y}", "not one of"},
		"computed default":   {"a: {type: date, default: ‸'${today()}'}", "fixed value"},
		"empty one_of":       {"a: {type: text, one_of: ‸[]}", "at least one"},
		"stored formula":     {"a: {formula: 1, unique: ‸true}", "not stored"},
		"formula's type":     {"a: {type: date, formula: ‸1 + 1}", "date"},
		"cycle":              {"a: {formula: ‸record.b + 1}\n  b: {formula: record.a + 1}\n  c: {formula: record.a * 2}", "depends on itself"},
		"no follow-on": {
			"a: ‸dat\n  b: {formula: record.a + days(1)}\n---\nkind: flow\nname: f\nobject: case\ntrigger: {change: created, if: record.a != null}\n" +
				"paths: [{name: p, at: b, steps: [{update: '${record}', fields: {a: 1}}, fail: '${‸nope}']}]",
			"unknown type | nope",
		},
	})
}

func TestSettingsAndCalendarRefusals(t *testing.T) {
	const user = "\n---\nkind: flow\nname: f\nsteps: [fail: '${vars.a}']"
	testRefusals(t, "", map[string]refusal{
		"zone":           {"kind: settings\nzone: ‸Mars/Base", "Mars/Base"},
		"addresses":      {"kind: settings\ndefault_user: ‸ops\nerror_emails: [a@b.c, ‸d]", "not an email | not an email"},
		"named settings": {"kind: settings\n‸name: x", "unknown key"},
		"flat vars":      {"kind: settings\nvars: {a: ‸1}" + user, "this environment's values"},
		"vars disagree":  {"kind: settings\nvars: {production: {a: 1}, sandbox: {a: ‸x}}" + user, "another environment"},
		"calendar":       {"kind: calendar\nname: c\nworkdays: [Mon, ‸mo]\nholidays: [‸2027-02-30]\ncountry: ‸ZZ", "day of the week | not a date | ZZ"},
		"no workdays":    {"kind: calendar\nname: c\nworkdays: ‸[]", "at least one"},
	})
}

func TestObjectsAreBuilt(t *testing.T) {
	_, p := mustLoad(t, `
kind: object
name: a
fields:
  twice: {formula: record.once * 2}
  once: {formula: record.b.price}
  b: ref(b)
  code: {type: text, default: 007, unique: true, personal: true}
  answer: {type: text, default: no, index: true}
  data: {type: json, default: {n: 1.50, day: 2027-01-04, code: 007, list: [true, x, null]}}
  from: {type: datetime, default: 2027-01-04 09:00}
---
{kind: object, name: b, fields: {price: {type: decimal, default: 0.10}}}
---
{kind: settings, zone: Europe/Berlin, vars: {production: {rate: 1, url: x}, sandbox: {rate: 0.5}}}
`)
	a := p.Objects["a"]
	if got := strings.Join(a.FieldNames(), " "); got != "id b code answer data from created_at updated_at twice once" {
		t.Errorf("the fields are %s", got)
	}
	if f := a.Field("twice"); f.Type.Kind != value.Decimal || p.Formulas[f] == nil {
		t.Errorf("twice is %s", f.Type)
	}
	if !a.Field("code").Unique || !a.Field("code").Personal || !a.Field("answer").Indexed {
		t.Error("a rule was lost")
	}
	for want, got := range map[string]value.Value{
		`"007"`:                  a.Field("code").Default,
		`"no"`:                   a.Field("answer").Default,
		`"2027-01-04T08:00:00Z"`: a.Field("from").Default,
		`0.10`:                   p.Objects["b"].Field("price").Default,
		`{"rate":1,"url":"x"}`:   p.Settings.Vars["production"],
		`{"code":"007","day":"2027-01-04","list":[true,"x",null],"n":1.50}`: a.Field("data").Default,
	} {
		if value.Describe(got) != want {
			t.Errorf("got %s, want %s", value.Describe(got), want)
		}
	}
	if kind := p.Settings.Vars["production"].Map()["rate"].Kind(); kind != value.Decimal {
		t.Errorf("rate is %s in one environment", kind)
	}
}

func TestProjectKeepsOnlyWhatIsSound(t *testing.T) {
	docs, _ := Parse([]File{{"p.yaml", `
{kind: object, name: bad, fields: {x: txt}}
---
{kind: object, name: child, fields: {bad: ref(bad)}}
---
{kind: object, name: tagged, description: !x y}
---
{kind: object, name: good}
---
{kind: flow, name: on_child, steps: [create: child]}
---
{kind: flow, name: on_good, steps: [create: good]}
`}})
	p, err := Check(docs)
	got := slices.Concat(slices.Collect(maps.Keys(p.Objects)), slices.Collect(maps.Keys(p.Flows)))
	if err == nil || !slices.Equal(got, []string{"good", "on_good"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestParseOrder(t *testing.T) {
	_, p := mustLoad(t, objects)
	order := p.Objects["order"]
	got, err := ParseOrder(order, "due DESC, account.name")
	if err != nil || len(got) != 2 || !got[0].Descending || got[1].Descending || got[1].Field.Last().Name != "name" {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"due down", "due,", "nope", "extra", "grace"} {
		if _, err := ParseOrder(order, text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
