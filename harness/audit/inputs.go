package audit

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"heldout/harness/bundle"
	"heldout/harness/coded"
)

// clue is a column, with the ways of guessing from it. Those can be tried on any number of answers.
type clue struct {
	column   string
	test     coded.Column
	learners []learner
}

func newClue(column string, train, test coded.Column) clue {
	return clue{column, test, learnersFrom(train)}
}

// inputClues leaves out the words of a tagging task, which are there to tell their tags.
// It makes one clue at a time, since each takes many times the memory of its column.
func inputClues(d *bundle.Draft) iter.Seq[clue] {
	return func(yield func(clue) bool) {
		for _, column := range d.Task.Inputs {
			if d.Task.HoldsSentences(column) {
				continue
			}
			if !yield(newClue(column, d.Train.Columns[column], d.Test.Columns[column])) {
				return
			}
		}
	}
}

// leakyInputs tries each input as the only clue to the label, without reading it.
func leakyInputs(d *bundle.Draft, clues iter.Seq[clue], gold answers) bundle.Finding {
	finding := bundle.Finding{Check: "inputs", Summary: "no id or input with few values gives the label away"}
	var leaky, evidence []string
	for input := range clues {
		column := input.column
		if gain := input.bestGain(gold); gain >= giveaway {
			leaky = append(leaky, column)
			evidence = append(evidence,
				fmt.Sprintf("Where it has a value, %s alone removes %.0f%% of the errors of a constant guess.",
					column, 100*gain))
		}
	}
	if leaky != nil {
		finding.Leak = true
		finding.Cause = giveaways(d, leaky)
		finding.Summary = "the input " + strings.Join(leaky, " or ") + " gives the label away"
		finding.Detail = strings.Join(evidence, " ") + " Take it out of inputs; it may stay as a slice."
	}
	return finding
}

// bestGain tries each way of guessing.
func (c clue) bestGain(gold answers) (gain float64) {
	for _, learn := range c.learners {
		gain = max(gain, gainOf(learn(gold), c.test, gold))
	}
	return gain
}

// gainOf tries a guesser on the test rows for which it has a guess, if they are more than a few.
func gainOf(guess guesser, cells coded.Column, gold answers) float64 {
	var rows []int
	var guesses []float64
	for i, cell := range cells.All() {
		if value, ok := guess(cell); ok {
			rows = append(rows, gold.test+i)
			guesses = append(guesses, value)
		}
	}
	if float64(len(rows)) <= chanceShare*float64(cells.Len()) {
		return 0
	}
	t := trial{gold: gold, constant: gold.trivial(slices.Values(rows))}
	for i, row := range rows {
		t.add(guesses[i], row)
	}
	return t.gain()
}
