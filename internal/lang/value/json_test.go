package value_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestValuesPassThroughEncodingJSON(t *testing.T) {
	const text = `{"a":0.10000000000000000001,"b":[9007199254740993,"\"\n"],"c":null}`
	var fields map[string]value.Value
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	if got := string(must(json.Marshal(fields))); got != text {
		t.Errorf("got %s", got)
	}
}

func FuzzParseJSON(f *testing.F) {
	for _, s := range []string{`{"a": [1, -0.0, 1e2, null, true], "a": {}}`, `"\ud83d\ude00 \ud83d\u0041 \u0000"`, " [ ] "} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if foreign, err := value.ParseForeignJSON(s); (err == nil) != json.Valid([]byte(s)) || !json.Valid(foreign.AppendJSON(nil)) {
			t.Fatalf("%q reads as %q, %v", s, foreign.JSON(), err)
		}
		v, err := value.ParseJSON(s)
		if err != nil || !utf8.ValidString(s) { // Convert is what refuses such text.
			return
		}
		written := v.AppendJSON(nil)
		if again, err := value.ParseJSON(string(written)); err != nil || !utf8.Valid(written) || !value.Equal(v, again) {
			t.Fatalf("%q is written as %q, which reads as %q, %v", s, written, again, err)
		}
		// Parsers differ on how to repair half a surrogate pair.
		var text string
		if json.Unmarshal([]byte(s), &text) == nil && text != v.Text() && !strings.ContainsRune(text, utf8.RuneError) {
			t.Fatalf("%q reads as %q, not %q", s, v.Text(), text)
		}
	})
}
