package tabular

import (
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

func inProject(t *testing.T, name string) Options {
	t.Helper()
	zone, err := calendar.LoadZone(name)
	if err != nil {
		t.Fatal(err)
	}
	return Options{ProjectZone: zone}
}

func TestTheZoneOfATime(t *testing.T) {
	berlin := Options{Zone: "Europe/Berlin"}
	for _, c := range []struct {
		heading, cell string
		options       Options
		want          string
	}{
		{"signed_at", "2027-07-01 12:00", berlin, "2027-07-01T10:00:00Z"},
		{"signed_at", "13/01/2027", berlin, "2027-01-12T23:00:00Z"},
		{"signed_at", "2027-07-01T12:00:00+01:00", berlin, "2027-07-01T11:00:00Z"},
		{"Signed At (UTC)", "2027-07-01 12:00", berlin, "2027-07-01T12:00:00Z"},
		{"signed_at_utc", "2027-07-01 12:00", berlin, "2027-07-01T12:00:00Z"},
		{"signedAtUtc", "2027-07-01 12:00", berlin, "2027-07-01T12:00:00Z"},
		{"Signed At [Asia/Tokyo]", "2027-07-01 12:00", Options{}, "2027-07-01T03:00:00Z"},
		{"Signed At (UTC+05:30)", "2027-07-01 12:00", Options{}, "2027-07-01T06:30:00Z"},
		{"Signed At (Pacific Time)", "2027-07-01 12:00", Options{}, "2027-07-01T19:00:00Z"},
		{"Signed At (UTC)", "2027-07-01 12:00 EDT", Options{}, "2027-07-01T16:00:00Z"},
		{"When (UTC)", "2027-07-01 12:00", Options{Zone: "Europe/Berlin", Rename: []string{"When (UTC)=signed_at"}}, "2027-07-01T12:00:00Z"},
		{"When (est)", "2027-07-01 12:00", Options{Rename: []string{"When (est)=signed_at"}}, "2027-07-01T12:00:00Z"},
		{"UTC time", "2027-07-01 12:00", Options{Zone: "Europe/Berlin", Rename: []string{"UTC time=signed_at"}}, "2027-07-01T12:00:00Z"},
		{"When (BRT)", "2027-07-01 12:00", Options{Zone: "America/Sao_Paulo", Rename: []string{"When (BRT)=signed_at"}}, "2027-07-01T15:00:00Z"},
		{"signed_at", "2027-07-01 12:00 GMT Standard Time", Options{}, "2027-07-01T11:00:00Z"},
		{"signed_at", "2027-07-01 12:00:00 -0300 BRT", Options{}, "2027-07-01T15:00:00Z"},
		{"Signed At (CET)", "2027-07-01 12:00+02:00", Options{}, "2027-07-01T10:00:00Z"},
		{"Signed At (CET)", "2027-07-01 12:00", berlin, "2027-07-01T10:00:00Z"},
		{"signed_at", "2027-01-15 12:00 CST", Options{Zone: "Asia/Shanghai"}, "2027-01-15T04:00:00Z"},
		{"signed_at", "2027-01-15 12:00 CST", inProject(t, "America/Chicago"), "2027-01-15T18:00:00Z"},
		{"signed_at", "2027-01-15 12:00 PST", inProject(t, "Asia/Manila"), "2027-01-15T04:00:00Z"},
		// The abbreviation tells which of the two half past ones is meant.
		{"signed_at", "2027-11-07 01:30 EST", inProject(t, "America/New_York"), "2027-11-07T06:30:00Z"},
	} {
		expect(t, oneColumn(c.heading, c.cell), c.options, holding("signed_at", `"`+c.want+`"`)...)
	}
	expect(t, `{"signed_at_utc": "2027-07-01 12:00"}`, berlin, `{"signed_at":"2027-07-01T12:00:00Z"}`)
	expect(t, oneSheet("Signed At (UTC)", styled(2, "46477.5")), berlin, `{"signed_at":"2027-03-31T12:00:00Z"}`)
	expect(t, oneColumn("end_date", "1806444000"), berlin, `{"end_date":"2027-03-31"}`)
}

func TestAZoneIsNotGuessed(t *testing.T) {
	newYork := inProject(t, "America/New_York")
	expectRefusal(t, oneColumn("signed_at", "2027-01-15 12:00 CST"), newYork, 2, "ends in CST, which has several meanings; give --zone")
	expectRefusal(t, oneColumn("signed_at", "2027-01-15 12:00 IST"), newYork, 2, "several meanings")
	expectRefusal(t, oneColumn("Signed At (CET)", "2027-07-01 12:00"), newYork, 2, "give --zone")
	for _, heading := range []string{"When (BRT)", "When (Pacific Daylight Time)", "When (UTC+01:00) Amsterdam"} {
		expectRefusal(t, oneColumn(heading, "2027-07-01 12:00"), Options{Rename: []string{heading + "=signed_at"}}, 2, "give --zone")
	}
	expectRefusal(t, oneColumn("Signed At (PST)", "2027-01-15 09:00"), Options{Zone: "Europe/Berlin"}, 2, "that it stands for")
	expectRefusal(t, oneColumn("signed_at", "2027-07-01 9:00-5:00 PM"), newYork, 2, "is not a date")
	expectRefusal(t, oneColumn("signed_at", "2027-07-01 12:00 UTC or later"), newYork, 2, "is not a date")
	expectRefusal(t, oneColumn("signed_at", "2027-07-01 12:00"), Options{Zone: "Mars/Base"}, 0, "is not a time zone")
}
