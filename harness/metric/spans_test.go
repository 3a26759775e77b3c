package metric_test

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/metric"
)

func tagsOfSentences(sentences []string) answer.Tags {
	return answer.Tags{Column: coded.Of(strings.Fields(strings.Join(sentences, " ")))}
}

func goldOfSentences(sentences []string) (*metric.Gold, metric.Sample) {
	var names []string
	for i, sentence := range sentences {
		names = append(names, slices.Repeat([]string{strconv.Itoa(i)}, len(strings.Fields(sentence)))...)
	}
	tags := tagsOfSentences(sentences)
	gold := &metric.Gold{
		Target:    &answer.Target{Type: answer.Spans, Labels: tags.Names},
		Answers:   tags,
		Sentences: func() (coded.Column, error) { return coded.Of(names), nil },
	}
	return gold, metric.SampleOf(coded.Of(names).Codes)
}

func TestSpanMetricsEqualSeqeval(t *testing.T) {
	data, err := os.ReadFile("testdata/spans.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name            string
		Gold, Predicted []string
		Want            map[string]*float64
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		gold, sample := goldOfSentences(c.Gold)
		for name, want := range c.Want {
			got, err := metric.Measure(name, gold, tagsOfSentences(c.Predicted), sample, 0)
			switch {
			case err != nil:
				t.Errorf("%s, %s: %v", c.Name, name, err)
			case want == nil && !math.IsNaN(got.Value):
				t.Errorf("%s, %s = %v, want it undefined", c.Name, name, got.Value)
			case want != nil && !(math.Abs(got.Value-*want) < 1e-12):
				t.Errorf("%s, %s = %v, want %v", c.Name, name, got.Value, *want)
			}
		}
	}
}

func TestSpanDetailTellsErrorsApart(t *testing.T) {
	// One sentence for each outcome, in the order of the fields, and one with types that the task does not list.
	gold, sample := goldOfSentences(
		[]string{"B-A I-A", "B-A I-A", "B-A I-A", "B-A I-A", "B-A O", "O O", "B-secret O"})
	predicted := tagsOfSentences([]string{"B-A I-A", "B-B I-B", "O B-A", "B-B O", "O O", "B-A O", "O B-new"})
	gold.Target.Labels = []string{"O", "B-A", "B-B"}
	if _, err := metric.Bind([]string{"span-f1"}, gold); err != nil {
		t.Fatal(err)
	}
	want := []metric.SpanScore{
		{
			ClassScore: metric.ClassScore{
				Label: "A", Precision: 1.0 / 3, Recall: 0.2, F1: 0.25, Support: 5, Predicted: 3,
			},
			Right: 1, WrongType: 1, WrongBoundary: 1, WrongBoth: 1, Missed: 1, Spurious: 1,
		},
		{ClassScore: metric.ClassScore{Label: "B", Predicted: 2}},
		{ClassScore: metric.ClassScore{Label: "(other types)", Support: 1, Predicted: 1}, Missed: 1, Spurious: 1},
	}
	if got := metric.Break(gold, predicted, sample.Rows).Spans; !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}
