package baselines

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/parallel"
)

// lookup lets each input of a row vote with the labels of the training rows
// that had the same value. A row with only new values gets the majority's.
type lookup struct {
	majority
	// votes holds, for each input and each of its values, the labels that it had.
	votes map[string]map[string][]vote
}

// vote is a label and the share of a value's rows that had it; for numbers, their mean.
type vote struct{ label, share float64 }

func (l *lookup) Fit(ctx context.Context, train harness.Dataset) error {
	gold := train.Values()
	l.votes = map[string]map[string][]vote{}
	for _, column := range train.Task.Texts() {
		values := train.Columns[column].Rename(strings.ToLower)
		l.votes[column] = make(map[string][]vote, len(values.Names))
		var cast []vote
		for value, rows := range values.Partition(coded.RowNumbers(train.Len())) {
			cast = cast[:0]
			for _, row := range rows {
				cast = append(cast, vote{gold[row], 1 / float64(len(rows))})
			}
			l.votes[column][value] = pool(train.Task, cast)
		}
	}
	return l.majority.Fit(ctx, train)
}

// pool adds up the votes for each label, lowest label first. Numbers are pooled into their mean.
func pool(task *harness.Task, votes []vote) []vote {
	if !hasClasses(task) {
		var sum, total float64
		for _, v := range votes {
			sum += v.label * v.share
			total += v.share
		}
		return []vote{{nearest(task)(sum / total), 1}}
	}
	slices.SortStableFunc(votes, func(a, b vote) int { return int(a.label - b.label) })
	var pooled []vote
	for _, v := range votes {
		if last := len(pooled) - 1; last >= 0 && pooled[last].label == v.label {
			pooled[last].share += v.share
		} else {
			pooled = append(pooled, v)
		}
	}
	return pooled
}

func (l *lookup) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	guesses, err := l.majority.Predict(ctx, test)
	predictions := guesses.(answer.Values)
	var columns []coded.Column
	var votes [][][]vote
	for _, name := range test.Task.Texts() {
		votesOf := func(value string) []vote { return l.votes[name][strings.ToLower(value)] }
		columns = append(columns, test.Columns[name])
		votes = append(votes, parallel.Map(test.Columns[name].Names, votesOf))
	}
	var cast []vote
	for row := range predictions {
		cast = cast[:0]
		for i, column := range columns {
			cast = append(cast, votes[i][column.Codes[row]]...)
		}
		if len(cast) > 0 {
			predictions[row] = slices.MaxFunc(pool(test.Task, cast), func(a, b vote) int {
				return cmp.Compare(a.share, b.share)
			}).label
		}
	}
	return predictions, err
}
