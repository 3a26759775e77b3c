package baselines

import (
	"context"
	"fmt"
	"slices"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/phrase"
)

func init() {
	register(Baseline{
		Name:     "copy",
		Summary:  "repeats the source; a system that does no better has learnt nothing",
		Needs:    "tasks whose answer is a text",
		Settings: []Setting{{Name: "column", Default: "", Help: "the input to repeat; without it, the first source"}},
		Quick:    true,
		Suits:    writesText,
		New:      newCopier,
	})
}

func writesText(task *harness.Task) bool { return answer.Can[answer.Prose](&task.Target) }

// copier names the input that it gives as its answer.
type copier string

func newCopier(task *harness.Task, options Options) (harness.Predictor, error) {
	column := options.Settings.Text("column")
	switch {
	case column == "":
		return copier(slices.Concat(task.Roles.Sources, task.Texts(), task.Inputs)[0]), nil
	case !slices.Contains(task.Inputs, column):
		return nil, fmt.Errorf("%q is no input of %s; use %s", column, task.Name, phrase.OneOf(task.Inputs))
	}
	return copier(column), nil
}

func (copier) Fit(context.Context, harness.Dataset) error { return nil }

func (c copier) Predict(_ context.Context, test harness.Dataset) (harness.Predictions, error) {
	return answer.NewTexts(test.Columns[string(c)].Cells()), nil
}
