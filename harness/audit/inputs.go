package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/coded"
)

// guesser guesses a label from one cell. It may have no guess, as for NA among numbers.
type guesser func(cell string) (guess float64, ok bool)

// leakyInputs tries each input as the only clue to the label, without reading it.
func leakyInputs(d *bundle.Draft, gold answers) bundle.Finding {
	finding := bundle.Finding{Check: "inputs", Summary: "no id or input with few values gives the label away"}
	var leaky, evidence []string
	for _, column := range d.Task.Inputs {
		if d.Task.HoldsSentences(column) {
			continue
		}
		if gain := bestGain(d.Train.Columns[column], d.Test.Columns[column], gold); gain >= giveaway {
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

// bestGain tries each way of guessing from a column.
func bestGain(train, test coded.Column, gold answers) (gain float64) {
	for _, guess := range guessersFrom(train, gold) {
		gain = max(gain, gainOf(guess, test, gold))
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

// guessersFrom returns the ways of guessing from a column, given its training cells.
func guessersFrom(cells coded.Column, gold answers) []guesser {
	if cells.Len() == 0 {
		return nil
	}
	var guessers []guesser
	values := slices.Clone(cells.Names)
	if len(values) <= max(2, cells.Len()/5) && len(values) <= answer.MaxClasses {
		guess := byValue(cells, gold, func(cell string) string { return cell })
		guessers = append(guessers, guess, whereFilled(guess))
	}
	all := len(values)
	values = slices.DeleteFunc(values, func(cell string) bool { return !strings.ContainsFunc(cell, unicode.IsDigit) })
	// Numbers, dates and ids have digits, but for a few placeholders such as NA.
	if 2*len(values) < all {
		return guessers
	}
	sample := values[:min(len(values), sampledValues)]
	if holdsForMost(sample, func(cell string) bool { return !strings.Contains(cell, " ") }) {
		letters := func(cell string) string { return strings.Join(strings.FieldsFunc(cell, unicode.IsDigit), "") }
		lastDigit := func(cell string) string { return cell[max(0, len(cell)-1):] }
		guessers = append(guessers, byValue(cells, gold, letters), byValue(cells, gold, lastDigit))
	}
	for _, order := range ordersOf(sample) {
		guessers = append(guessers, byNeighbour(cells, gold, order))
	}
	return guessers
}

// sampledValues is how many of a column's values show what kind of column it is.
const sampledValues = 50

func holdsForMost(cells []string, test func(cell string) bool) bool {
	passed := 0
	for _, cell := range cells {
		if test(cell) {
			passed++
		}
	}
	return 2*passed > len(cells)
}

// whereFilled has no guess for a gap, so that a column is caught that gives only some labels away.
func whereFilled(guess guesser) guesser {
	gaps := []string{"", "na", "n/a", "nan", "null", "none", "?"}
	return func(cell string) (float64, bool) {
		if slices.Contains(gaps, strings.ToLower(cell)) {
			return 0, false
		}
		return guess(cell)
	}
}

// byValue guesses the usual label of the training rows with the same key.
func byValue(cells coded.Column, gold answers, key func(string) string) guesser {
	keys := cells.Rename(key)
	rowsWith := make([][]int, len(keys.Names))
	for row, code := range keys.Codes {
		rowsWith[code] = append(rowsWith[code], row)
	}
	usual := make(map[string]float64, len(rowsWith))
	for code, rows := range rowsWith {
		usual[keys.Names[code]] = gold.trivial(slices.Values(rows))
	}
	otherwise := gold.trivial(rowsFrom(0, cells.Len()))
	return func(cell string) (float64, bool) {
		if value, seen := usual[key(cell)]; seen {
			return value, true
		}
		return otherwise, true
	}
}

// byNeighbour guesses the label of the next training row in an order.
func byNeighbour(cells coded.Column, gold answers, order cellOrder) guesser {
	type placedRow struct {
		place
		row int
	}
	compare := func(a placedRow, b place) int {
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text))
	}
	var sorted []placedRow
	for row, cell := range cells.All() {
		if p, ok := order(cell); ok {
			sorted = append(sorted, placedRow{p, row})
		}
	}
	slices.SortFunc(sorted, func(a, b placedRow) int { return compare(a, b.place) })
	return func(cell string) (float64, bool) {
		p, ok := order(cell)
		if !ok || len(sorted) == 0 {
			return 0, false
		}
		next, _ := slices.BinarySearchFunc(sorted, p, compare)
		return gold.values[sorted[min(next, len(sorted)-1)].row], true
	}
}
