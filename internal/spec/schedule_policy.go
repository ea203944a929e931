package spec

import "time"

// Ended reports whether the schedule has an end, which has passed.
func (s *Schedule) Ended(now time.Time) bool {
	end, ok := s.Timetable.End()
	return ok && now.After(end)
}

// OnlyScheduled reports whether, at a time, neither the API nor an event may start the flow.
func (f *Flow) OnlyScheduled(now time.Time) bool {
	s := f.Schedule
	return s != nil && s.OnlyScheduled && (!s.APIAfterEnd || !s.Ended(now))
}
