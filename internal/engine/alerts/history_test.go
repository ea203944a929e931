package alerts

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/store"
)

// A flow that keeps to a rhythm, with some noise, raises nothing on any day from its first.
func TestRhythmsRaiseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var week [7]int64
		for i := range week {
			week[i] = rapid.SampledFrom([]int64{0, 0, 3, 40, 5000}).Draw(t, "weekday")
		}
		date, extra := rapid.IntRange(1, 28).Draw(t, "date"), rapid.SampledFrom([]int64{0, 100_000}).Draw(t, "monthly")
		day := time.Date(2027, 1, rapid.IntRange(1, 365).Draw(t, "first"), 0, 0, 0, 0, time.UTC)
		var h history
		for range 150 {
			day = day.AddDate(0, 0, 1)
			n := week[day.Weekday()]
			if day.Day() == date {
				n += extra
			}
			if n = n * rapid.Int64Range(70, 130).Draw(t, "noise") / 100; n == 0 && h == nil {
				continue
			}
			h = append(history{{Started: n, Attempts: n, Failed: n / 50}}, h[:min(len(h), keptDays-1)]...)
			_, jumped := h.jumped()
			_, dropped := h.dropped(int(day.Sub(day.AddDate(0, -1, 0)).Hours() / 24))
			if jumped || dropped || h.beganFailing() {
				t.Fatalf("on %s: jumped %t, dropped %t, failing %t", day, jumped, dropped, h.beganFailing())
			}
		}
	})
}

func TestUnusualDays(t *testing.T) {
	for name, c := range map[string]struct {
		days                     int
		usual                    int64
		last                     store.Outcomes
		jumped, dropped, failing bool
	}{
		"jump":             {40, 50, store.Outcomes{Started: 151, Attempts: 151}, true, false, false},
		"jump, new flow":   {20, 50, store.Outcomes{Started: 5000, Attempts: 5000}, false, false, false},
		"jump, tiny":       {40, 2, store.Outcomes{Started: 60, Attempts: 60}, false, false, false},
		"drop":             {40, 50, store.Outcomes{}, false, true, false},
		"drop, new flow":   {20, 50, store.Outcomes{}, false, false, false},
		"drop, tiny":       {40, 5, store.Outcomes{}, false, false, false},
		"failing":          {10, 50, store.Outcomes{Started: 50, Attempts: 50, Retried: 12}, false, false, true},
		"failing, new":     {3, 50, store.Outcomes{Started: 50, Attempts: 50, Retried: 50}, false, false, false},
		"failing, too few": {40, 5, store.Outcomes{Started: 5, Attempts: 5, Failed: 5}, false, false, false},
	} {
		h := history{c.last}
		for range c.days {
			h = append(h, store.Outcomes{Started: c.usual, Attempts: c.usual})
		}
		_, jumped := h.jumped()
		if _, dropped := h.dropped(31); jumped != c.jumped || dropped != c.dropped || h.beganFailing() != c.failing {
			t.Errorf("%s: jumped %t, dropped %t, failing %t", name, jumped, dropped, h.beganFailing())
		}
	}
}
