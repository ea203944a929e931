package calendar

import (
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/tzdb"
)

// A zoneSet has the zones of one release, by their names and by the keys of those. Each is parsed on first use.
type zoneSet map[string]func() *time.Location

var zones = sync.OnceValue(func() zoneSet {
	if release := tzdb.NewerOnMachine(); release != nil {
		return newZoneSet(release)
	}
	return newZoneSet(tzdb.BuiltIn())
})

func newZoneSet(release *tzdb.Release) zoneSet {
	set := make(zoneSet, 2*len(release.Files))
	for name, file := range release.Files {
		set[name] = sync.OnceValue(func() *time.Location {
			if name == "UTC" {
				return time.UTC
			}
			zone, _ := time.LoadLocationFromTZData(name, file) // Each file was tried when its folder was read.
			return zone
		})
		set[zoneKey(name)] = set[name]
	}
	return set
}

// find returns the zone with an IANA name or the key of one, or nil.
func (s zoneSet) find(name string) *time.Location {
	if load := s[name]; load != nil {
		return load()
	}
	return nil
}
