package baselines_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
)

// A toy is a task whose rule can be learnt in full, with the baselines that must learn it.
type toy struct {
	task      harness.Task
	baselines []string
	// row returns the inputs and the target of a row. Rows come in groups of toyGroup.
	row func(rng *rand.Rand, group int) ([]string, float64)
}

const toyGroup = 6

func toyWords(rng *rand.Rand, count int, syllables ...string) []string {
	words := make([]string, count)
	for i := range words {
		for range 3 {
			words[i] += syllables[rng.IntN(len(syllables))]
		}
	}
	return words
}

// rendering returns a group's source, and a candidate that keeps some of its four words.
func rendering(rng *rand.Rand, group, kept int) (source, candidate string) {
	words := toyWords(rand.New(rand.NewPCG(uint64(group), 0)), 4, "ka", "ri", "mo", "tu", "le", "sa")
	return strings.Join(words, " "), strings.Join(append(words[:kept:kept], toyWords(rng, 4-kept, "vy", "hy")...), " ")
}

func toys() map[string]toy {
	category := func(labels ...string) answer.Target { return answer.Target{Type: answer.Category, Labels: labels} }
	review := func(rng *rand.Rand, _ int) ([]string, float64) {
		// The first label never occurs.
		label := 1 + rng.IntN(3)
		verdict := []string{"", "awful", "passable", "superb"}[label]
		return []string{verdict + " " + toyWords(rng, 1, "ba", "do")[0]}, float64(label)
	}
	return map[string]toy{
		"own labels": {
			harness.Task{Inputs: []string{"text"}, Target: category("unused", "bad", "fair", "good")},
			[]string{"logistic", "boosted-trees", "fasttext"},
			review,
		},
		"own scale": {
			harness.Task{
				Inputs: []string{"text"},
				Target: answer.Target{Type: answer.Ordinal, Min: new(1.0), Max: new(5.0)},
			},
			[]string{"logistic", "boosted-trees", "fasttext"},
			review,
		},
		"rating": {
			harness.Task{
				Inputs: []string{"source", "made"},
				Target: answer.Target{Type: answer.Number},
				Roles:  harness.Roles{Sources: []string{"source"}, Candidates: []string{"made"}},
			},
			[]string{"boosted-trees", "chrf", "bleu"},
			func(rng *rand.Rand, group int) ([]string, float64) {
				good := rng.IntN(2)
				source, candidate := rendering(rng, group, 4*good)
				return []string{source, candidate}, float64(1 + 2*good)
			},
		},
		"pairs": {
			harness.Task{
				Inputs: []string{"source", "a", "b", "lang"},
				Slices: []string{"lang"},
				Target: category("same", "b", "a"),
				Roles:  harness.Roles{Sources: []string{"source"}, Candidates: []string{"a", "b"}},
			},
			[]string{"quality-ranker"},
			func(rng *rand.Rand, group int) ([]string, float64) {
				keptA := 2 * rng.IntN(3)
				keptB := 2 * rng.IntN(3)
				source, a := rendering(rand.New(rand.NewPCG(uint64(group), 1)), group, keptA)
				_, b := rendering(rand.New(rand.NewPCG(uint64(group), 2)), group, keptB)
				return []string{source, a, b, "x"}, []float64{1, 0, 2}[1+cmp.Compare(keptA, keptB)]
			},
		},
		"tags": {
			harness.Task{
				Inputs:   []string{"line", "token"},
				Target:   category("unused", "one", "other", "number"),
				Sequence: &harness.Sequence{Sentence: "line", Word: "token"},
			},
			[]string{"crf", "random-forest"},
			func(rng *rand.Rand, group int) ([]string, float64) {
				tag := rng.IntN(3)
				syllables := [][]string{{"kha", "noo", "vi"}, {"st", "er", "ing"}, {"1", "7", "0"}}[tag]
				return []string{strconv.Itoa(group), toyWords(rng, 1, syllables...)[0]}, float64(1 + tag)
			},
		},
	}
}

func (y toy) rows(firstGroup, count int) harness.Dataset {
	y.task.Metrics = []string{"macro-f1"}
	data := harness.Dataset{Task: &y.task, Target: answer.Values{}}
	columns := map[string][]string{}
	var ids, groups []string
	rng := rand.New(rand.NewPCG(uint64(firstGroup), 9))
	for i := range count {
		group := firstGroup + i/toyGroup
		inputs, target := y.row(rng, group)
		for j, column := range y.task.Inputs {
			columns[column] = append(columns[column], inputs[j])
		}
		ids = append(ids, fmt.Sprint("r", i))
		groups = append(groups, strconv.Itoa(group))
		data.Target = append(data.Values(), target)
	}
	data.IDs, data.Groups, data.Columns = coded.ListOf(ids), coded.Of(groups), coded.OfEach(columns)
	return data
}
