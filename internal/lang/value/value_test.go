package value_test

import (
	"cmp"
	"testing"
	"time"

	"github.com/cockroachdb/apd/v3"
	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var (
	berlin  = must(calendar.LoadZone("Europe/Berlin"))
	account = value.NewObject("account")
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func fromJSON(s string) value.Value { return must(value.ParseJSON(s)) }

func typeOf(k value.Kind) value.Type {
	if k == value.Ref {
		return value.RefType(account)
	}
	return value.TypeOf(k)
}

func parse(s string, k value.Kind) value.Value { return must(value.Parse(s, typeOf(k), time.UTC)) }

var fieldKinds = []value.Kind{
	value.Text, value.Integer, value.Decimal, value.Boolean, value.Date, value.Datetime, value.List, value.Ref, value.JSON,
}

// draw makes up a value that a field of that kind can hold.
func draw(t *rapid.T, k value.Kind) value.Value {
	text := rapid.StringMatching(`[^\x00]{0,5}`)
	switch k {
	case value.Text, value.Ref:
		return parse(text.Draw(t, "text"), k)
	case value.Integer:
		return value.NewInteger(rapid.Int64().Draw(t, "integer"))
	case value.Decimal:
		return must(value.CheckedDecimal(apd.New(rapid.Int64().Draw(t, "digits"), rapid.Int32Range(-30, 30).Draw(t, "exponent"))))
	case value.Boolean:
		return value.NewBoolean(rapid.Bool().Draw(t, "boolean"))
	case value.Date:
		return value.NewDate(calendar.Date(rapid.Int32Range(int32(calendar.MinDate), int32(calendar.MaxDate)).Draw(t, "day")))
	case value.Datetime:
		clock := time.Duration(rapid.Int64Range(0, int64(24*time.Hour-1)).Draw(t, "clock"))
		return value.NewDatetime(draw(t, value.Date).Date().UTC().Add(clock))
	case value.List:
		return value.NewTextList(rapid.SliceOfN(text, 0, 3).Draw(t, "items"))
	default:
		inner := rapid.SampledFrom([]value.Kind{value.Text, value.Integer, value.Decimal, value.Boolean, value.List, value.JSON})
		return value.NewMap(map[string]value.Value{text.Draw(t, "key"): draw(t, inner.Draw(t, "kind")), "none": {}})
	}
}

func TestFormat(t *testing.T) {
	for want, v := range map[string]value.Value{
		"":                            {},
		"-7":                          value.NewInteger(-7),
		"1.50":                        fromJSON("1.50"),
		"0.0":                         fromJSON("-0.0"),
		"1200":                        fromJSON("1.2e3"),
		"0":                           fromJSON("0e3"),
		"true":                        value.NewBoolean(true),
		"0001-01-01":                  value.NewDate(calendar.MinDate),
		"2027-07-01T11:00:00.5+02:00": parse("2027-07-01T09:00:00.5000009Z", value.Datetime),
		"3 days":                      value.NewSpan(calendar.Span{N: 3, Unit: calendar.Day}),
		"a, , 1":                      fromJSON(`["a", null, 1]`),
		`{"a":1,"b":[]}`:              fromJSON(`{"b": [], "a": 1}`),
		"a1":                          value.NewRef(account, "a1"),
	} {
		if got := v.Format(berlin); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNullReadsAsZero(t *testing.T) {
	v := value.NewRecord(nil)
	if !v.IsNull() || !value.NewTextOrNull("").IsNull() || v.Text() != "" || v.Integer() != 0 || !v.Decimal().IsZero() || v.True() ||
		!v.Datetime().IsZero() || v.List() != nil || v.Map() != nil || v.Row() != nil || v.Object() != nil {
		t.Error("an accessor gave something for null")
	}
}

func TestEqual(t *testing.T) {
	record := value.NewRecord(account.ReadImage(`{"id": "a1"}`))
	// The values in a group equal each other, and no others.
	groups := [][]value.Value{
		{{}},
		{value.NewText("")},
		{value.NewInteger(0), fromJSON("0.00"), fromJSON("-0.0")},
		{value.NewBoolean(false)},
		{value.NewDate(0)},
		{value.NewDatetime(time.Unix(0, 0))},
		{value.NewInteger(1), fromJSON("1.0")},
		{value.NewText("1")},
		{fromJSON("1.5"), fromJSON("1.50")},
		{fromJSON("1e30"), fromJSON("1000000000000000000000000000000.0")},
		{value.NewText("a1"), value.NewRef(account, "a1"), record},
		{value.NewSpan(calendar.Span{N: 1, Unit: calendar.Day})},
		{value.NewSpan(calendar.Span{N: 1, Unit: calendar.Hour})},
		{fromJSON("[]")},
		{fromJSON(`[1, {"a": 2}]`), fromJSON(`[1.0, {"a": 2.00}]`)},
		{fromJSON("{}")},
		{fromJSON(`{"a": null}`)},
	}
	for i, left := range groups {
		for j, right := range groups {
			for _, a := range left {
				for _, b := range right {
					if value.Equal(a, b) != (i == j) {
						t.Errorf("Equal(%s %q, %s %q) is %t", a.Kind(), a, b.Kind(), b, i != j)
					}
					if a.Kind().Ordered() && (a.Key() == b.Key()) != (i == j) {
						t.Errorf("the keys of %s %q and %s %q disagree with Equal", a.Kind(), a, b.Kind(), b)
					}
				}
			}
		}
	}
}

func TestCompare(t *testing.T) {
	for _, ascending := range []string{
		`["", "Z", "a", "é", "\uffee", "😀", null]`,
		`[-1e30, -2, -1.5, 0, 0.1, 9007199254740992, 9007199254740992.5, 9007199254740993, null]`,
		`[false, true, null]`,
	} {
		values := fromJSON(ascending).List()
		for i, a := range values {
			for j, b := range values {
				if got := value.Compare(a, b); got != cmp.Compare(i, j) {
					t.Errorf("Compare(%q, %q) is %d", a, b, got)
				}
			}
		}
	}
}

func TestCompareEqualAndKeyAgree(t *testing.T) {
	number := rapid.Map(rapid.StringMatching(`-?[01](\.[05]0?)?(e[012])?`), fromJSON)
	rapid.Check(t, func(t *rapid.T) {
		a, b := number.Draw(t, "a"), number.Draw(t, "b")
		order := value.Compare(a, b)
		if order != -value.Compare(b, a) || value.Equal(a, b) != (order == 0) || (a.Key() == b.Key()) != (order == 0) {
			t.Fatalf("they disagree on %s and %s", a, b)
		}
	})
}

func TestTypeNames(t *testing.T) {
	for want, typ := range map[string]value.Type{
		"datetime":             value.TypeOf(value.Datetime),
		"list":                 value.TypeOf(value.List),
		"list of ref(account)": value.ListType(value.RefType(account)),
	} {
		if got := typ.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	many := []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m"}
	for _, c := range []struct {
		name  string
		valid []string
		want  string
	}{
		{"amont", []string{"account", "amount"}, `; did you mean "amount"?`},
		{"STATUS", []string{"status"}, `; did you mean "status"?`},
		{"weight", []string{"id", "name"}, "; choose from id, name"},
		{"zzzzzz", many, "; choose from a, b, c, d, e, f, g, h, i, j, k, l, …"},
		{"name", nil, ""},
	} {
		if got := value.Suggest(c.name, c.valid); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
