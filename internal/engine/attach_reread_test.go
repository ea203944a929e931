package engine_test

import (
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// These tests are of a field that comes to read its rows otherwise, though no row has changed.

// billsWith is bills, with a refinement of the object's fields.
func billsWith(fields string) string {
	return strings.Replace(bills, "writable: true", "writable: true, fields: {"+fields+"}", 1)
}

func TestADeployThatRereadsADateMovesItsTimersAndRunsNoneAgain(t *testing.T) {
	for name, c := range map[string]struct{ fields, due string }{
		"a zone":         {`due: {zone: America/New_York}`, "2100-01-04T22:20:00Z"},
		"another column": {`due: {column: later}, first: {column: due}`, "2100-01-04T14:00:00Z"},
	} {
		t.Run(name, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				r := rig.Application(t, url, `CREATE TABLE bills `+billColumns+`; ALTER TABLE bills ADD later timestamp DEFAULT '`+minute(300)+`'`, bills+billWaits)
				r.Save("bill", billJSON("ran", 5), billJSON("ahead", 500))
				r.Elapse(10 * time.Minute)
				r.Apply(billsWith(c.fields) + billWaits)
				r.Drain()
				r.Expect("morrow.pending", "flow record due", "dun ahead "+c.due, "await ahead "+c.due)
				r.Elapse(day)
				r.Expect("seen", "what", "ran", "late ran", "ahead", "late ahead")
			})
		})
	}
}

func TestADeployThatMakesADateReadableArmsItsRecords(t *testing.T) {
	r := rig.Application(t, "", `CREATE TABLE bills `+billColumns+`; INSERT INTO bills (id, due) VALUES ('ahead', 4102790400000), ('past', 1e12)`, bills)
	r.Apply(billsWith(`due: {unit: milliseconds}`))
	r.Expect("morrow.pending", "record due", "ahead 2100-01-05T00:00:00Z")
}

func TestADeployThatFollowsARenamedColumnStillCatchesUp(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns+`; INSERT INTO bills (id) VALUES ('missed')`, bills)
	r.Exec(`ALTER TABLE bills RENAME due TO owed`, `UPDATE bills SET owed = '`+minute(5)+`'`)
	r.Elapse(10 * time.Minute)
	r.Apply(billsWith(`due: {column: owed}`))
	r.Elapse(2 * time.Hour)
	r.Expect("seen", "what", "missed")
}

func TestALocalTimeThatIsRetypedToAnInstantKeepsItsMeaning(t *testing.T) {
	project := billsWith(`due: {zone: Europe/Berlin}`)
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns, project)
	r.Save("bill", billJSON("a", 500))
	r.Drain()
	r.Exec(`ALTER TABLE bills ALTER due TYPE timestamptz USING due AT TIME ZONE 'Europe/Berlin'`, `INSERT INTO bills VALUES ('b', 'open', '`+minute(500)+`Z')`)
	r.Drain()
	r.Expect("bill", "id due", "a 2100-01-04T17:20:00Z", "b 2100-01-04T17:20:00Z")
	r.Expect("morrow.pending", "record due", "a 2100-01-04T17:20:00Z", "b 2100-01-04T17:20:00Z")
	expectWarning(t, r.Apply(project), "zone is for a timestamp without a time zone")
	expectRefusal(t, r, billsWith(`due: {zone: Europe/Paris}`), "zone is for a timestamp without a time zone")
}
