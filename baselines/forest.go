package baselines

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"heldout/baselines/learn"
	"heldout/baselines/learn/tagging"
	"heldout/harness"
)

func init() {
	register(Baseline{
		Name:    "random-forest",
		Summary: "a random forest on 18 hand-made features of each word alone, after Shah and Chaudhari",
		Needs:   needsTagging,
		Settings: []Setting{
			{Name: "trees", Default: 100, Help: "trees in the forest", Min: 1, Max: 2000},
			{
				Name:    "features",
				Default: "",
				Help:    "a new CSV file to write the features to, for trying another learner",
			},
		},
		Quick: true,
		Suits: tagsWords,
		New: func(_ *harness.Task, options Options) (harness.Predictor, error) {
			return &randomForest{options: options}, nil
		},
	})
}

type randomForest struct {
	options    Options
	dictionary tagging.Dictionary
	model      *learn.Forest
	values     classValues
	// export is the file of features so far, if one is asked for.
	export *bytes.Buffer
}

func (f *randomForest) Fit(ctx context.Context, train harness.Dataset) error {
	labels, values := classesOf(train)
	words := train.Words().Cells()
	// A training word is looked up among other sentences only. Were it to find
	// itself, the forest would learn that the dictionary is never wrong or silent.
	folds := learn.NewFolds(train.Groups.Cells(), f.options.Seed)
	dictionaries, err := learn.Map(ctx, folds.Count+1, func(fold int) tagging.Dictionary {
		return tagging.NewDictionary(words, labels, func(row int) bool { return folds.Of[row] != fold })
	})
	if err != nil {
		return err
	}
	rows, err := learn.Map(ctx, len(words), func(row int) []float64 {
		return dictionaries[folds.Of[row]].Features(words[row])
	})
	if err != nil {
		return err
	}
	if f.options.Settings.Text("features") != "" {
		f.export = bytes.NewBufferString("part," + strings.Join(tagging.FeatureNames, ",") + "\n")
		f.note("train", rows)
	}
	f.dictionary = dictionaries[folds.Count]
	f.values = values
	forest := learn.RandomForest{
		Trees:    f.options.Settings.Int("trees"),
		Seed:     f.options.Seed,
		Progress: f.options.progressOf("training"),
	}
	f.model, err = forest.Fit(ctx, rows, labels, len(values))
	return err
}

func (f *randomForest) Predict(ctx context.Context, test harness.Dataset) (harness.Predictions, error) {
	words := test.Words().Cells()
	rows, err := learn.Map(ctx, len(words), func(row int) []float64 { return f.dictionary.Features(words[row]) })
	if err != nil {
		return nil, err
	}
	if f.export != nil {
		f.note("test", rows)
		if err := writeNew(f.options.Settings.Text("features"), f.export.Bytes()); err != nil {
			return nil, fmt.Errorf("cannot write the features: %w; name a new file in a folder that exists", err)
		}
	}
	return f.values.predict(ctx, len(rows), func(row int) int { return f.model.Class(rows[row]) })
}

func (f *randomForest) note(part string, rows [][]float64) {
	for _, row := range rows {
		f.export.WriteString(part)
		for _, value := range row {
			fmt.Fprintf(f.export, ",%g", value)
		}
		f.export.WriteByte('\n')
	}
}

// writeNew refuses to replace a file, which might be the bundle's own train.csv.
func writeNew(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
