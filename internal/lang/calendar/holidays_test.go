package calendar

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestPublicHolidays(t *testing.T) {
	everyDay := []time.Weekday{0, 1, 2, 3, 4, 5, 6}
	for country, c := range map[string]struct{ off, worked string }{
		"MX":     {"2027-02-01 2027-03-15 2030-10-01", "2027-02-05"},
		"NZ":     {"2027-06-25 2028-07-14", "2027-06-24"},
		"AR":     {"2027-03-26 2027-08-16", "2027-08-17"},
		"DE-MV":  {"2027-03-08", "2022-03-08"},
		"CH-GE":  {"2027-09-09 2027-12-31", "2027-05-27"},
		"CH-ZH":  {"2027-03-29", "2029-01-02"},
		"GB":     {"2027-03-29 2027-08-30", "2027-08-02"},
		"GB-SCT": {"2027-08-02", "2027-03-29 2027-08-30"},
		"CA":     {"2027-05-24 2027-10-11", "2027-08-02"},
		"CO":     {"2027-07-12 2029-07-09", "2027-07-09"},
		"SE":     {"2027-06-25 2027-12-24 2027-03-28", "2027-01-10"},
		"SG":     {"2027-02-08", "2027-02-09"},
	} {
		calendar := must(New(everyDay, country, nil))
		for day := range strings.FieldsSeq(c.off + " " + c.worked) {
			worked := must(calendar.AddBusinessDays(date(day)-1, 1)) == date(day)
			if worked != strings.Contains(c.worked, day) {
				t.Errorf("%s works on %s: %t", country, day, worked)
			}
		}
	}
}

func TestReleasedCalendarsStay(t *testing.T) {
	const released = `AR AT AU-ACT AU-NSW AU-NT AU-QLD AU-SA AU-TAS AU-VIC AU-WA BE BG BJ BR CA CH CH-AG CH-AI CH-AR CH-BE CH-BL CH-BS CH-FR
		CH-GE CH-GL CH-GR CH-JU CH-LU CH-NE CH-NW CH-OW CH-SG CH-SH CH-SO CH-SZ CH-TG CH-TI CH-UR CH-VD CH-VS CH-ZG CH-ZH CY CZ
		DE DE-BB DE-BE DE-BW DE-BY DE-HB DE-HE DE-HH DE-MV DE-NI DE-NW DE-RP DE-SH DE-SL DE-SN DE-ST DE-TH DK EE ES FI FR GB GR
		HR HU IE IS IT JP KE LT LU LV MT MW MX NC NL NO NZ PL PT RO RS RU SE SI SK TH UA US ZA`
	for code := range strings.FieldsSeq(released) {
		c, err := New(nil, code, nil)
		if err != nil || c.Coverage().First > date("2010-01-01") || c.Coverage().Last < date("2050-12-31") {
			t.Errorf("%s: %v", code, err)
		}
	}
}

func TestUnknownYearsAreNotGuessed(t *testing.T) {
	nz := must(New(nil, "NZ", nil))
	open := must(nz.WithHours([]Period{{9 * time.Hour, 17 * time.Hour}}, nil))
	const unknown = "unknown"
	for name, c := range map[string]struct {
		moment Moment
		want   string
	}{
		"to the last day":        {Moment{Anchor: OnDate(date("2052-12-30")), Offset: Span{1, BusinessDay}}, "2052-12-31T00:00:00Z"},
		"past the last day":      {Moment{Anchor: OnDate(date("2052-12-30")), Offset: Span{2, BusinessDay}}, unknown},
		"back from just past it": {Moment{Anchor: OnDate(date("2053-01-01")), Offset: Span{-1, BusinessDay}}, "2052-12-31T00:00:00Z"},
		"back from further":      {Moment{Anchor: OnDate(date("2053-01-03")), Offset: Span{-9, BusinessDay}}, unknown},
		"before the first day":   {Moment{Anchor: OnDate(date("1970-01-05")), Offset: Span{-9, BusinessDay}}, unknown},
		"from before it":         {Moment{Anchor: OnDate(date("1969-12-01")), Offset: Span{20_000, BusinessDay}}, unknown},
		"hours past the last":    {Moment{Anchor: OnDate(date("2027-01-04")), Offset: Span{100_000, BusinessHour}}, unknown},
		"hours before the first": {Moment{Anchor: OnDate(date("2027-01-04")), Offset: Span{-200_000, BusinessHour}}, unknown},
		"within":                 {Moment{Anchor: OnDate(date("2060-01-01")), Within: open}, unknown},
		"calendar days":          {Moment{Anchor: OnDate(date("2060-01-01")), Offset: Span{1, Day}}, "2060-01-02T00:00:00Z"},

		"a birthday, within":  {Moment{Anchor: OnDate(date("1950-06-25")), Repeat: Span{1, Year}, Within: open}, "2027-06-28T09:00:00Z"},
		"before a birthday":   {Moment{Anchor: OnDate(date("1950-06-28")), Repeat: Span{1, Year}, Offset: Span{-1, BusinessDay}}, "2027-06-24T00:00:00Z"},
		"weekly, within":      {Moment{Anchor: OnDate(date("1950-06-25")), Repeat: Span{1, Week}, Within: open}, "2027-01-05T09:00:00Z"},
		"weekly from unknown": {Moment{Anchor: OnDate(date("1950-06-25")), Repeat: Span{1, Week}, Offset: Span{1, BusinessDay}}, unknown},
		"business repeats":    {Moment{Anchor: OnDate(date("1950-06-25")), Repeat: Span{3, BusinessDay}}, unknown},
	} {
		c.moment.Calendar = open
		c.moment.RepeatsAnchor = true
		got, err := c.moment.Next(instant("2027-01-01T00:00:00Z"))
		if _, refused := errors.AsType[*UnknownYearError](err); refused {
			if c.want != unknown || !strings.Contains(err.Error(), "NZ are known only from 1970 to 2052") {
				t.Errorf("%s: %v", name, err)
			}
		} else if err != nil || got.Format(time.RFC3339) != c.want {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, c.want)
		}
	}
}
