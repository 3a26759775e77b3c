package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// limitGarbage has the collector follow allowedGarbage, unless the user has set GOGC.
var limitGarbage = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
})

// allowedGarbage returns how many bytes may pile up between collections. Go allows as many as are in use, which
// doubles the memory of a long file. But a collection costs only as much as there are pointers to follow, and
// columns of numbers have none.
func allowedGarbage(inUse, withPointers uint64) uint64 {
	const least, mostForPointers = 12 << 20, 96 << 20
	return max(least, inUse/5, min(2*withPointers, mostForPointers))
}

// paceCollector sets the time of the next collection, and runs again after it.
func paceCollector() {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	// Go counts a smaller heap as 4 MiB.
	inUse := max(heap[0].Value.Uint64(), 4<<20)
	withPointers := min(heap[1].Value.Uint64(), inUse)
	debug.SetGCPercent(int(100 * allowedGarbage(inUse, withPointers) / inUse))

	// Nothing points to this, so the next collection finds it.
	unused := new([64]byte)
	runtime.AddCleanup(unused, func(struct{}) { paceCollector() }, struct{}{})
}
