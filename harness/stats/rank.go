package stats

import (
	"cmp"
	"math"
	"slices"

	"heldout/harness/parallel"
)

// Standing is what the evidence says of a system's place. All count from 1.
type Standing struct {
	Tier      int `json:"tier,omitempty"`
	BestRank  int `json:"best_rank,omitempty"`
	WorstRank int `json:"worst_rank,omitempty"`
}

// Order compares two scores for sorting: the better comes first, and an
// undefined one last. Sort stably, so that the earlier of equal scores leads.
func Order(a, b float64, lowerIsBetter bool) int {
	if lowerIsBetter {
		a, b = -a, -b
	}
	return cmp.Compare(b, a)
}

// Rank tests every pair of systems as Compare does, with Holm's correction over
// all the pairs. The systems come best first, as Order sorts them.
//
// A new tier starts at the first system that its tier's leader beats. A
// system's ranks run from just below all that beat it to just above all that it
// beats. Systems with no score share a last tier.
func Rank(systems []Evidence, lowerIsBetter bool) []Standing {
	scored := len(systems)
	for scored > 0 && math.IsNaN(systems[scored-1].Value) {
		scored--
	}
	lead, df := pairwiseT(systems[:scored], lowerIsBetter)
	critical := holmCritical(lead, df)

	standings := make([]Standing, len(systems))
	for i := range scored {
		standings[i] = Standing{BestRank: 1, WorstRank: scored}
	}
	tier := min(1, scored)
	leader := 0
	for i := range scored {
		for above, t := range lead[i] {
			if t > critical {
				standings[above].WorstRank--
				standings[i].BestRank++
			}
		}
		if i > 0 && lead[i][leader] > critical {
			tier++
			leader = i
		}
		standings[i].Tier = tier
	}
	for i := scored; i < len(systems); i++ {
		standings[i] = Standing{Tier: tier + 1, BestRank: scored + 1, WorstRank: len(systems)}
	}
	return standings
}

// pairwiseT returns, for each system, the t by which each one above it leads it.
func pairwiseT(systems []Evidence, lowerIsBetter bool) (lead [][]float64, df float64) {
	vectors := deviationsOf(systems)
	for _, system := range systems {
		df = max(df, system.df)
	}
	sign := 1.0
	if lowerIsBetter {
		sign = -1
	}
	lead = make([][]float64, len(systems))
	parallel.Workers(len(systems), func() func(int) {
		return func(i int) {
			lead[i] = make([]float64, i)
			for above := range i {
				lead[i][above] = sign * tStatistic(vectors[above], vectors[i]).t
			}
		}
	})
	return lead, df
}

// holmCritical returns the t above which Holm's procedure rejects. It rejects at
// Alpha over the number of pairs still open until none falls, which needs a few
// quantiles where sorting p-values would need one for each pair.
func holmCritical(lead [][]float64, df float64) float64 {
	open := slices.Concat(lead...)
	critical := math.Inf(1)
	for df > 0 && len(open) > 0 {
		before := len(open)
		critical = -student(df).Quantile(Alpha / 2 / float64(before))
		open = slices.DeleteFunc(open, func(t float64) bool { return t > critical })
		if len(open) == before {
			break
		}
	}
	return critical
}

// Pair is the comparison of two systems, counted from 0.
type Pair struct {
	First, Second int
	Comparison
	// Holm is P corrected for all the pairs, as Rank corrects it.
	Holm float64

	df float64
}

// TTest returns the comparison as a t-test, or nil for a difference that never varies.
func (p Pair) TTest() *TTest {
	if math.IsInf(p.t, 0) {
		return nil
	}
	return &TTest{T: p.t, DF: p.df, P: p.P}
}

// ComparePairs compares every two systems that have a score.
func ComparePairs(systems []Evidence) []Pair {
	vectors := deviationsOf(systems)
	var pairs []Pair
	var p []float64
	for i, first := range systems {
		for j := i + 1; j < len(systems); j++ {
			if !math.IsNaN(first.Value) && !math.IsNaN(systems[j].Value) {
				c := compare(vectors[i], vectors[j])
				pairs = append(pairs, Pair{First: i, Second: j, Comparison: c, df: first.df})
				p = append(p, c.P)
			}
		}
	}
	for i, corrected := range Holm(p) {
		pairs[i].Holm = corrected
	}
	return pairs
}

func deviationsOf(systems []Evidence) []deviations {
	vectors := make([]deviations, len(systems))
	for i, system := range systems {
		vectors[i] = system.deviations()
	}
	return vectors
}

// Holm returns p-values corrected by Holm's step-down method, in the same order.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	corrected := make([]float64, len(p))
	floor := 0.0
	for step, i := range order {
		floor = max(floor, min(1, p[i]*float64(len(p)-step)))
		corrected[i] = floor
	}
	return corrected
}
