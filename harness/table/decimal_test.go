package table

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestAPlainDecimalHasTheBitsThatStrconvGives(t *testing.T) {
	cells := []string{"", "-", ".", "-.", "0", "-0", "-0.0", "5.", ".5", "1.2.3", "--1", "1-", "999999999999999",
		"9007199254740993", "0.00000000000001", ".999999999999999", "1e5", "+1", "1 "}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(64), 10)
		point := random.IntN(len(digits) + 1)
		cells = append(cells, "-"[:random.IntN(2)]+digits[:point]+"."+digits[point:], digits)
	}
	plain := 0
	for _, cell := range cells {
		got, point, isPlain := plainDecimal(cell)
		if !isPlain {
			continue
		}
		plain++
		want, err := strconv.ParseFloat(cell, 64)
		if err != nil || math.Float64bits(got) != math.Float64bits(want) || point != strings.Index(cell, ".") {
			t.Fatalf("%q is %v with a point at %d, want %v (%v)", cell, got, point, want, err)
		}
	}
	// Numbers below 2^49 have at most 15 digits, and 49 of the 64 shifts give one.
	if plain < len(cells)*3/4 {
		t.Errorf("only %d of %d cells were read", plain, len(cells))
	}
}
