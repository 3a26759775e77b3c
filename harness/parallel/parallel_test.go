package parallel

import (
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
