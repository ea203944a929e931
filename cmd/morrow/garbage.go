package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// softLimit is the memory at which garbage is collected early. The collector would otherwise let
// the heap grow to twice what a large input holds.
const softLimit = 360 << 20

// boundGarbage sets the runtime's memory limit, unless the operator has. The limit stays a quarter
// above what is live, so that a process which needs more does not collect all the time.
func boundGarbage() {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	debug.SetMemoryLimit(max(softLimit, live+live/4))
	// Nothing holds this pointer, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) { boundGarbage() }, struct{}{})
}
