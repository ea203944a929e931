package batch

import (
	"testing"
	"time"
)

func TestBatchesShrinkToHoldTheirLocksBrieflyAndGrowBack(t *testing.T) {
	var p Sizer
	for _, c := range []struct {
		each time.Duration
		want int
	}{{time.Millisecond, 200}, {15 * time.Millisecond, 25}, {time.Second, 1}, {time.Millisecond, 200}} {
		for range 10 {
			size := p.limit(200)
			p.note(size, time.Duration(size)*c.each)
		}
		if got := p.limit(200); got != c.want {
			t.Errorf("at %s a run, a batch has %d, want %d", c.each, got, c.want)
		}
	}
}
