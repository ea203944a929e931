package spec

import "testing"

func TestHoursRefusals(t *testing.T) {
	testRefusals(t, "kind: calendar\nname: desk\n", map[string]refusal{
		"a night shift": {`hours: ["22:00-06:00", "6 am - 2 pm"]`, ""},
		"malformed":     {`hours: [‸"09:00", ‸"09:00-25:00", ‸"09:00-09:00"]`, "not a period | not a time of day | closes as it opens"},
		"overlapping":   {`hours: ‸["22:00-06:00", "05:00-09:00"]`, "from 22:00 overlaps"},
		"none":          {"hours: ‸[]", "at least one period"},
		"unknown zone":  {"zone: ‸Atlantis", "not a time zone"},

		"by weekday":          {`hours: {"mon-wed, fri": "09:00-17:00", sat-sun: ["22:00-06:00"]}`, ""},
		"unknown weekday":     {`hours: {‸mon-fry: "09:00-17:00"}`, "not a day of the week"},
		"a day twice":         {`hours: {mon-fri: "09:00-17:00", ‸fri: "09:00-13:00"}`, "Friday are given twice"},
		"a closed day":        {`hours: {mon: "09:00-17:00", sun: ‸[]}`, "leave out a day that is closed"},
		"no days":             {"hours: ‸{}", "at least one day"},
		"with workdays":       {"hours: {mon: '09:00-17:00'}\nworkdays: ‸[mon]", "leave out workdays"},
		"into the next day":   {`hours: ‸{fri: "22:00-10:00", sat: "09:00-13:00"}`, "from 22:00 overlaps"},
		"a bad extra workday": {"extra_workdays: [‸soon]", "soon"},
	})
}

func TestChosenCalendarRefusals(t *testing.T) {
	testRefusals(t, onOrder+"trigger: {change: created}\npaths:\n- name: p\n  steps: [stop: true]\n  after: 1 day\n  ", map[string]refusal{
		"by the record":     {"calendar: ${record.code}\n  within: {hours: '${record.extra}', country: DE}", ""},
		"a number":          {"calendar: ‸${record.notice}", "a calendar is a name"},
		"a constant name":   {"calendar: ‸${'ofice'}", `did you mean "office"`},
		"an unknown key":    {"within: {‸huors: '${record.extra}'}", `did you mean "hours"`},
		"a fixed key":       {"within: {hours: '${record.extra}', zone: ‸Atlantis}", "not a time zone"},
		"the clock":         {"calendar: ‸${string(today())}", "now() or today()"},
		"a computed repeat": {"repeat: ${record.notice} months", ""},
		"a whole repeat":    {"repeat: ‸${record.code}", "only the number"},
		"in a function":     {"while: ‸business_days_between(record.due, today(), 'ofice') > 1", `did you mean "office"`},
	})
	testRefusals(t, onOrder+"steps: [stop: true]\n", map[string]refusal{
		"for a whole flow": {"within: ‸${record.code}", "only the moment of a path"},
	})
}
