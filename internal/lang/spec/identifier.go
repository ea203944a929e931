package spec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

var (
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	nonWord   = regexp.MustCompile(`[^a-z0-9_]+`)
)

// Identifier makes the name of an object or a field from that of a table or a column.
func Identifier(name string) string {
	if identifierPattern.MatchString(name) {
		return name
	}
	name = strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
	name = strings.Trim(nonWord.ReplaceAllString(name, "_"), "_")
	// An identifier must begin with a letter.
	if name < "a" {
		name = strings.TrimSuffix("x_"+name, "_")
	}
	return name[:min(len(name), 44)]
}

// FieldNames returns the name of each column's field. Only a whole key is called id.
func FieldNames(t *value.Table) map[*value.Column]string {
	names := map[*value.Column]string{}
	taken := map[string]bool{value.IDField: true}
	// A column whose name needs no change has the first claim to it.
	for _, exact := range [...]bool{true, false} {
		for _, column := range t.Columns {
			name := Identifier(column.Name)
			if exact != (name == column.Name) {
				continue
			}
			if isKey := name == value.IDField && slices.Equal(t.Key, []string{column.Name}); !isKey {
				name = FieldName(name, func(name string) bool { return taken[name] })
			}
			names[column] = name
			taken[name] = true
		}
	}
	return names
}

// FieldName makes a name for a column's field that is neither taken nor kept by PostgreSQL.
func FieldName(column string, taken func(name string) bool) string {
	base := Identifier(column)
	name := base
	for n := 2; taken(name) || slices.Contains(systemColumns, name); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	return name
}
