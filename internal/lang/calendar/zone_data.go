package calendar

import (
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/tzdb"
)

// A zoneSet has the zones of one release, by their names and by the keys of those. Each is parsed on first use.
type zoneSet map[string]func() *time.Location

func zones() zoneSet { return ZoneData.edition().zones() }

// firstZoneEdition returns the built-in release, or the machine's if that is newer.
func firstZoneEdition() *edition {
	if release := tzdb.NewerOnMachine(); release != nil {
		return zoneEdition(release.Version, func() *tzdb.Release { return release })
	}
	return zoneEdition(tzdb.BuiltInVersion(), tzdb.BuiltIn)
}

func unpackZoneEdition(packed []byte) (*edition, error) {
	release, err := tzdb.Unpack(packed)
	if err != nil {
		return nil, err
	}
	return zoneEdition(release.Version, func() *tzdb.Release { return release }), nil
}

// zoneEdition calls release only once a zone is needed, which spares most commands the unpacking.
func zoneEdition(version string, release func() *tzdb.Release) *edition {
	return &edition{
		version: version,
		pack:    sync.OnceValue(func() []byte { return release().Pack() }),
		zones:   sync.OnceValue(func() zoneSet { return newZoneSet(release()) }),
	}
}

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
