package formulatest

import (
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// samples spells the values of each kind. They are few, so that they often meet,
// and are those on which databases differ from each other and from Go.
var samples = map[value.Kind][]string{
	value.Text: {
		"", "a", "A", "ab", "aB", "b", "Z", "a ", " ", "%", "_", "a%", "a_", `\`, "'", `"`, "*", "?", "[a]",
		"é", "É", "e\u0301", "ß", "日本", "\uffee", "😀", "10", "9", "null", "a\nb", "o1", "O1", "i1",
	},
	value.Integer: {
		"0", "1", "-1", "2", "3", "10", "9007199254740992", "9007199254740993", "9223372036854775807", "-9223372036854775808",
	},
	value.Decimal: {
		"0.0", "1.0", "1.00", "1.5", "1.50", "-1.5", "-1.25", "-0.5", "0.1", "0.10000000000000000001", "2.5", "9.0", "10.0", "-10.0",
		"9007199254740993.0", "9223372036854775807.5", "-9223372036854775808.5",
		strings.Repeat("9", value.MaxDigits) + ".0", "-0." + strings.Repeat("0", value.MaxDigits-1) + "1",
	},
	value.Boolean: {"true", "false"},
	// Samoa skipped 30 December 2011, and Chile skips a midnight each September.
	value.Date: {
		"2027-03-27", "2027-03-28", "2027-03-29", "2027-09-05", "2011-12-30", "2011-12-31", "1969-12-31", "0001-01-01", "9999-12-31",
	},
	value.Datetime: {
		"2027-03-28T00:00:00Z", "2027-03-27T23:00:00Z", "2027-03-28T00:00:00.000001Z", "2027-03-28T00:00:00.5Z", "2027-03-28T12:00:00Z",
		"2027-09-05T04:00:00Z", "2011-12-30T10:00:00Z", "1969-12-31T23:59:59.999999Z", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59.999999Z",
	},
	value.JSON: {`1`, `1.5`, `"a"`, `"null"`, `true`, `[]`, `["a",1]`, `{}`, `{"k":1}`, `{"k":"a"}`, `{"k":null}`},
}

var (
	zones    = []string{"UTC", "Europe/Berlin", "America/Santiago", "Pacific/Apia"}
	ownerIDs = []string{"o1", "O1", "a", "é", "10"}
	itemIDs  = []string{"i1", "I1", "i10", "i2", "a", "ab", "Z", "%", "é", "9", "10", "o1"}
)

func pick[T any](t *rapid.T, from ...T) T { return rapid.SampledFrom(from).Draw(t, "pick") }

// oneIn is true about once in n draws, and shrinks to false.
func oneIn(t *rapid.T, n int) bool {
	// Integer ranges favour their ends, which would make this far more likely.
	return rapid.Uint64().Draw(t, "chance")*0x9e3779b97f4a7c15>>33%uint64(n) == 1
}

func drawValue(t *rapid.T, typ value.Type) value.Value {
	switch {
	case oneIn(t, 4):
		return value.Value{}
	case typ.Kind == value.List:
		return value.NewTextList(rapid.SliceOfN(rapid.SampledFrom(samples[value.Text]), 0, 3).Draw(t, "items"))
	default:
		return parse(t, pick(t, samples[typ.Kind]...), typ)
	}
}

func parse(t *rapid.T, text string, typ value.Type) value.Value {
	v, err := value.Parse(text, typ, time.UTC)
	if err != nil {
		t.Fatal(err)
	}
	return v
}
