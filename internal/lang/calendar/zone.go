package calendar

import (
	"fmt"
	"regexp"
	"time"
	_ "time/tzdata" // Small containers and Windows have no zone files.

	lru "github.com/hashicorp/golang-lru/v2"
)

// Names come from records, so the cache is bounded, though it has room for every
// real zone. It keeps misses too, as nil, since each costs a search of the disk.
var zones, _ = lru.New[string, *time.Location](1024) // Fails only for a size below 1.

// Every part of a real name starts with a capital. That rules out the other
// things in a system's zone folder, such as "localtime" and "right/UTC".
var zonePattern = regexp.MustCompile(`^[A-Z][\w+-]{0,31}(/[A-Z][\w+-]{0,31}){0,2}$`)

// LoadZone returns the zone with the given IANA name. It refuses the names that
// stand for the machine's own zone. It is safe for concurrent use.
func LoadZone(name string) (*time.Location, error) {
	zone, known := zones.Get(name)
	if !known && name != "Local" && zonePattern.MatchString(name) {
		zone, _ = time.LoadLocation(name) // Its errors say no more than the one below.
		zones.Add(name, zone)
	}
	if zone == nil {
		return nil, fmt.Errorf(`%q is not a time zone; use a name such as "Europe/Berlin" or "UTC"`, name)
	}
	return zone, nil
}
