package query_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestCSVGuardsOnlyText(t *testing.T) {
	table := query.Table{
		Fields: []string{"name", "seats", "tags"},
		Types:  []value.Type{value.TypeOf(value.Text), value.TypeOf(value.Integer), value.TypeOf(value.List)},
		Rows:   [][]value.Value{{value.NewText("=1+1"), value.NewInteger(-5), value.NewTextList([]string{"a"})}, {value.NewText("a "), {}, {}}},
	}
	var file strings.Builder
	w := query.NewCSVWriter(&file)
	for range 2 {
		if err := w.Write(table); err != nil {
			t.Fatal(err)
		}
	}
	if want := "name,seats,tags\n" + strings.Repeat("'=1+1,-5,\"[\"\"a\"\"]\"\n\"a \",,\n", 2); file.String() != want {
		t.Errorf("got %q, want %q", file.String(), want)
	}
}
