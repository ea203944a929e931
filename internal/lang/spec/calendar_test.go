package spec

import "testing"

func TestHoursRefusals(t *testing.T) {
	testRefusals(t, "kind: calendar\nname: desk\n", map[string]refusal{
		"a night shift": {`hours: ["22:00-06:00", "6 am - 2 pm"]`, ""},
		"malformed":     {`hours: [‸"09:00", ‸"09:00-25:00", ‸"09:00-09:00"]`, "not a period | not a time of day | closes as it opens"},
		"overlapping":   {`hours: ‸["22:00-06:00", "05:00-09:00"]`, "from 22:00 overlaps"},
		"none":          {"hours: ‸[]", "at least one period"},
		"unknown zone":  {"zone: ‸Atlantis", "not a time zone"},
	})
}
