package baselines_test

import (
	"slices"
	"testing"

	"heldout/baselines"
	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
)

func TestTrivialBaselines(t *testing.T) {
	labels := answer.Target{Type: answer.Category, Labels: []string{"x", "y", "z"}}
	for _, c := range []struct {
		baseline string
		target   answer.Target
		want     harness.Predictions
	}{
		{"majority", labels, answer.Values{2, 2, 2}},
		{"majority", answer.Target{Type: answer.Number}, answer.Values{1.25, 1.25, 1.25}},
		{"lookup", labels, answer.Values{0, 1, 2}},
		{"lookup", answer.Target{Type: answer.Number}, answer.Values{0.75, 1, 1.25}},
	} {
		task := &harness.Task{Inputs: []string{"text"}, Target: c.target}
		rows := func(target []float64, texts ...string) harness.Dataset {
			return harness.Dataset{
				Task:    task,
				IDs:     coded.ListOf(texts),
				Columns: coded.OfEach(map[string][]string{"text": texts}),
				Target:  answer.Values(target),
			}
		}
		predictor, err := baselines.Build(c.baseline, task, baselines.Options{})
		if err != nil {
			t.Fatal(err)
		}
		train := rows([]float64{0, 0, 1, 2, 1, 2, 2, 2}, "a", "a", "a", "a", "b", "c", "c", "c")
		got, err := baselines.Run(t.Context(), predictor, train, rows(nil, "A", "b", "new"))
		if err != nil || !slices.Equal(got.(answer.Values), c.want.(answer.Values)) {
			t.Errorf("%s for a %s: got %v, %v; want %v", c.baseline, c.target.Type, got, err, c.want)
		}
	}
}
