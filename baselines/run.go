package baselines

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/phrase"
)

// Run fits a predictor and returns its predictions, which it checks as a submission would be.
func Run(ctx context.Context, predictor harness.Predictor, train, test harness.Dataset) (harness.Predictions, error) {
	if err := predictor.Fit(ctx, train); err != nil {
		return nil, err
	}
	predictions, err := predictor.Predict(ctx, test)
	if err != nil {
		return nil, err
	}
	if predictions.Len() != test.Len() {
		return nil, fmt.Errorf("the predictor gave %s for %s",
			phrase.Count(predictions.Len(), "prediction"), phrase.Count(test.Len(), "row"))
	}
	form := test.Task.Target.Kind().Predictions()[0]
	reader := form.NewReader(answer.File{Task: test.Task.Name, Rows: test.Len()})
	var cells []string
	for row, id := range test.IDs.All() {
		cells = form.Format(cells[:0], predictions, row)
		if reader.Add(cells) != nil {
			return nil, fmt.Errorf("the predictor gave %s for %s, where %s is wanted",
				strings.Join(cells, ", "), id, form.Allowed())
		}
	}
	return predictions, ctx.Err()
}

// CacheDir returns the folder for what outlives a run: HELDOUT_CACHE, or heldout in the user's cache.
func CacheDir() string {
	if dir := os.Getenv("HELDOUT_CACHE"); dir != "" {
		return dir
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "heldout")
	}
	// Not a shared temporary folder: others could read it, or plant replies in it.
	return ".heldout-cache"
}
