package tabular

import (
	"cmp"
	"regexp"
	"strings"
)

// decorated splits a number from its signs, currency and exponent.
var decorated = regexp.MustCompile(
	`^([-+−(]?)\pZ*(\p{Sc}?)\pZ*([-+−(]?)([\d.,](?:[\d.,'’\pZ]*[\d.,])?)([eE][-+]?\d+)?\pZ*(\p{Sc}?)([-)]?)$`)

// The ways to write digits and marks: plain, in thousands, or in lakhs.
var numerals = [2]*regexp.Regexp{
	point: regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?:['’\pZ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$`),
	comma: regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d{0,2}(?:['’\pZ]\d{3})+)(?:,(\d*))?$`),
}

// signs has the sign that each pair of marks before and after a number gives it.
var signs = map[[2]string]string{
	{"", ""}: "", {"+", ""}: "", {"-", ""}: "-", {"−", ""}: "-", {"", "-"}: "-", {"(", ")"}: "-",
}

// readNumber returns a number's readings by decimal mark, and its currency symbol if it has one.
func readNumber(s string) (r readings, currency string) {
	if r, ok := readPlainNumber(s); ok {
		return r, ""
	}
	parts := decorated.FindStringSubmatch(s)
	if parts == nil {
		return r, ""
	}
	sign, ok := signs[[2]string{parts[1] + parts[3], parts[7]}]
	if !ok {
		return r, ""
	}
	for way, numeral := range numerals {
		if digits := numeral.FindStringSubmatch(parts[4]); digits != nil && digits[1]+digits[2] != "" {
			r[way] = sign + cmp.Or(loosen(digits[1]), "0") + strings.TrimSuffix("."+digits[2], ".") + parts[5]
		}
	}
	return r, parts[2] + parts[6]
}

// readPlainNumber is the short way for a number in the clean form, as most are.
func readPlainNumber(s string) (readings, bool) {
	whole, fraction, pointed := strings.Cut(strings.TrimPrefix(s, "-"), ".")
	switch {
	case !isDigits(whole), pointed && !isDigits(fraction):
		return readings{}, false
	case !pointed:
		return readings{s, s}, true
	case len(fraction) == 3 && len(whole) <= 3 && whole[0] != '0':
		return readings{point: s, comma: strings.Replace(s, ".", "", 1)}, true
	default:
		return readings{point: s}, true
	}
}

func isDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}
