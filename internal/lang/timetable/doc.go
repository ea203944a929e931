// Package timetable works out when a schedule comes due. It is pure: the present, the
// zone and the time of deploying are all arguments.
//
// A timetable is a fixed set of whole seconds. No answer depends on an earlier answer, so
// errors never accumulate, and a clock change neither loses a firing nor doubles it. Next
// and Last read that set through the same walk, whose cost grows with the days it covers
// and not with the firings in them.
package timetable
