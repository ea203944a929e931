package calendar

import "time"

// A rate counts what happened in a window, which is a span that ends now. Its days are those of UTC.

// WindowStart returns the beginning of the window that ends at a time. One that would reach
// back past the year 1 begins at the zero time, and so has everything in it.
func (s Span) WindowStart(end time.Time) time.Time {
	start, _ := s.Negated().AddTo(end, time.UTC)
	return start
}

// LeavesWindow returns when something that happened at t stops counting.
func (s Span) LeavesWindow(t time.Time) (time.Time, error) {
	end, err := s.AddTo(t, time.UTC)
	if err != nil || !s.WindowStart(end).Before(t) {
		return end, err
	}
	// A month after January 31 is February 28, but the window then begins on January 28.
	day, _ := Wall(end, time.UTC)
	return InRange((day + 1).At(0, time.UTC))
}
