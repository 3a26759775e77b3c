package harness

import (
	"context"

	"heldout/harness/answer"
	"heldout/harness/coded"
)

// Predictor learns from labelled rows and predicts the target of others.
type Predictor interface {
	Fit(ctx context.Context, train Dataset) error
	Predict(ctx context.Context, test Dataset) (Predictions, error)
}

// Predictions holds an answer for each row, in the rows' order. For a category,
// an ordinal or a number it is an answer.Values.
type Predictions = answer.Column

// Dataset is some rows of a task, stored by column.
type Dataset struct {
	Task *Task
	IDs  coded.List
	// Columns holds the inputs by name and, for labelled rows, the hidden columns.
	Columns map[string]coded.Column
	// Target holds the gold answers. It is nil for rows that are to be predicted.
	Target answer.Column
	// Groups names each row's group. It is empty for rows that are to be predicted.
	Groups coded.Column
}

// Len returns the number of rows.
func (d Dataset) Len() int { return d.IDs.Len() }

// Has reports whether the rows have a column.
func (d Dataset) Has(column string) bool { return d.Columns[column].Len() > 0 }

// Words returns the words of a Sequence task.
func (d Dataset) Words() coded.Column { return d.Columns[d.Task.Sequence.Word] }

// Values returns the gold answers of a task whose kind of answer is an answer.Single.
func (d Dataset) Values() answer.Values { return d.Target.(answer.Values) }

// Select returns the given rows, in the given order.
func (d Dataset) Select(rows []int32) Dataset {
	selected := Dataset{
		Task:    d.Task,
		IDs:     d.IDs.Select(rows),
		Columns: make(map[string]coded.Column, len(d.Columns)),
		Groups:  d.Groups.Select(rows),
	}
	if d.Target != nil {
		selected.Target = d.Target.Select(rows)
	}
	for name, column := range d.Columns {
		selected.Columns[name] = column.Select(rows)
	}
	return selected
}

// Guess returns the trivial prediction that these labelled rows suggest, for so many others.
func (d Dataset) Guess(rows int) Predictions {
	if goldless := SectionsOf[Goldless](d.Task); goldless != nil {
		return answer.Repeat(goldless[0].Guess(), rows)
	}
	return answer.Repeat(d.Task.Target.Kind().Guess(d.Target), rows)
}
