package main

import (
	"math"
	"math/rand/v2"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/score"
	"heldout/harness/stats"
)

// A longFile is a test set that is long enough for heldout's shortcuts: groups
// dealt into blocks, and metrics of ranks resampled along their slopes.
type longFile struct {
	name, metric string
	groups, size int
}

func longFiles() []longFile {
	return []longFile{
		{"long file, 6,000 groups of 2", "accuracy", 6000, 2},
		{"long file, 6,000 groups of 2", "rmse", 6000, 2},
		{"long file, 6,000 groups of 2", "kendall-tau", 6000, 2},
		{"long file, 30 groups of 200", "spearman", 30, 200},
		{"long file, 30 groups of 200", "auc", 30, 200},
	}
}

// truth follows from a prediction being a standard normal answer plus an error of variance 1, so that they correlate by 1/√2.
func (l longFile) truth() float64 {
	const correlation = 1 / math.Sqrt2
	return map[string]float64{
		"rmse":        1,
		"kendall-tau": 2 / math.Pi * math.Asin(correlation),
		"spearman":    6 / math.Pi * math.Asin(correlation/2),
		// Of the answer's sign.
		"accuracy": 0.5 + math.Asin(correlation)/math.Pi,
		"auc":      0.5 + 2*math.Asin(correlation/math.Sqrt2)/math.Pi,
	}[l.metric]
}

// normals returns a standard normal value for each row, of whose variance a fifth is its group's.
func (l longFile) normals(random *rand.Rand) answer.Values {
	var values answer.Values
	for range l.groups {
		shared := random.NormFloat64()
		for range l.size {
			values = append(values, (shared+2*random.NormFloat64())/math.Sqrt(5))
		}
	}
	return values
}

func signs(values answer.Values) answer.Column {
	labels := make(answer.Values, len(values))
	for row, value := range values {
		if value > 0 {
			labels[row] = 1
		}
	}
	return labels
}

func chancesOf(values answer.Values) answer.Column {
	chances := answer.NewVectors(len(values), 2)
	for row, value := range values {
		chance := 1 / (1 + math.Exp(-value))
		copy(chances.Row(row), []float64{1 - chance, chance})
	}
	return chances
}

// answers returns the target of the file's metric, and how gold and predictions come from numbers.
func (l longFile) answers() (target answer.Target, gold, predicted func(answer.Values) answer.Column) {
	target = answer.Target{Name: "y", Type: answer.Category, Labels: []string{"0", "1"}}
	switch l.metric {
	case "accuracy":
		return target, signs, signs
	case "auc":
		target.Predict = "probabilities"
		return target, signs, chancesOf
	}
	same := func(values answer.Values) answer.Column { return values }
	return answer.Target{Name: "y", Type: answer.Number}, same, same
}

// simulate runs the Scorer, with its shortcuts or without.
func (l longFile) simulate(simulations int, plain bool) (r rates, err error) {
	target, asGold, asPredicted := l.answers()
	rows := harness.Dataset{Task: &harness.Task{Target: target, Metrics: []string{l.metric}}}
	var ids, groups []string
	for row := range l.groups * l.size {
		ids = append(ids, strconv.Itoa(row))
		groups = append(groups, strconv.Itoa(row/l.size))
	}
	rows.IDs, rows.Groups = coded.ListOf(ids), coded.Of(groups)
	for seed := range uint64(simulations) {
		random := seeded(seed)
		right := l.normals(random)
		rows.Target = asGold(right)
		solution := bundle.SolutionOf(rows)
		solution.PlainBootstrap = plain
		scorer, err := score.NewScorer(solution, score.Defaults())
		if err != nil {
			return r, err
		}
		var estimates [2]score.Estimate
		for system := range estimates {
			guesses := l.normals(random)
			floats.Add(guesses, right)
			estimates[system] = scorer.Take(asPredicted(guesses)).Score(harness.All).Metrics[l.metric]
		}
		p := stats.Compare(estimates[0].Evidence, estimates[1].Evidence).P
		r.add(simulations, l.truth(), float64(estimates[0].Low), float64(estimates[0].High), p)
	}
	return r, nil
}
