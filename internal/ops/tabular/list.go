package tabular

import (
	"encoding/csv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// readList returns the readings of a list by what joins its items. A semicolon shows that commas
// are part of the items, unless the separator was given.
func readList(s string, separatorGiven bool) readings {
	// JSON is clean already. Other brackets, and items joined by bars, are left to be refused.
	if strings.ContainsAny(s[:1], "[{") || !separatorGiven && strings.Contains(s, "|") && !strings.Contains(s, ";") {
		return readings{}
	}
	r := readings{semicolon: splitList(s, ';'), comma: splitList(s, ',')}
	if !separatorGiven && strings.Contains(s, ";") {
		r[comma] = ""
	}
	return r
}

// splitList returns as JSON the items between separators and line breaks. An item in quotes may hold either.
func splitList(s string, separator rune) string {
	reader := csv.NewReader(strings.NewReader(s))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = true
	lines, _ := reader.ReadAll() // With these settings, all text is valid.
	items := []value.Value{}
	for _, cells := range lines {
		for _, cell := range cells {
			if cell = strings.TrimSpace(cell); cell != "" {
				items = append(items, value.NewText(cell))
			}
		}
	}
	return value.NewList(items).JSON()
}
