package debug

import (
	"testing"
	"time"
)

// HoldAtMost shortens how long a run may take, for the length of a test.
func HoldAtMost(t *testing.T, d time.Duration) {
	was := longestLock
	longestLock = d
	t.Cleanup(func() { longestLock = was })
}
