package harness

import (
	"math/bits"
	"slices"
)

// Part names some of a task's rows.
type Part string

// Each row is dealt to Train, Dev, Public or Private. Participants predict the
// rows of Dev, where a bundle has any, and then those of Test. Scores are taken
// over Public, Private or All; in the development phase every row is Public.
const (
	Train   Part = "train"
	Dev     Part = "dev"
	Public  Part = "public"
	Private Part = "private"
	// Test is the rows of test.csv, the public and the private together.
	Test Part = "test"
	// All is every row that is scored.
	All Part = "all"
	// Ignored is the rows that no score counts.
	Ignored Part = "ignored"
)

// PartSet is a set of parts, with a bit for each. The empty set stands for Ignored.
type PartSet uint8

// The sets of one part, the most secret last.
const (
	InTrain PartSet = 1 << iota
	InDev
	InPublic
	InPrivate

	InTest = InPublic | InPrivate
)

// Set returns the parts that this one consists of.
func (p Part) Set() PartSet {
	switch p {
	case Train:
		return InTrain
	case Dev:
		return InDev
	case Public:
		return InPublic
	case Private:
		return InPrivate
	case Test, All:
		return InTest
	}
	return 0
}

// Part returns the name of the set or, if it has none, that of its least secret part.
func (s PartSet) Part() Part {
	if s == InTest {
		return Test
	}
	return [...]Part{Train, Dev, Public, Private, Ignored}[min(4, bits.TrailingZeros8(uint8(s)))]
}

func (s PartSet) String() string { return string(s.Part()) }

// Several reports whether there is more than one part.
func (s PartSet) Several() bool { return bits.OnesCount8(uint8(s)) > 1 }

// LeastSecret returns the first of the parts.
func (s PartSet) LeastSecret() PartSet { return s & -s }

// MostSecret returns the last of the parts, of which there must be one.
func (s PartSet) MostSecret() PartSet { return 1 << (bits.Len8(uint8(s)) - 1) }

// RowParts holds the part of each row, in a byte.
type RowParts []PartSet

// Repeat returns so many rows of this part.
func (p Part) Repeat(rows int) RowParts { return slices.Repeat(RowParts{p.Set()}, rows) }

// At returns a row's part.
func (r RowParts) At(row int) Part { return r[row].Part() }

// Has reports whether any row is in a part.
func (r RowParts) Has(part Part) bool {
	wanted := part.Set()
	return slices.ContainsFunc(r, func(in PartSet) bool { return in&wanted != 0 })
}

// Rows returns the rows of a part, in the given order of all rows or, with nil, in their own.
func (r RowParts) Rows(part Part, order []int32) []int32 {
	wanted := part.Set()
	count := 0
	for _, in := range r {
		count += in.oneIfIn(wanted)
	}
	if order != nil && count == len(order) {
		return order
	}
	// Each row is written and then kept or not. A branch would cost more, since the parts are as good as random.
	rows, kept := make([]int32, count+1), 0
	for i := range r {
		row := int32(i)
		if order != nil {
			row = order[i]
		}
		rows[kept] = row
		kept += r[row].oneIfIn(wanted)
	}
	return rows[:count:count]
}

// oneIfIn compiles to no branch.
func (s PartSet) oneIfIn(wanted PartSet) int {
	if s&wanted != 0 {
		return 1
	}
	return 0
}
