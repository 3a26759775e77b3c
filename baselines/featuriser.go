package baselines

import (
	"context"
	"math"
	"slices"

	"heldout/baselines/learn"
	"heldout/baselines/learn/quality"
	"heldout/baselines/learn/text"
	"heldout/harness"
	"heldout/harness/table"
)

// featuriser turns the texts of a task's rows into features.
type featuriser struct {
	progress   learn.Progress
	charNGrams bool
	encoder    *learn.Encoder
}

// Character n-grams make up for rare words. In more training text they add little but time
// and memory, and with more labels they would crowd the words out of the vocabulary.
const (
	maxCharNGramBytes  = 8 << 20
	maxCharNGramLabels = 32
)

// fit prepares for a linear model with so many outputs, and reads the training rows.
func (f *featuriser) fit(
	ctx context.Context,
	train harness.Dataset,
	outputs int,
) (rows []learn.Row, measures [][]float64, err error) {
	size := 0
	for _, column := range train.Task.Texts() {
		for _, cell := range train.Columns[column].All() {
			size += len(cell)
		}
	}
	f.charNGrams = size <= maxCharNGramBytes && outputs <= maxCharNGramLabels
	examples, err := f.describe(ctx, train)
	if err != nil {
		return nil, nil, err
	}
	f.encoder = learn.NewEncoder(examples, outputs)
	rows, err = f.encoder.Rows(ctx, examples)
	return rows, examples.Measures, err
}

func (f *featuriser) read(
	ctx context.Context,
	test harness.Dataset,
) (rows []learn.Row, measures [][]float64, err error) {
	examples, err := f.describe(ctx, test)
	if err != nil {
		return nil, nil, err
	}
	rows, err = f.encoder.Rows(ctx, examples)
	return rows, examples.Measures, err
}

// describe sets a candidate against its sources, and takes each other text by itself.
func (f *featuriser) describe(ctx context.Context, data harness.Dataset) (learn.Examples, error) {
	examples := learn.Examples{Measures: make([][]float64, data.Len()), Keys: make([][]learn.Key, data.Len())}
	columns := data.Task.Texts()
	roles := data.Task.Roles
	if ratesOneCandidate(data.Task) {
		p := poolCandidates(data)
		candidates, err := quality.Describe(ctx, p.pools, f.progress)
		if err != nil {
			return examples, err
		}
		for row, number := range p.numbers[0] {
			examples.Measures[row] = slices.Clip(candidates.Measures[number])
			examples.Keys[row] = slices.Clip(candidates.Keys[number])
		}
		columns = slices.DeleteFunc(columns, func(column string) bool {
			return column == roles.Candidates[0] || slices.Contains(roles.Sources, column)
		})
	}
	return examples, learn.Each(ctx, data.Len(), func(row int) {
		for i, cell := range cells(data, columns, row) {
			// A cell that is no number counts as 0.
			number, _ := new(table.Numbers).Number(cell)
			examples.Measures[row] = append(examples.Measures[row], text.Surface(cell)...)
			examples.Measures[row] = append(examples.Measures[row], math.Asinh(number))
			examples.Keys[row] = append(examples.Keys[row], text.Terms(learn.Key(i), cell, f.charNGrams)...)
		}
	})
}
