package alerts

import "github.com/morrow-engine/morrow/internal/store"

// A history is a flow's days, from yesterday back to the first on which it is known to have run.
type history []store.Outcomes

func (h history) day(back int) store.Outcomes {
	if back >= len(h) {
		return store.Outcomes{}
	}
	return h[back]
}

// jumped reports whether yesterday was far busier than the busiest other day. That
// allows for any rhythm, once there are five weeks in which a monthly one must show.
func (h history) jumped() (most int64, jumped bool) {
	for _, d := range h[1:] {
		most = max(most, d.Started)
	}
	return most, len(h) > 35 && h[0].Started >= 100 && h[0].Started > 3*most
}

// dropped reports whether nothing started yesterday, on a day of the week and of the month that is usually busy.
func (h history) dropped(monthAgo int) (least int64, dropped bool) {
	const busy = 20
	least = min(h.day(7).Started, h.day(14).Started, h.day(21).Started, h.day(28).Started)
	// An empty day a month ago tells of the month only if its weekday was busy the week after.
	restsMonthly := h.day(monthAgo).Started == 0 && h.day(monthAgo-7).Started >= busy
	return least, h[0].Started == 0 && least >= busy && !restsMonthly
}

func failures(o store.Outcomes) int64 { return o.Retried + o.Failed }

func rate(o store.Outcomes) float64 { return min(1, float64(failures(o))/float64(max(o.Attempts, 1))) }

// usual sums the five weeks before yesterday.
func (h history) usual() (sum store.Outcomes) {
	for _, d := range h[1:min(len(h), 36)] {
		sum.Add(d)
	}
	return sum
}

// beganFailing reports whether far more of yesterday's attempts failed than is usual, for that weekday too.
func (h history) beganFailing() bool {
	usual := h.usual()
	now := rate(h[0])
	enoughData := len(h) > 7 && usual.Attempts >= 50 && failures(h[0]) >= 10
	usualForWeekday := 2*min(rate(h.day(7)), rate(h.day(14))) >= now
	return enoughData && now >= max(0.1, 3*rate(usual)) && !usualForWeekday
}

// recovered reports whether the failure rate is back to usual. Its threshold is
// below that of beganFailing, so that an alert does not come and go.
func (h history) recovered() bool {
	return h[0].Attempts > 0 && rate(h[0]) < max(0.05, min(0.5, 1.5*rate(h.usual())))
}
