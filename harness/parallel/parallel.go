// Package parallel shares numbered jobs among the cores. Jobs that write only their own results
// give the same results on any number of cores.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Each calls work for 0 to jobs-1, and returns when all are done.
func Each(jobs int, work func(job int)) {
	Workers(jobs, func() func(job int) { return work })
}

// Workers is Each for work that needs scratch space. Each core calls newWorker once.
// A panic on any core reaches the caller once all have stopped, so that a server can recover from it.
func Workers(jobs int, newWorker func() func(job int)) {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	takeJobs := func() {
		defer func() {
			if cause := recover(); cause != nil {
				err := fmt.Errorf("%v\n%s", cause, debug.Stack())
				failure.CompareAndSwap(nil, &err)
			}
		}()
		work := newWorker()
		for {
			job := int(next.Add(1)) - 1
			if job >= jobs {
				return
			}
			work(job)
		}
	}
	var others sync.WaitGroup
	for range min(jobs, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(takeJobs)
	}
	if jobs > 0 {
		takeJobs()
	}
	others.Wait()
	if err := failure.Load(); err != nil {
		panic(*err)
	}
}

// Rows is Workers for jobs that are too small to hand out one by one.
func Rows(rows int, newWorker func() func(row int)) {
	// With several runs for each core, none waits long for the last.
	runs := min(rows, 16*runtime.GOMAXPROCS(0))
	Workers(runs, func() func(run int) {
		work := newWorker()
		return func(run int) {
			for row := rows * run / runs; row < rows*(run+1)/runs; row++ {
				work(row)
			}
		}
	})
}

// Map returns what convert makes of each item.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	Rows(len(items), func() func(row int) {
		return func(row int) { converted[row] = convert(items[row]) }
	})
	return converted
}
