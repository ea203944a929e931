// Package calendar is Morrow's arithmetic on dates and times. It is pure: the
// zone is always an argument, never the process's.
//
// Every wall time becomes an instant through Date.At, so clock changes are
// handled in one place: a time in a gap is the first instant after the gap,
// and a time that occurs twice is its first occurrence.
//
// Zones and public holidays come from two Datasets, of which a process uses the newest versions that it has met.
package calendar
