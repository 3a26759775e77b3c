package baselines

import (
	"context"

	"heldout/baselines/learn"
	"heldout/harness"
)

func init() {
	register(Baseline{
		Name:     "boosted-trees",
		Summary:  "boosted trees on measures of the texts and on a linear model of their n-grams",
		Needs:    "tasks with texts, but not a choice between two candidates",
		Settings: stackingSettings(),
		Suits: func(task *harness.Task) bool {
			return hasTexts(task) && hasValues(task) && len(task.Roles.Candidates) < 2
		},
		New: func(_ *harness.Task, options Options) (harness.Predictor, error) {
			return &boostedTrees{options: options, featuriser: featuriser{progress: options.progressOf("reading")}}, nil
		},
	})
}

func stackingSettings() []Setting {
	return []Setting{
		{
			Name:    "trees",
			Default: 300,
			Help:    "most trees in each of the five models that are averaged",
			Min:     1,
			Max:     1e4,
		},
		{Name: "depth", Default: 6, Help: "most splits on the way to a leaf", Min: 1, Max: 12},
		{Name: "rate", Default: 0.025, Help: "learning rate", Min: 1e-4, Max: 1},
		{Name: "leaf", Default: 20, Help: "fewest rows in a leaf", Min: 1, Max: 1e6},
		{Name: "l2", Default: 2.0, Help: "penalty on the linear model's squared weights", Min: 1e-6, Max: 1e6},
	}
}

// stacking reads stackingSettings, for a baseline that fits so many stacks.
func (o Options) stacking(folds learn.Folds, stacks int) learn.Stacking {
	return learn.Stacking{
		Boosting: learn.Boosting{
			Trees: o.Settings.Int("trees"), Depth: o.Settings.Int("depth"),
			Rate: o.Settings.Float("rate"), LeastLeaf: o.Settings.Int("leaf"), Seed: o.Seed,
		},
		L2:   o.Settings.Float("l2"),
		Step: o.progressOf("training").Counter(2 * folds.Count * stacks),
	}
}

type boostedTrees struct {
	options    Options
	featuriser featuriser
	predict    func(row learn.Row, measures []float64) float64
}

func (b *boostedTrees) Fit(ctx context.Context, train harness.Dataset) error {
	folds := learn.NewFolds(train.Groups.Cells(), b.options.Seed)
	stacking := b.options.stacking(folds, 1)
	if !hasNumbers(train.Task) {
		return b.fitClasses(ctx, train, stacking, folds)
	}
	rows, measures, err := b.featuriser.fit(ctx, train, 1)
	if err != nil {
		return err
	}
	model, _, err := stacking.Fit(ctx, rows, measures, train.Values(), folds)
	allowed := nearest(train.Task)
	b.predict = func(row learn.Row, measures []float64) float64 { return allowed(model.Estimate(row, measures)) }
	return err
}

func (b *boostedTrees) fitClasses(
	ctx context.Context,
	train harness.Dataset,
	stacking learn.Stacking,
	folds learn.Folds,
) error {
	labels, values := classesOf(train)
	rows, measures, err := b.featuriser.fit(ctx, train, len(values))
	if err != nil {
		return err
	}
	model, err := stacking.FitClasses(ctx, rows, measures, labels, len(values), folds)
	b.predict = func(row learn.Row, measures []float64) float64 { return values[model.Class(row, measures)] }
	return err
}

func (b *boostedTrees) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	rows, measures, err := b.featuriser.read(ctx, test)
	if err != nil {
		return nil, err
	}
	return predictEach(ctx, len(rows), func(row int) float64 { return b.predict(rows[row], measures[row]) })
}
