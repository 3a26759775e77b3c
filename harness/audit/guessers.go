package audit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"heldout/harness/answer"
	"heldout/harness/coded"
)

// guesser guesses a label from one cell. It may have no guess, as for NA among numbers.
type guesser func(cell string) (guess float64, ok bool)

// learner makes a guesser from the answers of the training rows.
type learner func(gold answers) guesser

// learnersFrom returns the ways of guessing from a column, given its training cells.
func learnersFrom(cells coded.Column) []learner {
	if cells.Len() == 0 {
		return nil
	}
	var learners []learner
	values := slices.Clone(cells.Names)
	if len(values) <= max(2, cells.Len()/5) && len(values) <= answer.MaxClasses {
		usual := byValue(cells, func(cell string) string { return cell })
		learners = append(learners, usual, whereFilled(usual))
	}
	all := len(values)
	values = slices.DeleteFunc(values, func(cell string) bool { return !strings.ContainsFunc(cell, unicode.IsDigit) })
	// Numbers, dates and ids have digits, but for a few placeholders such as NA.
	if 2*len(values) < all {
		return learners
	}
	sample := values[:min(len(values), sampledValues)]
	if holdsForMost(sample, func(cell string) bool { return !strings.Contains(cell, " ") }) {
		letters := func(cell string) string { return strings.Join(strings.FieldsFunc(cell, unicode.IsDigit), "") }
		lastDigit := func(cell string) string { return cell[max(0, len(cell)-1):] }
		learners = append(learners, byValue(cells, letters), byValue(cells, lastDigit))
	}
	for _, order := range ordersOf(sample) {
		learners = append(learners, byNeighbour(cells, order))
	}
	return learners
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
func whereFilled(learn learner) learner {
	gaps := []string{"", "na", "n/a", "nan", "null", "none", "?"}
	return func(gold answers) guesser {
		guess := learn(gold)
		return func(cell string) (float64, bool) {
			if slices.Contains(gaps, strings.ToLower(cell)) {
				return 0, false
			}
			return guess(cell)
		}
	}
}

// byValue guesses the usual label of the training rows with the same key.
func byValue(cells coded.Column, key func(string) string) learner {
	keys := cells.Rename(key)
	rowsWith := make([][]int, len(keys.Names))
	for row, code := range keys.Codes {
		rowsWith[code] = append(rowsWith[code], row)
	}
	return func(gold answers) guesser {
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
}

// byNeighbour guesses the label of the next training row in an order.
func byNeighbour(cells coded.Column, order cellOrder) learner {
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
	return func(gold answers) guesser {
		return func(cell string) (float64, bool) {
			p, ok := order(cell)
			if !ok || len(sorted) == 0 {
				return 0, false
			}
			next, _ := slices.BinarySearchFunc(sorted, p, compare)
			return gold.values[sorted[min(next, len(sorted)-1)].row], true
		}
	}
}
