package flow_test

import (
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestWhenAnArmIsDue(t *testing.T) {
	for _, c := range []struct {
		arm, due string
		follows  bool
	}{
		{arm: `{after: 90 minutes}`, due: "2027-01-04 10:30:00"},
		{arm: `{after: 5 business days}`, due: "2027-01-11 09:00:00"},
		{arm: `{at: 2027-02-01, time: "08:00", zone: Europe/Berlin}`, due: "2027-02-01 07:00:00"},
		{arm: `{at: 2020-01-01}`, due: "2027-01-04 09:00:00"},
		{arm: `{at: 3 days before due, time: "10:00"}`, due: "2027-01-17 10:00:00", follows: true},
	} {
		arm := newFake(t, "steps: [wait: ["+c.arm+"]]").run(t).Pause.Arms[0]
		if due := arm.Due.UTC().Format(time.DateTime); due != c.due || (arm.Rule != nil) != c.follows {
			t.Errorf("%s: got %s with the rule %v, want %s", c.arm, due, arm.Rule, c.due)
		}
	}
}

func TestARuleFollowsItsDate(t *testing.T) {
	rule := flow.Rule{Field: "due", N: -3, Unit: "day", Before: true, Clock: new(int64(10 * 3600)), Zone: "UTC"}
	for _, c := range []struct {
		date, due string
		tooLate   bool
	}{
		{date: "2027-02-10", due: "2027-02-07 10:00:00"},
		{date: "2027-01-04", due: "2027-01-01 10:00:00"},
		{date: "2027-01-03", due: "2026-12-31 10:00:00", tooLate: true},
	} {
		got, err := rule.Time(value.ReadStored(c.date, value.TypeOf(value.Date)), nil, now)
		if err != nil || got.Due.UTC().Format(time.DateTime) != c.due || got.TooLate != c.tooLate {
			t.Errorf("%s: got %+v, %v", c.date, got, err)
		}
	}
}
