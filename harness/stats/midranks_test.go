package stats

import (
	"math"
	"slices"
	"testing"
)

func TestMidRanks(t *testing.T) {
	// scipy.stats.rankdata([3, 0, 7, -0.0, 3, 3]) gives 4, 1.5, 6, 1.5, 4, 4, which count from 1 and not from a half.
	got := MidRanks([]float64{3, 0, 7, math.Copysign(0, -1), 3, 3})
	if want := []float64{3.5, 1, 5.5, 1, 3.5, 3.5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
