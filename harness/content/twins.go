package content

import (
	"math/bits"

	"heldout/harness/coded"
)

// Extend returns the key of a list, given that of its start and that of its last item.
func Extend(start, last uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	return (bits.RotateLeft64(start, 29) + last + 1) * odd
}

// RowKeys returns a key for each row, which is the same for rows that are the same in every column.
func RowKeys(columns []Column) []uint64 {
	keys := make([]uint64, len(columns[0].Codes))
	for _, column := range columns {
		for row := range keys {
			keys[row] = Extend(keys[row], column.At(row).Key)
		}
	}
	return keys
}

// Twins returns RowKeys, with 0 for each row whose repeats are chance and not copies: all rows, if
// the columns have few values between them, and otherwise stock phrases such as "thank you".
func Twins(columns []Column) []uint64 {
	keys := RowKeys(columns)
	different := coded.OfKeys(keys)
	counts := different.Counts()
	if fewValues(len(counts), len(keys)) || combineByChance(columns, counts) {
		return make([]uint64, len(keys))
	}
	for row, code := range different.Codes {
		if !Common(int(counts[code]), len(keys)) {
			continue
		}
		words := 0
		for _, column := range columns {
			words = max(words, column.At(row).Words)
		}
		if words < SentenceWords {
			keys[row] = 0
		}
	}
	return keys
}

// Common reports whether so many of the rows have a value that it is a category of its own.
func Common(count, rows int) bool { return count > max(20, rows/100) }

// combineByChance reports whether rows repeat at most twice as often as they would if each
// column were shuffled on its own. Counts holds how often each different row stands.
func combineByChance(columns []Column, counts []int32) bool {
	rows := len(columns[0].Codes)
	pairs := func(count int) float64 { return float64(count) * float64(count-1) / 2 }
	expected := pairs(rows)
	for _, column := range columns {
		// Where one column all but tells the rows apart, its repeats are the very thing in doubt.
		if 3*len(column.Values) > 2*len(counts) {
			return false
		}
		agreeing := 0.0
		for _, value := range column.Values {
			agreeing += pairs(value.Rows)
		}
		expected *= agreeing / pairs(rows)
	}
	observed := 0.0
	for _, count := range counts {
		observed += pairs(int(count))
	}
	return expected >= 1 && observed <= 2*expected
}
