package batch

import (
	"sync"
	"time"
)

// longestLock is how long a batch should keep the application from its records.
const longestLock = 500 * time.Millisecond

// A Sizer shrinks a lane's batches when they hold their locks too long, and lets
// them grow back. A nil Sizer leaves them at the size that the flow asks for.
type Sizer struct {
	mu sync.Mutex
	// most is the largest size allowed. It is 0 until a batch has been too slow.
	most int
}

func (s *Sizer) limit(asked int) int {
	if s == nil {
		return asked
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.most == 0 {
		return asked
	}
	return min(asked, s.most)
}

// note adjusts the size after a batch that held its locks for some time. It aims
// below longestLock, so that ordinary variation does not cross it.
func (s *Sizer) note(size int, lockedFor time.Duration) {
	if s == nil || size == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	fits := max(1, int(time.Duration(size)*(longestLock*3/4)/max(lockedFor, time.Millisecond)))
	if lockedFor > longestLock {
		s.most = fits
	} else if size == s.most {
		s.most = max(size, min(fits, 2*size))
	}
}
