package value_test

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// expect compares a value as JSON with want, or if want starts with "!", an error with the rest.
func expect(t *testing.T, what string, v value.Value, err error, want string) {
	t.Helper()
	got := string(v.AppendJSON(nil))
	if err != nil {
		got = "!" + err.Error()
	}
	if part, fails := strings.CutPrefix(want, "!"); got != want && (!fails || err == nil || !strings.Contains(got, part)) {
		t.Errorf("%.80q: got %s, want %s", what, got, want)
	}
}

func TestParse(t *testing.T) {
	nines := strings.Repeat("9", value.MaxDigits)
	for kind, cases := range map[value.Kind]map[string]string{
		value.Text: {"é é": `"é é"`, "": `""`, "a\x00": "!NUL", "\xff": "!UTF-8"},
		value.Ref:  {"a1": `"a1"`, "\x00": "!NUL"},
		value.Integer: {
			"-12": "-12", "12.0": "12", "1e3": "1000", "-9223372036854775808": "-9223372036854775808",
			"9223372036854775808": "!not an integer", "1.5": "!1.5 is not an integer", "": "!not an integer", "1,000": "!not an integer",
		},
		value.Decimal: {
			"1.50": "1.50", "+.5": "0.5", "1e-3": "0.001", nines + "." + nines: nines + "." + nines,
			nines + "9": "!overflows", "0." + nines + "9": "!overflows", "1e100": "!overflows", strings.Repeat("0", 301): "!overflows",
			"NaN": "!not a number", "Infinity": "!not a number", "": "!not a number", ".": "!not a number", "--1": "!not a number",
			".-5": "!not a number", "1.+5": "!not a number", "1 000": "!not a number",
		},
		value.Boolean: {"true": "true", "0": "false", "yes": "!not true or false"},
		value.Date: {
			"2028-02-29": `"2028-02-29"`, "2027-02-29": "!not a date", "0000-01-01": "!not a date", "2027-01-01T00:00:00Z": "!not a date",
		},
		value.Datetime: {
			"2027-07-01T09:00:00Z":         `"2027-07-01T09:00:00Z"`,
			"2027-07-01 09:00:00.25+02":    `"2027-07-01T07:00:00.25Z"`,
			"2027-07-01T09:00:00-0430":     `"2027-07-01T13:30:00Z"`,
			"2027-07-01T09:00Z":            `"2027-07-01T09:00:00Z"`,
			"2027-07-01 09:00":             `"2027-07-01T07:00:00Z"`,
			"2027-07-01":                   `"2027-06-30T22:00:00Z"`,
			"2027-03-28 02:30":             `"2027-03-28T01:00:00Z"`,
			"2027-10-31 02:30":             `"2027-10-31T00:30:00Z"`,
			"1969-12-31T23:59:59.9999999Z": `"1969-12-31T23:59:59.999999Z"`,
			"9999-12-31T23:00:00-02:00":    "!outside the years",
			"tomorrow":                     "!not a date and time",
		},
		value.List: {`["a", null]`: `["a",null]`, `["a", 1]`: "!item 2: 1 is not text", `"a"`: "!not a list", "a, b": "!not a list"},
		value.JSON: {
			`{"b": 1.10, "a": "\u00e9\t"}`: `{"a":"é\u0009","b":1.10}`, "null": "null",
			"{": "!not valid JSON", `"\u0000"`: "!NUL", `{"\u0000": 1}`: "!NUL",
			"[1e999]": "!overflows", strings.Repeat("[", 66) + strings.Repeat("]", 66): "!nest more than 64 deep",
		},
	} {
		for text, want := range cases {
			v, err := value.Parse(text, typeOf(kind), berlin)
			expect(t, kind.String()+" "+text, v, err, want)
		}
	}
}

func TestConvert(t *testing.T) {
	day, ref := parse("2027-07-01", value.Date), value.NewRef(account, "a1")
	for _, c := range []struct {
		from value.Value
		to   value.Kind
		want string
	}{
		{value.Value{}, value.Date, "null"},
		{fromJSON("2"), value.Decimal, "2"},
		{fromJSON("2.00"), value.Integer, "2"},
		{fromJSON("2.01"), value.Integer, "!2.01 is not an integer"},
		{fromJSON("2"), value.Text, "!2 is not text"},
		{fromJSON("2"), value.Ref, `"2"`},
		{fromJSON(`"[1]"`), value.JSON, `"[1]"`},
		{ref, value.Text, `"a1"`},
		{value.NewRef(value.NewObject("user"), "u1"), value.Ref, "!is not a ref(account)"},
		{day, value.Datetime, `"2027-06-30T22:00:00Z"`},
		{parse("0001-01-01", value.Date), value.Datetime, "!outside the years"},
		{parse("2027-07-01", value.Datetime), value.Date, "!is not a date"},
		{value.NewList([]value.Value{day, ref}), value.JSON, `["2027-07-01","a1"]`},
	} {
		v, err := value.Convert(c.from, typeOf(c.to), berlin)
		expect(t, c.from.String(), v, err, c.want)
		if err == nil && !v.IsNull() && c.to != value.JSON && v.Kind() != c.to {
			t.Errorf("%s became %s, not %s", c.from, v.Kind(), c.to)
		}
	}
}

func TestDescribeCutsBetweenCharacters(t *testing.T) {
	got := value.Describe(value.NewText(strings.Repeat("日", 100)))
	if !utf8.ValidString(got) || len(got) > 90 || !strings.HasSuffix(got, "…") {
		t.Errorf("got %q", got)
	}
}

// stored returns v in the text form that a database gives back.
func stored(v value.Value, k value.Kind) string {
	if k == value.List || k == value.JSON {
		return string(v.AppendJSON(nil))
	}
	return v.String()
}

func checkReadsBack(t rapid.TB, v value.Value, k value.Kind) {
	t.Helper()
	text := stored(v, k)
	if back := value.ReadStored(text, typeOf(k)); !value.Equal(v, back) || stored(back, k) != text {
		t.Fatalf("the %s %q reads back as %q", k, text, stored(back, k))
	}
}

func TestWhatIsStoredReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, k := range fieldKinds {
			checkReadsBack(t, draw(t, k), k)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, s := range []string{"é", "-12", "1.50e2", "true", "2027-03-28", "2027-03-28 02:30:00.5+01", `["a"]`, `{"a": [1.0, null]}`} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, k := range fieldKinds {
			if v, err := value.Parse(s, typeOf(k), berlin); err == nil {
				checkReadsBack(t, v, k)
				if again, err := value.Convert(v, typeOf(k), time.UTC); err != nil || !value.Equal(v, again) {
					t.Fatalf("the %s %q converts to %q, %v", k, v, again, err)
				}
			}
		}
	})
}
