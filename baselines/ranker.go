package baselines

import (
	"context"
	"slices"

	"heldout/baselines/learn"
	"heldout/baselines/learn/quality"
	"heldout/harness"
)

func init() {
	register(Baseline{
		Name:     "quality-ranker",
		Summary:  "scores each candidate against its sources and its rivals, then compares the two scores",
		Needs:    needsChoice,
		Settings: stackingSettings(),
		Suits:    choosesOfTwo,
		New: func(task *harness.Task, options Options) (harness.Predictor, error) {
			return &ranker{options: options, labels: outcomeLabels(task)}, nil
		},
	})
}

const needsChoice = "tasks that choose between two candidates, with the names of those columns as labels"

// choosesOfTwo tells a task whose labels name one of its two candidates.
func choosesOfTwo(task *harness.Task) bool {
	names := task.Roles.Candidates
	return hasClasses(task) && len(names) == 2 && slices.Contains(task.Target.Labels, names[0]) &&
		slices.Contains(task.Target.Labels, names[1])
}

// outcomeLabels returns such a task's label for each learn.Outcome. That of a tie is -1 if it has none.
func outcomeLabels(task *harness.Task) [3]int {
	labels := task.Target.Labels
	names := task.Roles.Candidates
	return [...]int{
		learn.FirstWins:  slices.Index(labels, names[0]),
		learn.SecondWins: slices.Index(labels, names[1]),
		learn.Tie:        slices.IndexFunc(labels, func(label string) bool { return !slices.Contains(names, label) }),
	}
}

type ranker struct {
	options Options
	labels  [3]int
	encoder *learn.Encoder
	model   *learn.Ranking
}

func (r *ranker) Fit(ctx context.Context, train harness.Dataset) error {
	p := poolCandidates(train)
	examples, err := quality.Describe(ctx, p.pools, r.options.progressOf("reading"))
	if err != nil {
		return err
	}
	r.encoder = learn.NewEncoder(examples, 1)
	rows, err := r.encoder.Rows(ctx, examples)
	if err != nil {
		return err
	}
	groups := make([]string, p.count)
	contests := make([]learn.Contest, train.Len())
	for row := range contests {
		first := p.numbers[0][row]
		second := p.numbers[1][row]
		groups[first] = train.Groups.At(row)
		groups[second] = train.Groups.At(row)
		contests[row] = learn.Contest{First: first, Second: second, Outcome: learn.Tie}
		if outcome := slices.Index(r.labels[:], int(train.Values()[row])); outcome >= 0 {
			contests[row].Outcome = learn.Outcome(outcome)
		}
	}
	folds := learn.NewFolds(groups, r.options.Seed)
	stacking := r.options.stacking(folds, learn.RankingStacks)
	r.model, err = stacking.FitRanking(ctx, rows, examples.Measures, contests,
		folds)
	return err
}

func (r *ranker) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	p := poolCandidates(test)
	examples, err := quality.Describe(ctx, p.pools, r.options.progressOf("reading"))
	if err != nil {
		return nil, err
	}
	rows, err := r.encoder.Rows(ctx, examples)
	if err != nil {
		return nil, err
	}
	strengths, err := learn.Map(ctx, p.count, func(i int) learn.Strength {
		return r.model.Strength(rows[i], examples.Measures[i])
	})
	if err != nil {
		return nil, err
	}
	return predictEach(ctx, test.Len(), func(row int) float64 {
		return float64(r.labels[r.model.Judge(strengths[p.numbers[0][row]], strengths[p.numbers[1][row]])])
	})
}
