package baselines

import (
	"context"
	"slices"

	"heldout/baselines/learn"
	"heldout/harness"
	"heldout/harness/overlap"
)

func init() {
	register(
		overlapBaseline("chrf", "chrF of the candidate against its sources, stretched to the target's scale",
			overlap.ChrF().Sentence),
		overlapBaseline("bleu", "sentence BLEU of the candidate against its sources, stretched to the target's scale",
			overlap.SentenceBLEU().Sentence),
	)
}

func overlapBaseline(name, summary string, score func(candidate string, sources []string) float64) Baseline {
	return Baseline{
		Name:    name,
		Summary: summary,
		Needs:   "tasks that rate one candidate against its sources",
		Quick:   true,
		Suits:   func(task *harness.Task) bool { return ratesOneCandidate(task) && hasNumbers(task) },
		New: func(_ *harness.Task, options Options) (harness.Predictor, error) {
			return &stretched{score: score, progress: options.progressOf("comparing")}, nil
		},
	}
}

// stretched turns a score from 0 to 100 into a rating from low to high.
type stretched struct {
	score     func(candidate string, sources []string) float64
	low, high float64
	progress  learn.Progress
}

// Fit takes the ends of the scale from the training rows if the task does not state them.
func (o *stretched) Fit(_ context.Context, train harness.Dataset) error {
	o.low = slices.Min(train.Values())
	o.high = slices.Max(train.Values())
	if stated := train.Task.Target.Min; stated != nil {
		o.low = *stated
	}
	if stated := train.Task.Target.Max; stated != nil {
		o.high = *stated
	}
	return nil
}

func (o *stretched) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	roles := test.Task.Roles
	step := o.progress.Counter(test.Len())
	allowed := nearest(test.Task)
	return predictEach(ctx, test.Len(), func(row int) float64 {
		defer step()
		score := o.score(test.Columns[roles.Candidates[0]].At(row), cells(test, roles.Sources, row))
		return allowed(o.low + (o.high-o.low)*score/100)
	})
}
