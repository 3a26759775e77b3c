package metric

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"heldout/harness/answer"
	"heldout/harness/stats"
)

// These metrics take each group for a query and its rows for documents. Gold is
// a document's relevance, and the prediction a score to rank it by. They follow
// trec_eval: a relevance of 1 or more is relevant, a query with nothing relevant
// scores 0, and of equal scores the greater id comes first.
func init() {
	Register(ofQueries("ndcg", normalisedGain), ofQueries("map", averagePrecisionAt), ofQueries("mrr", reciprocalRank))
}

// queryScore scores one query from the relevance of its documents, in ranked order. Only the first k count.
// It may reorder them.
type queryScore func(relevance []float64, k int) float64

func ofQueries(name string, score queryScore) Metric {
	bind := func(gold *Gold, options Options) (Formula, error) {
		k, err := options.Count("k", math.MaxInt)
		if err != nil {
			return Formula{}, err
		}
		if len(gold.Group.Names) == len(gold.Group.Codes) {
			return Formula{}, errors.New("it ranks the rows within each group, but here each row stands alone; " +
				"name the column of queries with --group, or as group in the task file")
		}
		start := func(predicted answer.Column, rows []int32) Tally {
			return scoreQueries(
				gold,
				predicted.(answer.Values),
				rows,
				func(relevance []float64) float64 { return score(relevance, k) },
			)
		}
		return Formula{Counter: &Counter{Start: start}, Value: Ratio}, nil
	}
	return Metric{
		Name:        name,
		Range:       Share,
		Needs:       NeedsNumbers,
		Options:     []string{"k"},
		Observation: "each group's " + name,
		Bind:        bind,
	}
}

// queryTally holds each query's score at one of its rows, and NaN at the others.
type queryTally []float64

func scoreQueries(
	gold *Gold,
	predicted answer.Values,
	rows []int32,
	score func(relevance []float64) float64,
) queryTally {
	byRank := func(a, b int32) int {
		if order := cmp.Compare(predicted[b], predicted[a]); order != 0 {
			return order
		}
		return strings.Compare(gold.ID(int(b)), gold.ID(int(a)))
	}
	scores := slices.Repeat(queryTally{math.NaN()}, len(predicted))
	sorted, starts := stats.Bucket(rows, len(gold.Group.Names), func(row int32) int32 { return gold.Group.Codes[row] })
	right := gold.Answers.(answer.Values)
	var relevance []float64
	for query := range gold.Group.Names {
		documents := sorted[starts[query]:starts[query+1]]
		if len(documents) == 0 {
			continue
		}
		slices.SortFunc(documents, byRank)
		relevance = relevance[:0]
		for _, row := range documents {
			relevance = append(relevance, max(0, right[row]))
		}
		scores[documents[0]] = score(relevance)
	}
	return scores
}

func (queryTally) Width() int { return 2 }

func (t queryTally) Add(sums *stats.Sums, rows []int32) {
	for _, row := range rows {
		if !math.IsNaN(t[row]) {
			sums.Add(0, t[row])
			sums.Add(1, 1)
		}
	}
}

// Size implements Sizer.
func (t queryTally) Size(rows []int32) float64 { return totalsOf(t, rows)[1] }

// normalisedGain is nDCG: the sum of relevance / log2(1 + rank), over that of the best order.
func normalisedGain(relevance []float64, k int) float64 {
	gain := func() (sum float64) {
		for i, value := range relevance[:min(k, len(relevance))] {
			sum += value / math.Log2(float64(i+2))
		}
		return sum
	}
	reached := gain()
	slices.Sort(relevance)
	slices.Reverse(relevance)
	return shareOf(reached, gain())
}

// averagePrecisionAt is the mean, over all relevant documents, of the precision at each. One below k adds 0.
func averagePrecisionAt(relevance []float64, k int) float64 {
	var sum, relevant float64
	for i, value := range relevance {
		if value < 1 {
			continue
		}
		relevant++
		if i < k {
			sum += relevant / float64(i+1)
		}
	}
	return shareOf(sum, relevant)
}

// reciprocalRank is 1 over the rank of the first relevant document.
func reciprocalRank(relevance []float64, k int) float64 {
	first := slices.IndexFunc(relevance[:min(k, len(relevance))], func(value float64) bool { return value >= 1 })
	return shareOf(1, float64(first+1))
}
