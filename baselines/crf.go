package baselines

import (
	"context"

	"heldout/baselines/learn"
	"heldout/baselines/learn/tagging"
	"heldout/harness"
)

func init() {
	register(Baseline{
		Name:    "crf",
		Summary: "a linear-chain CRF over character n-grams, word shape and neighbours",
		Needs:   needsTagging,
		Settings: []Setting{
			{Name: "l2", Default: 0.4, Help: "penalty on the squared weights", Min: 1e-6, Max: 1e6},
			{Name: "iterations", Default: 40, Help: "most steps of the optimiser", Min: 1, Max: 1e5},
			balanceSetting(0),
		},
		Quick: true,
		Suits: func(task *harness.Task) bool { return tagsWords(task) || hasSpans(task) },
		New: func(task *harness.Task, options Options) (harness.Predictor, error) {
			if hasSpans(task) {
				return &spanTagger{ofClasses: &crf{options: options}}, nil
			}
			return &crf{options: options}, nil
		},
	})
}

const needsTagging = "tasks that tag each word of a sentence"

func tagsWords(task *harness.Task) bool {
	return task.HasGold() && task.Sequence != nil && hasClasses(task)
}

type crf struct {
	options Options
	speller tagging.Speller
	model   *learn.Tagger
	values  classValues
	favour  []float64
}

func (c *crf) Fit(ctx context.Context, train harness.Dataset) error {
	labels, values := classesOf(train)
	chains, err := c.speller.Fit(ctx, sentencesOf(train), len(values))
	if err != nil {
		return err
	}
	c.values = values
	c.favour = c.options.favour(train.Task, labels, len(values))
	learner := learn.CRF{
		L2:         c.options.Settings.Float("l2"),
		Iterations: c.options.Settings.Int("iterations"),
		Progress:   c.options.progressOf("training"),
	}
	c.model, err = learner.Fit(ctx, chains, labels, len(values))
	return err
}

func (c *crf) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	chains, err := c.speller.Chains(ctx, sentencesOf(test))
	if err != nil {
		return nil, err
	}
	tags, err := c.model.Tag(ctx, chains, c.favour)
	if err != nil {
		return nil, err
	}
	return c.values.predict(ctx, len(tags), func(row int) int { return tags[row] })
}

func sentencesOf(data harness.Dataset) [][]string {
	var sentences [][]string
	for _, span := range data.Sentences() {
		sentences = append(sentences, data.Words().Between(span.Start, span.End))
	}
	return sentences
}
