package api

import (
	"io"
	"net/http"
	"sync/atomic"
)

// A webhook's body is read before its signature can be checked, so anyone can send one.
const (
	// maxHookBytes is the most that GitHub sends.
	maxHookBytes = 25 << 20
	// The bodies in memory come to at most allHookBytes, apart from the first freeHookBytes of each.
	allHookBytes  = 4 * maxHookBytes
	freeHookBytes = 64 << 10
	// Only maxLargeHooks of those over smallHookBytes are parsed at once. The others wait.
	smallHookBytes = 1 << 20
	maxLargeHooks  = 2
)

// A chargedBody counts what is read from it against a total, as that arrives. So one that
// stalls keeps no more from others than it has sent.
type chargedBody struct {
	body  io.Reader
	total *atomic.Int64
	read  int64
}

func (b *chargedBody) charged() int64 { return max(0, b.read-freeHookBytes) }

func (b *chargedBody) Read(p []byte) (int, error) {
	n, err := b.body.Read(p)
	before := b.charged()
	b.read += int64(n)
	more := b.charged() - before
	if more > 0 && b.total.Add(more) > allHookBytes {
		return n, newProblem(http.StatusServiceUnavailable, "too many large deliveries are arriving at once; send it again")
	}
	return n, err
}

// release gives back what the body was charged.
func (b *chargedBody) release() { b.total.Add(-b.charged()) }
