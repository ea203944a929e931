package store

import (
	"encoding/json"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// ClockPaused is the Due and the Nominal of a timer whose clock is paused. It differs
// from Never so that the index of work tells such timers from all else that has no time.
var ClockPaused = Never.Add(-calendar.Tick)

// IsTime reports whether a Due is a time, and neither Never nor ClockPaused.
func IsTime(due time.Time) bool { return due.Before(ClockPaused) }

// IsPaused reports whether it is a timer whose clock is paused.
func (w *Work) IsPaused() bool { return w.Nominal.Equal(ClockPaused) }

// FormatPauses returns a State's Pauses, which lists when each began and ended, in microseconds.
func FormatPauses(pauses []calendar.Pause) string {
	if len(pauses) == 0 {
		return ""
	}
	var edges []int64
	for _, p := range pauses {
		edges = append(edges, p.From.UnixMicro())
		if !p.To.IsZero() {
			edges = append(edges, p.To.UnixMicro())
		}
	}
	return marshal(edges)
}

// ParsePauses undoes FormatPauses.
func ParsePauses(text string) (pauses []calendar.Pause) {
	if text == "" {
		return nil
	}
	var edges []int64
	if json.Unmarshal([]byte(text), &edges) != nil {
		return nil
	}
	for i, edge := range edges {
		if at := time.UnixMicro(edge).UTC(); i%2 == 0 {
			pauses = append(pauses, calendar.Pause{From: at})
		} else {
			pauses[i/2].To = at
		}
	}
	return pauses
}
