package calendar

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// LoadZone returns the zone with the given name, which is IANA's, Rails's or Windows's in any letter
// case, or an offset from UTC. The zone's String is its IANA name, or an offset as in +05:30,
// and loads the same zone again. No name stands for the machine's own zone. It is safe for concurrent use.
func LoadZone(name string) (*time.Location, error) {
	if name == "UTC" {
		return time.UTC, nil
	}
	if zone := zones().find(name); zone != nil {
		return zone, nil
	}
	if zone := findZone(name); zone != nil {
		return zone, nil
	}
	return nil, fmt.Errorf(`%q is not a time zone; use a name such as "Europe/Berlin" or "UTC", or an offset such as "+05:30"`, name)
}

// maxZoneName is longer than any zone's name, in bytes.
const maxZoneName = 100

// labelPattern matches the offset with which a menu of zones begins each name, as in "(GMT+01:00) Amsterdam".
var labelPattern = regexp.MustCompile(`^\((gmt|utc)([+-]\d\d:\d\d)?\) ?`)

// findZone returns the zone for a name in any of its spellings, or nil.
func findZone(name string) *time.Location {
	if len(name) > maxZoneName {
		return nil
	}
	key := zoneKey(name)
	if strings.HasPrefix(key, "(") {
		key = labelPattern.ReplaceAllString(key, "")
	}
	if zone := zones().find(key); zone != nil {
		return zone
	}
	if ianaName, ok := zoneAliases()[key]; ok {
		return zones().find(ianaName)
	}
	return offsetZone(key)
}

var zoneSpelling = strings.NewReplacer("_", " ", "−", "-", "’", "'")

// zoneKey returns what all spellings of a name have in common.
func zoneKey(name string) string {
	return strings.Join(strings.Fields(zoneSpelling.Replace(strings.ToLower(name))), " ")
}

//go:embed zone_aliases.txt
var zoneAliasText string

// zoneAliases has the IANA name for the key of each other name.
var zoneAliases = sync.OnceValue(func() map[string]string {
	aliases := map[string]string{"z": "UTC"}
	for line := range strings.Lines(zoneAliasText) {
		if alias, ianaName, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
			aliases[zoneKey(alias)] = ianaName
		}
	}
	return aliases
})

var offsetPattern = regexp.MustCompile(`^(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?$`)

// offsetZone returns the zone for a key such as +05:30, -0800 or utc+2, or nil. A plus is east of Greenwich.
func offsetZone(key string) *time.Location {
	const maxMinutes = 14 * 60
	parts := offsetPattern.FindStringSubmatch(key)
	if parts == nil {
		return nil
	}
	sign := parts[1]
	hours, _ := strconv.Atoi(parts[2]) // The pattern allows only digits.
	minutes, _ := strconv.Atoi(cmp.Or(parts[3], "0"))
	total := hours*60 + minutes
	switch {
	case total == 0:
		return time.UTC
	case total > maxMinutes:
		return nil
	case sign == "-":
		total = -total
	}
	return time.FixedZone(fmt.Sprintf("%s%02d:%02d", sign, hours, minutes), total*60)
}

// IsOffset reports whether a zone from LoadZone was named by its offset.
func IsOffset(zone *time.Location) bool {
	return strings.HasPrefix(zone.String(), "+") || strings.HasPrefix(zone.String(), "-")
}
