package cli

import (
	"os"
	"runtime/debug"
	"sync"
)

// Go lets garbage grow as large as the data that is in use, and to 4 MiB at least. That doubles the memory of a long
// file, and collects a short one's many times for nothing. Collecting sooner costs little here, since most of what
// stays is columns of numbers, which are not scanned.
const (
	garbagePercent = 20
	leastGarbage   = 12 << 20
)

// ballast counts as data in use, and so raises the garbage that is allowed. It is never touched, and takes no memory.
var ballast []byte

// limitGarbage leaves the choice to a user who has set GOGC.
var limitGarbage = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" {
		return
	}
	ballast = make([]byte, leastGarbage*100/garbagePercent)
	debug.SetGCPercent(garbagePercent)
})
