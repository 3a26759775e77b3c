package baselines

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"heldout/baselines/learn"
	"heldout/baselines/llm"
	"heldout/harness"
	"heldout/harness/phrase"
)

// Cohere takes no more texts in a request, and the other services take at least as many.
const embeddingBatch = 96

func init() {
	register(Baseline{
		Name:    "embedding-lr",
		Summary: "one-against-rest logistic regression on embeddings from a service (Gupta et al. 2025)",
		Needs:   "tasks that give whole texts a label or a whole number",
		Settings: serviceSettings(openAIEmbeddingModel, embeddingBatch,
			append(regressionSettings(), maxCharsSetting())...),
		Suits: suitsEmbeddings,
		New: func(_ *harness.Task, options Options) (harness.Predictor, error) {
			client, err := connect(options, openAIEmbeddingModel)
			source := func(ctx context.Context, texts []string) ([][]float64, error) {
				sent := make([]string, len(texts))
				for i, text := range texts {
					sent[i] = shortened(text, options.Settings.Int("max-chars"))
				}
				return client.Embed(ctx, sent)
			}
			return &embeddingRegression{source: source, options: options}, err
		},
	})
}

// regressionSettings are those of an embeddingRegression, wherever its vectors come from.
func regressionSettings() []Setting {
	return []Setting{
		{
			Name:    "joined",
			Default: false,
			Help:    "embed a row's texts as one string, at the price of a text for every row",
		},
		{Name: "l2", Default: 1.0, Help: "penalty on the squared weights: 1/C in scikit-learn"},
		{Name: "iterations", Default: 300, Min: 1, Help: "most steps of the optimiser"},
	}
}

func suitsEmbeddings(task *harness.Task) bool {
	return hasTexts(task) && hasClasses(task)
}

type embeddingRegression struct {
	// source is given each distinct text once, and returns vectors of one length.
	source  func(ctx context.Context, texts []string) ([][]float64, error)
	options Options
	model   *learn.Classifier
	values  classValues
	// vectors holds each text's embedding, so that Predict pays for none that Fit has seen.
	vectors map[string][]float64
}

func (e *embeddingRegression) Fit(ctx context.Context, train harness.Dataset) error {
	e.vectors = map[string][]float64{}
	rows, err := e.embed(ctx, train)
	if err != nil {
		return err
	}
	var labels []int
	labels, e.values = classesOf(train)
	e.model, err = learn.Logistic{
		L2:             e.options.Settings.Float("l2"),
		Iterations:     e.options.Settings.Int("iterations"),
		OneAgainstRest: true,
		Progress:       e.options.progressOf("training"),
	}.FitShared(ctx, rows, labels, len(e.values))
	return err
}

func (e *embeddingRegression) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	rows, err := e.embed(ctx, test)
	if err != nil {
		return nil, err
	}
	return e.values.predict(ctx, test.Len(), func(row int) int { return e.model.Class(rows.Row(row)) })
}

// texts returns the columns of text to embed.
func (e *embeddingRegression) texts(data harness.Dataset) [][]string {
	names := data.Task.Texts()
	columns := make([][]string, len(names))
	for i, name := range names {
		columns[i] = data.Columns[name].Cells()
	}
	if !e.options.Settings.Bool("joined") {
		return columns
	}
	joined := slices.Clone(columns[0])
	for _, column := range columns[1:] {
		for row, text := range column {
			joined[row] += "\n" + text
		}
	}
	return [][]string{joined}
}

func (e *embeddingRegression) embed(ctx context.Context, data harness.Dataset) (learn.Shared, error) {
	columns := e.texts(data)
	var unseen []string
	var firstRows []int
	for _, column := range columns {
		for row, text := range column {
			if _, seen := e.vectors[text]; !seen {
				e.vectors[text] = nil
				unseen = append(unseen, text)
				firstRows = append(firstRows, row)
			}
		}
	}
	vectors, err := e.source(ctx, unseen)
	var unanswered *llm.UnansweredError
	if errors.As(err, &unanswered) {
		remedy := "try another model"
		if unanswered.TooLong() {
			remedy = shortenRemedy
		}
		return nil, unanswered.Explain(func(i int) string {
			return fmt.Sprintf("row %s (%s)",
				data.IDs.At(firstRows[i]), phrase.Count(utf8.RuneCountInString(unseen[i]), "character"))
		}, remedy)
	}
	if err != nil {
		return nil, err
	}
	for i, text := range unseen {
		e.vectors[text] = vectors[i]
	}
	rows := make(learn.Shared, len(columns))
	for i, column := range columns {
		places := map[string]int{}
		for _, text := range column {
			place, seen := places[text]
			if !seen {
				place = len(places)
				places[text] = place
				rows[i].Vectors = append(rows[i].Vectors, e.vectors[text])
			}
			rows[i].Of = append(rows[i].Of, place)
		}
	}
	return rows, nil
}
