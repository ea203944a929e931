package value_test

import (
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

var jsonType = value.TypeOf(value.JSON)

func TestJSONReadsTheSameWhateverItsLength(t *testing.T) {
	for _, padding := range []string{"", strings.Repeat(" ", 1000)} {
		v := must(value.ParseJSON(`{"b": 1, "a\u0061": [1.50, {}, "\""` + padding + `], "b": null}`))
		list, _ := v.Entry("aa")
		b, hasB := v.Entry("b")
		_, hasC := v.Entry("c")
		if v.Len() != 2 || list.Len() != 3 || list.Item(2).Text() != `"` || !b.IsNull() || !hasB || hasC {
			t.Errorf("%d entries, %s, %s, %t, %t", v.Len(), list, b, hasB, hasC)
		}
		const written = `{"aa":[1.50,{},"\""],"b":null}`
		if v.JSON() != written || !value.Equal(v, must(value.ParseJSON(written))) || !value.Equal(v, value.NewMap(v.Map())) {
			t.Errorf("it is written as %s, or does not equal itself", v.JSON())
		}
		for _, other := range []string{`[1.5, {}]`, `[1.5, {}, "\"", 1]`, `[1.5, {"a": 1}, "\""]`} {
			if value.Equal(list, must(value.ParseJSON(other))) {
				t.Errorf("%s equals %s", list.JSON(), other)
			}
		}
	}
}

func TestOddNumbersAreTextOnlyInForeignJSON(t *testing.T) {
	for _, odd := range []string{"1e999999999", "-1E-101", strings.Repeat("9", 101), "0." + strings.Repeat("1", 400), "1e99999999999999999999"} {
		text := `{"a": [` + odd + `, 1e2, "1e999", true], "b":` + odd + `}`
		if _, err := value.ParseJSON(text); err == nil || !strings.Contains(err.Error(), "overflows") {
			t.Errorf("%.20s: %v", odd, err)
		}
		v := must(value.Convert(must(value.ParseForeignJSON(text)), jsonType, time.UTC))
		if want := `{"a":["` + odd + `",100,"1e999",true],"b":"` + odd + `"}`; v.JSON() != want {
			t.Errorf("%.20s reads as %s", odd, v.JSON())
		}
	}
}

func TestWhatAFieldCannotHoldIsRefusedOnlyWhenItIsConverted(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("[", 66) + strings.Repeat("]", 66): "nest more than 64",
		`[{"\u0000": 1}]`: "NUL",
		"[\"\xff\"]":      "UTF-8",
		"[" + strings.Repeat("1e99,", 20_000) + "1]": "without exponents",
	} {
		body := must(value.ParseForeignJSON(`{"good": ["\\u0000"], "bad": ` + text + `}`))
		if _, err := value.Convert(body.Map()["good"], jsonType, time.UTC); err != nil {
			t.Error(err)
		}
		if _, err := value.Convert(body.Map()["bad"], jsonType, time.UTC); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: %v", text, err)
		}
	}
}

func TestStoredJSONIsReadWhateverItsExponents(t *testing.T) {
	if v := value.ReadStored("["+strings.Repeat("1e99,", 20_000)+"1]", jsonType); v.Len() != 20_001 {
		t.Errorf("it has %d items", v.Len())
	}
}
