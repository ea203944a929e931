// Package clock is the only place that reads the machine's time, so that tests
// and the demo can put everything else on a clock that they move.
package clock

import (
	"sync/atomic"
	"time"
)

// A Clock tells the time, in UTC and to the microsecond that databases keep.
type Clock interface {
	Now() time.Time
}

// System is the machine's clock.
type System struct{}

// Now implements Clock.
func (System) Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

// Virtual stands still until it is set.
type Virtual struct{ micros atomic.Int64 }

// NewVirtual returns a clock that shows start.
func NewVirtual(start time.Time) *Virtual {
	var v Virtual
	v.Set(start)
	return &v
}

// Now implements Clock.
func (v *Virtual) Now() time.Time { return time.UnixMicro(v.micros.Load()).UTC() }

// Set moves the clock to t.
func (v *Virtual) Set(t time.Time) { v.micros.Store(t.UnixMicro()) }

// Shifted ticks with the machine's clock, at a distance that can grow.
type Shifted struct{ ahead atomic.Int64 }

// Now implements Clock.
func (s *Shifted) Now() time.Time { return System{}.Now().Add(time.Duration(s.ahead.Load())) }

// Advance puts the clock forward by d.
func (s *Shifted) Advance(d time.Duration) { s.ahead.Add(int64(d.Truncate(time.Microsecond))) }

// Stopwatch returns a function that tells how much real time has passed since
// the call. It is for budgets and rates, never for deciding what is due.
func Stopwatch() func() time.Duration {
	start := time.Now()
	return func() time.Duration { return time.Since(start) }
}
