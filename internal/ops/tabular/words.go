package tabular

import "strings"

// Spreadsheets write booleans in the language that they run in.
var booleans = map[string]string{
	"true": "true", "t": "true", "yes": "true", "y": "true", "on": "true", "1": "true", "x": "true",
	"wahr": "true", "vrai": "true", "verdadero": "true", "verdadeiro": "true", "vero": "true", "waar": "true",

	"false": "false", "f": "false", "no": "false", "n": "false", "off": "false", "0": "false",
	"falsch": "false", "faux": "false", "falso": "false", "onwaar": "false",
}

// readBoolean returns the clean form of a boolean, or s if it is none.
func readBoolean(s string) string {
	if clean, ok := booleans[strings.ToLower(s)]; ok {
		return clean
	}
	return s
}

// meansNull reports whether s is a common way to write no value. It is only for types in which
// none of these words is a value.
func meansNull(s string) bool {
	if len(s) > len("null") {
		return false
	}
	switch strings.ToLower(s) {
	case "", "-", "null", `\n`, "none", "n/a", "na":
		return true
	default:
		return false
	}
}
