package learn

import (
	"math/rand/v2"
	"slices"
	"sort"
)

// A tree's root is its first node.
type tree []node

type node struct {
	// feature is -1 in a leaf.
	feature int32
	// next is the child for values up to threshold, and the other child follows it.
	// In a leaf it is the leaf's number.
	next      int32
	threshold float64
}

// leaf returns the number of the leaf that a row falls in.
func (t tree) leaf(row []float64) int32 {
	at := t[0]
	for at.feature >= 0 {
		at = t[at.next+oneIf(row[at.feature] > at.threshold)]
	}
	return at.next
}

// oneIf compiles to no branch.
func oneIf(holds bool) int32 {
	if holds {
		return 1
	}
	return 0
}

// split gives a node two children, and returns the first.
func (t *tree) split(at int32, feature int, threshold float64) int32 {
	left := int32(len(*t))
	*t = append(*t, node{}, node{})
	(*t)[at] = node{int32(feature), left, threshold}
	return left
}

func (t tree) end(at int32, leaf int) { t[at] = node{feature: -1, next: int32(leaf)} }

// column is one feature of every row, cut into at most 256 bins.
type column struct {
	bins []uint8
	// edges[b] lies between the values in bin b and those in the next.
	edges []float64
}

// binColumns gives each value its own bin where there are enough, and otherwise
// fills the bins about equally.
func binColumns(rows [][]float64, most int) []column {
	columns := make([]column, len(rows[0]))
	sorted := make([]float64, len(rows))
	for feature := range columns {
		for i, row := range rows {
			sorted[i] = row[feature]
		}
		slices.Sort(sorted)
		var steps []int
		for i := 1; i < len(sorted); i++ {
			if sorted[i] != sorted[i-1] {
				steps = append(steps, i)
			}
		}
		var edges []float64
		last := 0
		for _, i := range steps {
			if left := most - len(edges); len(steps) < most || left > 1 && (i-last)*left >= len(sorted)-last {
				edges = append(edges, sorted[i-1]/2+sorted[i]/2)
				last = i
			}
		}
		bins := make([]uint8, len(rows))
		for i, row := range rows {
			bins[i] = uint8(sort.SearchFloat64s(edges, row[feature]))
		}
		columns[feature] = column{bins, edges}
	}
	return columns
}

// partition moves the rows in bins up to last to the front, and returns how many they are.
func (c column) partition(rows []int32, last uint8) int {
	front := 0
	for i, row := range rows {
		// A swap by arithmetic, since a branch on the side would be as good as random.
		left := oneIf(c.bins[row] <= last)
		change := (row ^ rows[front]) & -left
		rows[i] = row ^ change
		rows[front] ^= change
		front += int(left)
	}
	return front
}

// deck deals features at random, none twice until it is gathered again.
type deck struct {
	cards []int
	dealt int
	rng   *rand.Rand
}

func newDeck(features int, rng *rand.Rand) deck { return deck{cards: rng.Perm(features), rng: rng} }

func (d *deck) gather() { d.dealt = 0 }

func (d *deck) empty() bool { return d.dealt == len(d.cards) }

func (d *deck) deal() int {
	drawn := d.dealt + d.rng.IntN(len(d.cards)-d.dealt)
	d.cards[d.dealt], d.cards[drawn] = d.cards[drawn], d.cards[d.dealt]
	d.dealt++
	return d.cards[d.dealt-1]
}
