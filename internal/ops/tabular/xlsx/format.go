package xlsx

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A format is what a cell's number format says of its number, which is all that tells a date from a count of days.
type format struct {
	date, time bool
	// mask is set for a format of zeros, such as 00000 for a postcode.
	mask string
}

func readFormats(a *archive, name string) ([]format, error) {
	type numbered struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var sheet struct {
		Codes  []numbered `xml:"numFmts>numFmt"`
		Styles []numbered `xml:"cellXfs>xf"`
	}
	if err := a.decode(name, &sheet); err != nil {
		return nil, err
	}
	// Literals, padding, colours, locales and words say nothing of the number. Elapsed time, as in [h], does.
	noise := regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|\[magenta\]|general|boolean|e[-+]`)
	own := map[int]format{}
	for _, c := range sheet.Codes {
		letters, _, _ := strings.Cut(noise.ReplaceAllString(strings.ToLower(c.Code), ""), ";")
		f := format{time: strings.ContainsAny(letters, "hs")}
		f.date = strings.ContainsAny(letters, "yd") || !f.time && strings.Contains(letters, "m")
		if mask := strings.NewReplacer(`\`, "", `"`, "").Replace(c.Code); strings.Trim(mask, "0- ") == "" && len(mask) <= 64 {
			f.mask = mask
		}
		own[c.ID] = f
	}
	formats := make([]format, len(sheet.Styles))
	for i, style := range sheet.Styles {
		f, found := own[style.ID]
		if !found {
			f = builtIn(style.ID)
		}
		formats[i] = f
	}
	return formats, nil
}

// builtIn has the formats that go by a number alone. Those from 27 to 36, and from 50, are East Asian and Thai.
func builtIn(id int) format {
	within := func(first, last int) bool { return first <= id && id <= last }
	switch {
	case id == 22, id == 77:
		return format{date: true, time: true}
	case within(18, 21), within(32, 33), within(45, 47), within(75, 80):
		return format{time: true}
	case within(14, 17), within(27, 36), within(50, 58), within(71, 74), id == 81:
		return format{date: true}
	default:
		return format{}
	}
}

// Precision is how many significant digits of a number Excel keeps and shows.
const Precision = 15

// lastDay is more days than there are from 1900 to the end of 9999.
const lastDay = 2_958_466

func (f format) cell(stored string, since1904 bool) (Cell, bool) {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return Cell{}, false
	}
	if (f.date || f.time) && 0 <= n && n < lastDay {
		return Cell{Text: f.moment(n, since1904)}, true
	}
	// Excel stores 1.1*3 as 3.3000000000000003, and shows 3.3. A whole number, or one with more
	// digits than a float has, was written by something more exact.
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(stored, "-"), ".")
	plain := strings.Trim(whole+fraction, "0123456789") == "" && whole != "" && (whole[0] != '0' || whole == "0")
	if !plain || strings.Contains(stored, ".") && len(strings.Trim(whole+fraction, "0")) <= 17 {
		shown, err := strconv.ParseFloat(strconv.FormatFloat(n, 'g', Precision, 64), 64)
		if err != nil {
			return Cell{}, false
		}
		stored = strconv.FormatFloat(shown, 'f', -1, 64)
	}
	return Cell{Kind: Number, Text: stored, mask: f.mask}, true
}

// moment writes a number of days, to the millisecond, which is as fine as Excel goes.
func (f format) moment(days float64, since1904 bool) string {
	const perDay = 24 * 60 * 60 * 1000
	milliseconds := int64(math.Round(days * perDay))
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	switch day := milliseconds / perDay; {
	case !f.date:
		return fmt.Sprintf("%02d%s", milliseconds/(perDay/24), time.UnixMilli(milliseconds).UTC().Format(":04:05.999"))
	case since1904:
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	// Excel has a 0 January and a 29 February in 1900. They are kept as the invalid dates that they are.
	case day == 0:
		return "1900-01-00"
	case day == 60:
		return "1900-02-29"
	case day < 60:
		epoch = epoch.AddDate(0, 0, 1)
	}
	t := time.UnixMilli(epoch.UnixMilli() + milliseconds).UTC()
	if milliseconds%perDay == 0 && !f.time {
		return t.Format(time.DateOnly)
	}
	return t.Format("2006-01-02 15:04:05.999")
}

// Padded is Text, with the zeros and dashes that a format such as 00000-0000 gives a whole number.
func (c Cell) Padded() string {
	if c.mask == "" || strings.ContainsAny(c.Text, "-.") {
		return c.Text
	}
	digits, shown := c.Text, []byte(c.mask)
	for i := len(shown) - 1; i >= 0 && digits != ""; i-- {
		if shown[i] == '0' {
			shown[i] = digits[len(digits)-1]
			digits = digits[:len(digits)-1]
		}
	}
	return digits + string(shown)
}
