package value

import (
	"crypto/rand"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"
)

// FirstIDAt returns an id that sorts after every id that NewID made before t, and before all
// later ids.
func FirstIDAt(t time.Time) string {
	var id ulid.ULID
	_ = id.SetTime(min(uint64(max(0, t.UnixMilli())), ulid.MaxTime())) // It refuses only what is beyond MaxTime.
	return strings.ToLower(id.String())
}

// TimeOfID returns when NewID made an id, or the zero time if it did not.
func TimeOfID(id string) time.Time {
	parsed, err := ulid.Parse(id)
	if err != nil {
		return time.Time{}
	}
	return parsed.Timestamp()
}

// IDs makes ids that sort in the order they were made, like NewID, but keeps their time close
// to a time that the caller trusts more than the machine's clock. The zero IDs is ready to
// use.
type IDs struct{ entropy *ulid.MonotonicEntropy }

// Near returns an id whose time is within a minute of t.
func (ids *IDs) Near(t time.Time) string {
	id := ulid.Make()
	earliest, latest := ulid.Timestamp(t.Add(-time.Minute)), ulid.Timestamp(t.Add(time.Minute))
	if id.Time() <= earliest || id.Time() >= latest {
		if ids.entropy == nil {
			ids.entropy = ulid.Monotonic(rand.Reader, 0)
		}
		id = ulid.MustNew(min(max(id.Time(), earliest), latest), ids.entropy)
	}
	return strings.ToLower(id.String())
}

// NewID returns an id that sorts after those this process made before it, so
// that inserts land at the end of an index.
func NewID() string { return strings.ToLower(ulid.Make().String()) }
