package value

import (
	"slices"
	"strings"
)

// KeyInstant is how a timestamp is spelled in an id.
const KeyInstant = "2006-01-02T15:04:05.000000Z"

var keyEscaper = strings.NewReplacer(`\`, `\\`, `,`, `\,`)

// JoinKey returns the id of the record whose key has those parts.
func JoinKey(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	escaped := make([]string, len(parts))
	for i, part := range parts {
		escaped[i] = keyEscaper.Replace(part)
	}
	return strings.Join(escaped, ",")
}

// SplitKey undoes JoinKey for a key of n parts. It returns nil if no such key gives that id.
func SplitKey(id string, n int) (parts []string) {
	if n == 1 {
		return []string{id}
	}
	var part strings.Builder
	for i := 0; i < len(id); i++ {
		if id[i] == ',' {
			parts = append(parts, part.String())
			part.Reset()
			continue
		}
		if id[i] == '\\' && i+1 < len(id) {
			i++
		}
		part.WriteByte(id[i])
	}
	parts = append(parts, part.String())
	if len(parts) != n || JoinKey(parts) != id {
		return nil
	}
	return parts
}

// IDFrom returns the id of an attached object's record, given values for some of its fields.
// It returns "" unless they include the whole primary key.
func (o *Object) IDFrom(fields []*Field, values []Value) string {
	parts := make([]string, len(o.ID().Key))
	for i, c := range o.ID().Key {
		at := slices.IndexFunc(fields, func(f *Field) bool { return f.Column == c })
		if at < 0 || values[at].IsNull() {
			return ""
		}
		parts[i] = values[at].String()
		if values[at].kind == Datetime {
			parts[i] = values[at].Datetime().Format(KeyInstant)
		}
	}
	return JoinKey(parts)
}
