package tabular

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/morrow-engine/morrow/internal/ops/tabular/xlsx"
)

// decorated splits a number from its signs, currency and exponent.
var decorated = regexp.MustCompile(
	`^([-+−(]?)\pZ*(\p{Sc}?)\pZ*([-+−(]?)([\d.,](?:[\d.,'’\pZ]*[\d.,])?)([eE][-+]?\d+)?\pZ*(\p{Sc}?)([-)]?)$`)

// grouped matches a whole number in thousands, or in lakhs.
var grouped = [2]*regexp.Regexp{
	point: regexp.MustCompile(`^[1-9](?:\d{0,2}(?:(?:,\d{3})+|(?:['’\pZ]\d{3})+)|\d?(?:,\d\d)+,\d{3})$`),
	comma: regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:['’\pZ]\d{3})+)$`),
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
	if strings.Trim(s, "0123456789.,") == "" {
		return readNumeral("", s, ""), ""
	}
	parts := decorated.FindStringSubmatch(s)
	if parts == nil {
		return r, ""
	}
	sign, ok := signs[[2]string{parts[1] + parts[3], parts[7]}]
	if !ok {
		return r, ""
	}
	return readNumeral(sign, parts[4], parts[5]), parts[2] + parts[6]
}

// readNumeral reads digits and separators under each decimal mark.
func readNumeral(sign, numeral, exponent string) (r readings) {
	for choice, mark := range [...]string{point: ".", comma: ","} {
		whole, fraction, _ := strings.Cut(numeral, mark)
		switch {
		case fraction != "" && !isDigits(fraction):
		case isDigits(whole), whole == "" && fraction != "", grouped[choice].MatchString(whole):
			r[choice] = sign + cmp.Or(loosen(whole), "0") + strings.TrimSuffix("."+fraction, ".") + exponent
		}
	}
	return r
}

// readPlainNumber is the fast path for a number that is already in the clean form, as most are.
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

// errLostDigits is for an id that has been through a spreadsheet as a number.
var errLostDigits = errors.New("has lost digits, since a spreadsheet took it for a number and rounded it; export the file again, and load it unopened or with this column as text")

var scientific = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d\d$`)

// isScientific reports whether s is a long number as a spreadsheet shortens it, such as 3.91E+16.
func isScientific(s string) bool { return strings.Contains(s, "+") && scientific.MatchString(s) }

// isRoundedByExcel reports whether a whole number has only zeros past the 15 digits that Excel keeps.
func isRoundedByExcel(s string) bool {
	return len(s) > xlsx.Precision && isDigits(s) && strings.Trim(s[xlsx.Precision:], "0") == ""
}

func isDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}
