package calendar

import (
	"errors"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func on(day string) Anchor { return OnDate(date(day)) }

func exactly(t string) Anchor { return AtInstant(instant(t)) }

// inNewYork completes m with that zone and, unless it is "", a time of day.
func inNewYork(m Moment, clock string) Moment {
	m.Zone = must(LoadZone("America/New_York"))
	if clock != "" {
		m.Clock, m.HasClock = must(ParseClock(clock)), true
	}
	return m
}

func TestFirst(t *testing.T) {
	for name, c := range map[string]struct {
		anchor      Anchor
		offset      Span
		clock, want string
	}{
		"a date is its midnight":     {on("2027-03-31"), Span{}, "", "2027-03-31T00:00:00-04:00"},
		"days before, at a time":     {on("2027-03-31"), Span{-30, Day}, "09:00", "2027-03-01T09:00:00-05:00"},
		"hours before a date":        {on("2027-03-31"), Span{-2, Hour}, "", "2027-03-30T22:00:00-04:00"},
		"hours before a date's time": {on("2027-03-31"), Span{-2, Hour}, "09:00", "2027-03-31T07:00:00-04:00"},
		"into a gap":                 {on("2027-03-13"), Span{1, Day}, "02:30", "2027-03-14T03:00:00-04:00"},
		"out of a gap":               {on("2027-03-14"), Span{1, Day}, "02:30", "2027-03-15T02:30:00-04:00"},
		"days keep the wall clock":   {exactly("2027-03-13T15:00:00-05:00"), Span{1, Day}, "", "2027-03-14T15:00:00-04:00"},
		"hours are elapsed":          {exactly("2027-03-13T15:00:00-05:00"), Span{24, Hour}, "", "2027-03-14T16:00:00-04:00"},
		"the day is the zone's":      {exactly("2027-03-02T03:00:00Z"), Span{}, "09:00", "2027-03-01T09:00:00-05:00"},
		"hours choose the day":       {exactly("2027-03-01T23:00:00-05:00"), Span{2, Hour}, "09:00", "2027-03-02T09:00:00-05:00"},
		"the second 01:30 stays so":  {exactly("2027-11-07T01:30:00-05:00"), Span{0, Day}, "", "2027-11-07T01:30:00-05:00"},
		"the calendar counts":        {on("2027-01-15"), Span{2, BusinessDay}, "10:30", "2027-01-20T10:30:00-05:00"},
	} {
		m := inNewYork(Moment{Anchor: c.anchor, Offset: c.offset, Calendar: must(New(nil, "US", nil))}, c.clock)
		if got, err := m.First(); err != nil || !got.Equal(instant(c.want)) {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestNext(t *testing.T) {
	for name, c := range map[string]struct {
		anchor                 Anchor
		repeat                 Span
		clock, notBefore, want string
	}{
		"the first is ahead":     {on("2027-01-31"), Span{}, "", "2027-01-01T00:00:00Z", "2027-01-31T00:00:00-05:00"},
		"the very instant":       {on("2027-01-31"), Span{1, Day}, "", "2027-02-02T00:00:00-05:00", "2027-02-02T00:00:00-05:00"},
		"a short month":          {on("2027-01-31"), Span{1, Month}, "", "2027-02-01T00:00:00Z", "2027-02-28T00:00:00-05:00"},
		"after a short month":    {on("2027-01-31"), Span{1, Month}, "", "2027-03-01T00:00:00Z", "2027-03-31T00:00:00-04:00"},
		"a leap birthday":        {on("1992-02-29"), Span{1, Year}, "09:00", "2027-03-01T00:00:00Z", "2028-02-29T09:00:00-05:00"},
		"after a first in a gap": {on("2027-03-14"), Span{1, Day}, "02:30", "2027-03-15T00:00:00Z", "2027-03-15T02:30:00-04:00"},
		"elapsed hours":          {on("2027-03-13"), Span{24, Hour}, "09:00", "2027-03-14T00:00:00Z", "2027-03-14T10:00:00-04:00"},
		"every second for ever":  {on("1990-01-01"), Span{1, Second}, "", "9000-01-01T00:00:00.5Z", "9000-01-01T00:00:01Z"},
		"business days":          {on("2027-01-14"), Span{2, BusinessDay}, "09:00", "2027-01-15T00:00:00Z", "2027-01-19T09:00:00-05:00"},
	} {
		m := inNewYork(Moment{Anchor: c.anchor, Repeat: c.repeat, Calendar: must(New(nil, "US", nil))}, c.clock)
		if got, err := m.Next(instant(c.notBefore)); err != nil || !got.Equal(instant(c.want)) {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestNextWhenThereIsNone(t *testing.T) {
	for m, want := range map[Moment]error{
		{Anchor: on("2027-01-01")}:                                    ErrNoRepeat,
		{Anchor: on("2027-01-01"), Repeat: Span{0, Day}}:              ErrNoRepeat,
		{Anchor: on("2027-01-01"), Repeat: Span{1, Year}}:             ErrRange,
		{Anchor: on("2027-01-01"), Repeat: Span{math.MaxInt64, Hour}}: ErrRange,
		{Anchor: on("9999-12-31"), Offset: Span{1, Day}}:              ErrRange,
		{Anchor: on("0001-01-01"), Offset: Span{-1, Second}}:          ErrRange,
	} {
		if got, err := m.Next(instant("9999-06-01T00:00:00Z")); !errors.Is(err, want) {
			t.Errorf("%+v gave %v, %v; want %v", m, got, err, want)
		}
	}
}

func TestOver(t *testing.T) {
	for _, c := range []struct {
		anchor Anchor
		now    string
		want   bool
	}{
		{on("2017-10-14"), "2017-10-14T23:59:59.999-03:00", false},
		{on("2017-10-14"), "2017-10-15T01:00:00-02:00", true},
		{on("2018-02-17"), "2018-02-17T23:30:00-03:00", false},
		{exactly("2027-01-01T09:00:00Z"), "2027-01-01T09:00:00Z", false},
		{exactly("2027-01-01T09:00:00Z"), "2027-01-01T09:00:00.000001Z", true},
	} {
		if got := c.anchor.Over(instant(c.now), must(LoadZone("America/Sao_Paulo"))); got != c.want {
			t.Errorf("%+v at %s: got %t", c.anchor, c.now, got)
		}
	}
}

// stepWall moves a wall time by a span of days or longer, the slow way.
func stepWall(wall time.Time, s Span) time.Time {
	switch s.Unit {
	case Month:
		moved := wall.AddDate(0, int(s.N), 0)
		if moved.Day() != wall.Day() {
			return moved.AddDate(0, 0, -moved.Day())
		}
		return moved
	case BusinessDay:
		for left, step := s.N, min(max(s.N, -1), 1); left != 0; {
			if wall = wall.AddDate(0, 0, int(step)); wall.Weekday() != time.Saturday && wall.Weekday() != time.Sunday {
				left -= step
			}
		}
		return wall
	default:
		return wall.AddDate(0, 0, int(s.N))
	}
}

func TestNextMatchesWalkingThroughTheRepeats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		zone, near := nearChange(t)
		m := Moment{
			Zone:     zone,
			Offset:   Span{rapid.Int64Range(-2, 2).Draw(t, "offset"), rapid.SampledFrom([]Unit{Day, BusinessDay}).Draw(t, "in")},
			Repeat:   Span{rapid.Int64Range(1, 3).Draw(t, "every"), rapid.SampledFrom([]Unit{Hour, Day, Month, BusinessDay}).Draw(t, "of")},
			HasClock: true,
		}
		wall := wallOf(near, zone).Add(time.Duration(rapid.IntRange(-4, 4).Draw(t, "shift")) * quarter)
		wall = wall.AddDate(0, 0, -rapid.IntRange(0, 5).Draw(t, "earlier"))
		day, clock := Wall(wall, time.UTC)
		m.Anchor, m.Clock = OnDate(day), clock
		notBefore := near.Add(time.Duration(rapid.IntRange(-48, 200).Draw(t, "hours")) * time.Hour)

		wall = stepWall(wall, m.Offset)
		want := watchClock(wall, zone)
		for count := int64(1); want.Before(notBefore); count++ {
			if m.Repeat.Unit == Hour {
				want = want.Add(time.Duration(m.Repeat.N) * time.Hour)
			} else {
				want = watchClock(stepWall(wall, Span{count * m.Repeat.N, m.Repeat.Unit}), zone)
			}
		}
		if got, err := m.Next(notBefore); err != nil || !got.Equal(want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func BenchmarkMoment(b *testing.B) {
	now := instant("2027-01-04T09:00:00Z")
	for name, m := range map[string]Moment{
		"first":         {Anchor: on("2027-03-31"), Offset: Span{-30, Day}},
		"business days": {Anchor: on("2027-03-31"), Offset: Span{-30, BusinessDay}, Calendar: must(New(nil, "US", nil))},
		"yearly":        {Anchor: on("1990-05-17"), Repeat: Span{1, Year}},
		"every second":  {Anchor: on("1990-05-17"), Repeat: Span{1, Second}},
	} {
		m = inNewYork(m, "09:00")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(m.Next(now))
			}
		})
	}
}

func TestNextRepeatsTheAnchor(t *testing.T) {
	for name, c := range map[string]struct {
		anchor          Anchor
		offset          Span
		notBefore, want string
	}{
		"before each 1st":     {on("2027-03-01"), Span{-5, Day}, "2027-03-01T00:00:00Z", "2027-03-27T00:00:00-04:00"},
		"after each last day": {on("2027-01-31"), Span{1, Day}, "2027-03-02T00:00:00Z", "2027-04-01T00:00:00-04:00"},
		"a month before":      {on("2027-01-31"), Span{-1, Month}, "2027-01-01T00:00:00Z", "2027-01-31T00:00:00-05:00"},
		"a year after":        {on("2027-01-31"), Span{1, Year}, "2028-02-01T00:00:00Z", "2028-02-29T00:00:00-05:00"},
		"elapsed hours":       {exactly("2027-02-01T01:00:00-05:00"), Span{-2, Hour}, "2027-03-02T00:00:00Z", "2027-03-31T23:00:00-04:00"},
		"an anchor in a gap":  {exactly("2027-02-14T02:30:00-05:00"), Span{-1, Day}, "2027-03-01T00:00:00Z", "2027-03-13T02:30:00-05:00"},
		"business days":       {on("2027-02-01"), Span{-1, BusinessDay}, "2027-03-01T00:00:00Z", "2027-03-31T00:00:00-04:00"},
	} {
		m := inNewYork(Moment{Anchor: c.anchor, Offset: c.offset, Repeat: Span{1, Month}, RepeatsAnchor: true}, "")
		if got, err := m.Next(instant(c.notBefore)); err != nil || !got.Equal(instant(c.want)) {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, c.want)
		}
	}
}
