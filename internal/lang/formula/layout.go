package formula

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// layoutCodes has the Go layout for each code that format knows.
var layoutCodes = map[string]string{
	"YYYY": "2006", "YY": "06",
	"MMMM": "January", "MMM": "Jan", "MM": "01", "M": "1",
	"DD": "02", "D": "2", "dddd": "Monday", "ddd": "Mon",
	"HH": "15", "H": "15", "hh": "03", "h": "3", "A": "PM", "a": "pm",
	"mm": "04", "m": "4", "ss": "05", "s": "5", "SSS": ".000",
	"Z": "-07:00", "ZZ": "-0700", "z": "MST",
}

func formatResult(args []*node) (_ value.Type, err error) {
	if layout, ok := args[1].literal(); ok {
		_, err = formatTime(time.Time{}, layout)
	}
	return textType, cmp.Or(err, checkZone(args))
}

func format(env *Env, a arguments) (value.Value, error) {
	zone, err := env.zoneNamed(a[2])
	if err := cmp.Or(err, env.spendItems(len(a[1].Text()))); err != nil {
		return value.Value{}, err
	}
	t := a[0].Datetime()
	if a[0].Kind() == value.Date { // A date is the same day in every zone.
		t = a[0].Date().At(0, zone)
	}
	text, err := formatTime(t.In(zone), a[1].Text())
	return value.NewText(text), err
}

// formatTime prints t. A run of one letter is a code, and an unknown one is refused,
// since yyyy-MM-dd would otherwise come out as nonsense.
func formatTime(t time.Time, layout string) (string, error) {
	var out strings.Builder
	for layout != "" {
		run := layout[:1]
		if isLetter(run[0]) {
			run = layout[:len(layout)-len(strings.TrimLeft(layout, run))]
		}
		switch {
		case run == "[":
			words, rest, closed := strings.Cut(layout[1:], "]")
			if !closed {
				return "", errors.New("the [ in the layout has no ]")
			}
			out.WriteString(words)
			layout = rest
		case run == "T" || !isLetter(run[0]):
			out.WriteString(run)
			layout = layout[1:]
		case layoutCodes[run] == "":
			return "", fmt.Errorf("%s is no code; they are as in YYYY-MM-DD HH:mm:ss, and other letters go in [brackets]", abbreviate(run))
		default:
			text := strings.TrimPrefix(t.Format(layoutCodes[run]), ".")
			if run == "H" { // Go has no layout for it.
				text = strings.TrimPrefix(text, "0")
			}
			out.WriteString(text)
			layout = layout[len(run):]
		}
	}
	return out.String(), nil
}

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }
