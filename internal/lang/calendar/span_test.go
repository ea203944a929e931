package calendar

import (
	"errors"
	"math"
	"testing"
	"time"
)

func TestAddToDate(t *testing.T) {
	for _, c := range []struct {
		from string
		span Span
		want string
	}{
		{"2027-03-31", Span{}, "2027-03-31"},
		{"2027-03-31", Span{-1, Month}, "2027-02-28"},
		{"2028-01-31", Span{1, Month}, "2028-02-29"},
		{"2028-02-29", Span{1, Year}, "2029-02-28"},
		{"1970-01-03", Span{-2, Week}, "1969-12-20"},
		{"2027-01-15", Span{1, BusinessDay}, "2027-01-18"},
		{"2027-01-17", Span{-1, BusinessDay}, "2027-01-15"},
		{"9999-12-30", Span{1, Day}, "9999-12-31"},
	} {
		if got, err := c.span.AddToDate(date(c.from)); err != nil || got != date(c.want) {
			t.Errorf("%s + %v = %v, %v; want %s", c.from, c.span, got, err, c.want)
		}
	}
	if _, err := (Span{2, Hour}).AddToDate(0); err == nil {
		t.Error("hours were added to a date")
	}
}

func TestAddToAcrossAClockChange(t *testing.T) {
	from, zone := instant("2027-03-12T09:00:00-05:00"), must(LoadZone("America/New_York"))
	for span, want := range map[Span]string{
		{48, Hour}:       "2027-03-14T10:00:00-04:00",
		{2, Day}:         "2027-03-14T09:00:00-04:00",
		{1, BusinessDay}: "2027-03-15T09:00:00-04:00",
	} {
		if got, err := span.AddTo(from, zone); err != nil || !got.Equal(instant(want)) {
			t.Errorf("%v later is %v, %v; want %s", span, got, err, want)
		}
	}
}

func TestHugeSpansAreOutOfRange(t *testing.T) {
	for unit := Second; unit <= BusinessDay; unit++ {
		for _, n := range []int64{math.MinInt64, -maxSpanCount, maxSpanCount, math.MaxInt64} {
			if got, err := (Span{n, unit}).AddTo(time.Unix(0, 0), time.UTC); !errors.Is(err, ErrRange) {
				t.Errorf("%v gave %v, %v", Span{n, unit}, got, err)
			}
		}
	}
}
