package audit

import (
	"iter"
	"maps"
	"slices"

	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/stats"
)

// fewSteps is the longest scale on which a guess is only right or wrong.
const fewSteps = 12

// answers is the gold of train, dev and test, end to end. It is all that the audit knows of the
// target's type: every guess is the answer of another row, or the trivial one.
type answers struct {
	// values are classes or, for numbers, ranks, so that no few large values decide a check.
	values []float64
	ranked bool
	// classes is 0 where the values are ranked.
	classes int
	// dev and test are the first rows of those parts.
	dev, test int
}

// allGold returns the answers of train, dev and test, end to end, as a copy.
func allGold(d *bundle.Draft) answer.Column {
	gold := d.Train.Target
	if d.Dev.Len() > 0 {
		gold = gold.Append(d.Dev.Target)
	}
	return gold.Append(d.Test.Target)
}

func newAnswers(d *bundle.Draft) answers {
	gold := allGold(d)
	a := answers{dev: d.Train.Len(), test: d.Train.Len() + d.Dev.Len()}
	target := &d.Task.Target
	if kind, ok := target.Kind().(answer.Classes); ok {
		a.classes, _ = kind.Classes()
	}
	if !answer.Can[answer.Numbers](target) || a.classes > 0 && a.classes <= fewSteps {
		a.values, a.classes = asClasses(gold, a.classes)
		return a
	}
	a.values = gold.(answer.Values)
	a.rank()
	return a
}

// rank replaces the values with their ranks.
func (a *answers) rank() {
	a.ranked = true
	a.classes = 0
	a.values = stats.MidRanks(a.values)
}

// loss is the cost of a guess for a row.
func (a answers) loss(guess float64, row int) float64 {
	miss := guess - a.values[row]
	switch {
	case a.ranked:
		return miss * miss
	case miss != 0:
		return 1
	}
	return 0
}

// trivial returns the constant guess with the least loss on some rows, of which there is at least one.
// Of equally common classes it is the lowest.
func (a answers) trivial(rows iter.Seq[int]) float64 {
	if a.ranked {
		sum, count := 0.0, 0.0
		for row := range rows {
			sum += a.values[row]
			count++
		}
		return sum / count
	}
	counts := map[float64]int{}
	for row := range rows {
		counts[a.values[row]]++
	}
	classes := slices.Sorted(maps.Keys(counts))
	return slices.MaxFunc(classes, func(x, y float64) int { return counts[x] - counts[y] })
}

// asClasses makes a class of each different answer, for a kind that has no classes of its own.
func asClasses(gold answer.Column, classes int) (values []float64, count int) {
	if classes > 0 {
		return gold.(answer.Values), classes
	}
	classOf := map[uint64]int{}
	values = make([]float64, gold.Len())
	for row := range values {
		digest := gold.Digest(row)
		if _, seen := classOf[digest]; !seen {
			classOf[digest] = len(classOf)
		}
		values[row] = float64(classOf[digest])
	}
	return values, len(classOf)
}

// rowsFrom yields the numbers from start up to, and without, end.
func rowsFrom(start, end int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := start; row < end; row++ {
			if !yield(row) {
				return
			}
		}
	}
}

const (
	// A guess gives the label away if it removes this share of the errors of the best constant guess.
	giveaway = 0.9
	// minErrors is how often the constant must be wrong for that to be more than luck.
	minErrors = 10
)

// trial compares guesses with a constant.
type trial struct {
	gold     answers
	constant float64

	constantLoss, guessLoss float64
	constantErrors          int
}

func (t *trial) add(guess float64, row int) {
	loss := t.gold.loss(t.constant, row)
	t.constantLoss += loss
	t.guessLoss += t.gold.loss(guess, row)
	if loss > 0 {
		t.constantErrors++
	}
}

// gain is the share of the constant's errors that the guesses remove.
func (t *trial) gain() float64 {
	if t.constantErrors < minErrors {
		return 0
	}
	return 1 - t.guessLoss/t.constantLoss
}
