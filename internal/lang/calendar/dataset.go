package calendar

import (
	"sync"
	"sync/atomic"

	"github.com/morrow-engine/morrow/internal/platform/holidays"
	"github.com/morrow-engine/morrow/internal/platform/tzdb"
)

// A Dataset is facts about the world that governments change. Its version in a process only ever
// rises. Zones and calendars that were made earlier keep the version that they were made from.
type Dataset struct {
	Name string
	// Newer reports whether version a came after b.
	Newer func(a, b string) bool

	first  func() *edition
	unpack func(packed []byte) (*edition, error)
	// adopted is nil until Adopt has replaced first.
	adopted  atomic.Pointer[edition]
	adopting sync.Mutex
}

// An edition is one version of a dataset. It has either zones or holidays.
type edition struct {
	version  string
	pack     func() []byte
	zones    func() zoneSet
	holidays *holidays.Table
}

// The datasets.
var (
	ZoneData    = &Dataset{Name: "zones", Newer: tzdb.Newer, first: sync.OnceValue(firstZoneEdition), unpack: unpackZoneEdition}
	HolidayData = &Dataset{Name: "holidays", Newer: holidays.Newer, first: sync.OnceValue(firstHolidayEdition), unpack: unpackHolidayEdition}
	Datasets    = []*Dataset{ZoneData, HolidayData}
)

// DataVersions names the versions in use, as in "tzdata 2026f, holidays 0.93".
func DataVersions() string {
	return "tzdata " + ZoneData.Version() + ", holidays " + HolidayData.Version()
}

// Version returns the version in use.
func (d *Dataset) Version() string { return d.edition().version }

// Pack returns the version in use, and its data in the form that Adopt takes.
func (d *Dataset) Pack() (version string, packed []byte) {
	e := d.edition()
	return e.version, e.pack()
}

// Adopt has the process use what another has packed, if that is newer.
func (d *Dataset) Adopt(packed []byte) error {
	offered, err := d.unpack(packed)
	if err != nil {
		return err
	}
	d.adopting.Lock()
	defer d.adopting.Unlock()
	if d.Newer(offered.version, d.Version()) {
		d.adopted.Store(offered)
	}
	return nil
}

func (d *Dataset) edition() *edition {
	if adopted := d.adopted.Load(); adopted != nil {
		return adopted
	}
	return d.first()
}
