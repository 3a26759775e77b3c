package parallel

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestEveryRowIsDoneOnce(t *testing.T) {
	for _, rows := range []int{0, 1, 2, 31, 1000} {
		calls := make([]atomic.Int32, rows)
		Rows(rows, func() func(row int) {
			return func(row int) { calls[row].Add(1) }
		})
		for row := range calls {
			if got := calls[row].Load(); got != 1 {
				t.Errorf("of %d rows, row %d was done %d times", rows, row, got)
			}
		}
	}
}

func TestAPanicOnAnyCoreReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "broken") {
			t.Errorf("recovered %q", cause)
		}
	}()
	// Each job waits for the other, so one of them is on another goroutine.
	var started sync.WaitGroup
	started.Add(2)
	Each(2, func(int) {
		started.Done()
		started.Wait()
		panic("broken")
	})
}
