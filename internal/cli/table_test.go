package cli

import (
	"bufio"
	"errors"
	"strings"
	"testing"
)

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"plain é 契約":        "plain é 契約",
		"\x1b[2Jcleared":    `\x1b[2Jcleared`,
		"a\r\nb\tc\x7f":     `a\r\nb\tc\x7f`,
		"\u009b31m\u202eab": `\u009b31m\u202eab`,
	} {
		if got := printable(text); got != want {
			t.Errorf("printable(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestATableHoldsBackOnlyItsFirstRows(t *testing.T) {
	var out strings.Builder
	w := bufio.NewWriter(&out)
	p := newTablePrinter(w, columns{fields: []string{"id", "name"}}, true)
	for range sampleRows + 1 {
		if err := p.add(`{"id":"a","name":"` + strings.Repeat("契", maxColumnWidth) + `"}`); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	if n := strings.Count(out.String(), "a   "+strings.Repeat("契", maxColumnWidth/2-1)+"…\n"); n != sampleRows+1 {
		t.Errorf("%d rows were written and cut before the end, want %d", n, sampleRows+1)
	}
}

func TestAListThatFailsIsNotValidJSON(t *testing.T) {
	var out strings.Builder
	a, failure := &app{stdout: &out, settings: settings{format: jsonFormat}}, errors.New("cut short")
	err := a.print(columns{}, func(add func(string) error) error { return errors.Join(add("{}"), failure) })
	if !errors.Is(err, failure) || strings.Contains(out.String(), "]") {
		t.Errorf("got %q and the error %v", &out, err)
	}
}
