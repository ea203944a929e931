package tabular

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// abbreviations has the hours ahead of UTC of those that have one common meaning.
var abbreviations = map[string]float64{
	"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "akst": -9, "akdt": -8, "hst": -10,
	"nst": -3.5, "ndt": -2.5, "wet": 0, "west": 1, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3, "msk": 3,
	"sast": 2, "sgt": 8, "hkt": 8, "jst": 9, "kst": 9, "awst": 8, "acst": 9.5, "acdt": 10.5, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
}

// ambiguousAbbreviations have several meanings: CST is Chicago, China or Cuba.
var ambiguousAbbreviations = wordSet("cst ist bst ast adt amt gst sst")

// regions are the names of the zones of the United States that cover both summer and winter.
var regions = map[string]string{
	"et": "America/New_York", "eastern": "America/New_York", "ct": "America/Chicago", "central": "America/Chicago",
	"mt": "America/Denver", "mountain": "America/Denver", "pt": "America/Los_Angeles", "pacific": "America/Los_Angeles",
}

func isAbbreviation(name string) bool {
	name = strings.ToLower(name)
	_, known := abbreviations[name]
	return known || ambiguousAbbreviations[name]
}

// loadZone returns the zone of a name that is no abbreviation, or nil.
func loadZone(name string) *time.Location {
	region := regions[strings.TrimSuffix(strings.ToLower(name), " time")]
	zone, _ := calendar.LoadZone(cmp.Or(region, name)) // Callers say what is wrong.
	return zone
}

// namesZone reports whether text that follows a time or a heading is meant as a zone.
func namesZone(name string) bool {
	name = unbracket(name)
	return isAbbreviation(name) || loadZone(name) != nil
}

func unbracket(s string) string {
	if len(s) > 2 && (s[0] == '(' && s[len(s)-1] == ')' || s[0] == '[' && s[len(s)-1] == ']') {
		return s[1 : len(s)-1]
	}
	return s
}

// zoneOfTime returns the zone that follows a time. An abbreviation is a fixed offset: the one that
// local gives it, or else its common one.
func zoneOfTime(name, wall string, local *time.Location) (*time.Location, error) {
	name = unbracket(name)
	year := number(wall[:len("2027")])
	if offset, ok := offsetIn(local, name, year); ok {
		return time.FixedZone("", offset), nil
	}
	if hours, ok := abbreviations[name]; ok {
		return time.FixedZone("", int(hours*60*60)), nil
	}
	if ambiguousAbbreviations[name] {
		return nil, zoneOption.errorf("ends in %s, which has several meanings; give --zone with the zone that is meant", strings.ToUpper(name))
	}
	if zone := loadZone(name); zone != nil {
		return zone, nil
	}
	return nil, zoneOption.errorf("is not a date and time, since %s is not a time zone that Morrow knows", show(name))
}

// offsetIn returns the offset for which a zone uses an abbreviation in the winter or summer of a year.
func offsetIn(zone *time.Location, abbreviation string, year int) (seconds int, ok bool) {
	for _, month := range [...]time.Month{time.January, time.July} {
		if name, offset := time.Date(year, month, 15, 0, 0, 0, 0, zone).Zone(); strings.EqualFold(name, abbreviation) {
			return offset, true
		}
	}
	return 0, false
}

var (
	// zoneInBrackets ends "Created (UTC)" and "Start [Europe/Berlin]".
	zoneInBrackets = regexp.MustCompile(`^(.+?)\s*[(\[]\s*(?:in )?(.+?)\s*[)\]]$`)
	// zoneAsWord ends "Created UTC+2", "created_at_utc", "createdUtc" and "Start EST".
	zoneAsWord = regexp.MustCompile(`^(?:(.+?)[\s_,-]+((?i:utc|gmt)(?:[-+][\d:]+)?|[A-Z]{2,4}|\w+/[\w/]+)|(.*\p{Ll})(U(?:TC|tc)|G(?:MT|mt)))$`)
	// utcAsWord is anywhere else, as in "UTC time" and "utc_created".
	utcAsWord = regexp.MustCompile(`(?i)(^|[^a-z])(utc|gmt)($|[^a-z])`)
	// otherZone is what splitZone cannot place: "(BRT)", "Pacific Daylight Time" or "(UTC+01:00) Amsterdam".
	otherZone = regexp.MustCompile(`[(\[]([A-Z]{2}|[A-Z]{2}[SD])T[)\]]|(?i:\b(daylight|standard|summer) time\b|(utc|gmt) ?[-+]\d)`)
)

// splitZone splits a heading into a name and the zone at its end. zone is "" if it has none.
func splitZone(heading string) (name, zone string) {
	if parts := zoneInBrackets.FindStringSubmatch(heading); parts != nil {
		name, zone = parts[1], parts[2]
	} else if parts := zoneAsWord.FindStringSubmatch(heading); parts != nil {
		name, zone = parts[1]+parts[3], parts[2]+parts[4]
	}
	// In "Arrival (est)" the time is an estimate.
	if zone == "" || !namesZone(zone) || isAbbreviation(zone) && zone != strings.ToUpper(zone) {
		return heading, ""
	}
	return name, zone
}

// abbreviationYear is a year in which to look up what a zone calls its times, for a heading.
const abbreviationYear = 2025

// takeZoneOf sets the zone of a column of datetimes from its heading. An abbreviation there may stand
// for the whole year or for one offset, so only a zone that uses it can settle it.
func (c *column) takeZoneOf(heading string) {
	_, name := splitZone(heading)
	c.zone = c.file.zone
	c.zoneErr = nil
	isUnclear := false
	switch {
	case c.field.Type.Kind != value.Datetime || c.file.addField != nil:
	case isAbbreviation(name):
		if !usesAbbreviation(c.zone, name) {
			c.zone = nil
			isUnclear = !usesAbbreviation(cmp.Or(c.file.options.ProjectZone, time.UTC), name)
		}
	case name != "":
		c.zone = loadZone(name)
	case otherZone.MatchString(heading):
		isUnclear = true
	case utcAsWord.MatchString(heading):
		c.zone = time.UTC
	}
	if isUnclear && c.zone == nil {
		c.zoneErr = zoneOption.errorf("names no zone, and the heading %s does not say enough about it; give --zone with the one that it stands for, or write that in the heading", show(heading))
	}
}

// usesAbbreviation reports whether a zone, which may be nil, goes by an abbreviation at some time of the year.
func usesAbbreviation(zone *time.Location, abbreviation string) bool {
	if zone == nil {
		return false
	}
	_, ok := offsetIn(zone, abbreviation, abbreviationYear)
	return ok
}
