package learn

import (
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"
)

// Boosting is gradient boosting of regression trees under squared error
// (Friedman 2002). Each tree sees half of the rows, and each split a share of the features.
type Boosting struct {
	Trees, Depth int
	// Rate is the share of each tree's correction that is applied.
	Rate float64
	// LeastLeaf is the fewest rows that a leaf may hold.
	LeastLeaf int
	Seed      uint64
}

// Boosted is a fitted Boosting.
type Boosted struct {
	mean   float64
	trees  []tree
	leaves []float64
}

const (
	boostingBins = 32
	// splitFeatures is the share of the features that a split chooses among, if that leaves it leastSplitFeatures.
	splitFeatures, leastSplitFeatures = 0.15, 8
	// leafPrior is how many rows of no error each leaf is taken to hold already.
	leafPrior = 5
)

// Fit learns to estimate the targets. It needs a row or more, all of one length.
// It keeps to one core: callers fit several at once and average them.
func (b Boosting) Fit(ctx context.Context, rows [][]float64, targets []float64) (*Boosted, error) {
	rng := rand.New(rand.NewPCG(b.Seed, 0))
	g := booster{
		Boosting: b,
		model:    &Boosted{mean: stat.Mean(targets, nil)},
		columns:  binColumns(rows, boostingBins),
		features: newDeck(len(rows[0]), rng),
		errors:   make([]float64, len(rows)),
	}
	for i, target := range targets {
		g.errors[i] = target - g.model.mean
	}
	seen, unseen := make([]int32, len(rows)), make([]int32, len(rows))
	for range b.Trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Each row is written to both lists, and kept in one.
		unseenRows := int32(0)
		for i := range int32(len(rows)) {
			seen[i-unseenRows], unseen[unseenRows] = i, i
			unseenRows += int32(rng.Uint64() & 1)
		}
		g.tree = tree{{}}
		g.grow(0, seen[:int32(len(rows))-unseenRows], unseen[:unseenRows], b.Depth)
		g.model.trees = append(g.model.trees, g.tree)
	}
	return g.model, nil
}

// Estimate returns the estimate of a row's target.
func (m *Boosted) Estimate(row []float64) float64 {
	sum := m.mean
	for _, t := range m.trees {
		sum += m.leaves[t.leaf(row)]
	}
	return sum
}

// addSquaredErrors adds to curve[n] a row's squared error after n trees.
func (m *Boosted) addSquaredErrors(curve, row []float64, target float64) {
	miss := m.mean - target
	curve[0] += miss * miss
	for i, t := range m.trees {
		miss += m.leaves[t.leaf(row)]
		curve[i+1] += miss * miss
	}
}

type booster struct {
	Boosting
	model    *Boosted
	columns  []column
	features deck
	// errors holds what the trees so far leave unexplained.
	errors []float64
	tree   tree
	// gathered holds one node's errors side by side, which spares each feature the scattered reads.
	gathered []float64
}

// grow shapes a node by the seen rows, and corrects the errors of the unseen too.
func (g *booster) grow(at int32, seen, unseen []int32, depth int) {
	sum := 0.0
	g.gathered = g.gathered[:0]
	for _, row := range seen {
		sum += g.errors[row]
		g.gathered = append(g.gathered, g.errors[row])
	}
	if depth > 0 && len(seen) >= 2*g.LeastLeaf {
		if feature, bin := g.bestSplit(seen, sum); feature >= 0 {
			column := g.columns[feature]
			left := g.tree.split(at, feature, column.edges[bin])
			i := column.partition(seen, bin)
			j := column.partition(unseen, bin)
			g.grow(left, seen[:i], unseen[:j], depth-1)
			g.grow(left+1, seen[i:], unseen[j:], depth-1)
			return
		}
	}
	step := g.Rate * sum / float64(len(seen)+leafPrior)
	g.tree.end(at, len(g.model.leaves))
	g.model.leaves = append(g.model.leaves, step)
	for _, rows := range [][]int32{seen, unseen} {
		for _, row := range rows {
			g.errors[row] -= step
		}
	}
}

// bestSplit returns a feature and the last bin of its left side, or -1 if no split lowers the error.
func (g *booster) bestSplit(rows []int32, sum float64) (feature int, last uint8) {
	explained := func(sum float64, count int) float64 { return sum * sum / float64(count+leafPrior) }
	feature = -1
	best := explained(sum, len(rows))
	errors := g.gathered[:len(rows)]
	g.features.gather()
	wanted := max(leastSplitFeatures, int(splitFeatures*float64(len(g.columns))))
	for tries := wanted; tries > 0 && !g.features.empty(); {
		tried := g.features.deal()
		column := g.columns[tried]
		if len(column.edges) == 0 {
			continue
		}
		tries--
		var histogram [boostingBins]struct {
			sum   float64
			count int
		}
		for i, row := range rows {
			bin := &histogram[column.bins[row]%boostingBins]
			bin.sum += errors[i]
			bin.count++
		}
		leftSum, left := 0.0, 0
		for bin := range column.edges {
			leftSum += histogram[bin].sum
			left += histogram[bin].count
			if len(rows)-left < g.LeastLeaf {
				break
			}
			if left < g.LeastLeaf {
				continue
			}
			if gain := explained(leftSum, left) + explained(sum-leftSum, len(rows)-left); gain > best {
				best = gain
				feature = tried
				last = uint8(bin)
			}
		}
	}
	return feature, last
}
