package tabular

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/apd/v3"
	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var awkwardText = rapid.StringOfN(rapid.RuneFrom([]rune("'=+-@\t\r\n\",;| \u00a0\uFEFF\uFFFD[{a1é")), 1, 6, -1)

func drawValue(t *rapid.T, kind value.Kind) value.Value {
	switch kind {
	case value.Integer:
		return value.NewInteger(rapid.Int64().Draw(t, "integer"))
	case value.Decimal:
		return value.NewDecimal(apd.New(rapid.Int64().Draw(t, "digits"), rapid.Int32Range(-4, 0).Draw(t, "exponent")))
	case value.Boolean:
		return value.NewBoolean(rapid.Bool().Draw(t, "boolean"))
	case value.Date:
		return value.NewDate(calendar.Date(rapid.Int32Range(int32(calendar.MinDate), int32(calendar.MaxDate)).Draw(t, "day")))
	case value.Datetime:
		return value.NewDatetime(time.UnixMicro(rapid.Int64Range(-1<<55, 1<<57).Draw(t, "instant")))
	case value.List:
		return value.NewTextList(rapid.SliceOfN(awkwardText, 0, 3).Draw(t, "list"))
	case value.JSON:
		return drawValue(t, rapid.SampledFrom([]value.Kind{value.Text, value.Decimal, value.Boolean, value.List}).Draw(t, "kind"))
	default:
		return value.NewText(awkwardText.Draw(t, "text"))
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		others := rapid.Permutation(contract.Fields[1:]).Draw(t, "fields")
		fields := append([]*value.Field{contract.ID()}, others[:rapid.IntRange(0, len(others)).Draw(t, "width")]...)
		var (
			table query.Table
			want  []string
			lines []byte
		)
		for _, f := range fields {
			table.Fields, table.Types = append(table.Fields, f.Name), append(table.Types, f.Type)
		}
		for range rapid.IntRange(0, 5).Draw(t, "rows") {
			row, record := make([]value.Value, len(fields)), map[string]value.Value{}
			for i, f := range fields {
				if i == 0 || rapid.IntRange(0, 4).Draw(t, "filled") > 0 {
					row[i] = drawValue(t, f.Type.Kind)
				}
				record[f.Name] = row[i]
			}
			table.Rows, want = append(table.Rows, row), append(want, value.NewMap(record).String())
			lines = append(value.NewMap(record).AppendJSON(lines), '\n')
		}
		var csv bytes.Buffer
		if err := query.NewCSVWriter(&csv).Write(table); err != nil {
			t.Fatal(err)
		}
		for format, file := range map[string]string{"": csv.String(), "jsonl": string(lines), "json": "[" + strings.Join(want, ",") + "]"} {
			if got, err := read(strings.NewReader(file), Options{Format: format}); err != nil || !slices.Equal(got, want) {
				t.Fatalf("%q:\n got %s, %v\nwant %s", file, got, err, want)
			}
		}
	})
}
