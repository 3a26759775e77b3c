package baselines_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"heldout/baselines"
	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
)

func learnAndPredict(
	ctx context.Context,
	name string,
	options baselines.Options,
	train, test harness.Dataset,
) (harness.Predictions, error) {
	// fastText's defaults are for thousands of rows, and fewer trees keep the tests short.
	options.Settings = map[string]baselines.Settings{
		"fasttext":       {"rate": 1, "dimensions": 10},
		"boosted-trees":  {"trees": 20, "rate": 0.2, "leaf": 5},
		"quality-ranker": {"trees": 20, "rate": 0.2, "leaf": 5},
		"random-forest":  {"trees": 20},
		"logistic":       {"iterations": 8},
		"crf":            {"iterations": 8},
	}[name]
	predictor, err := baselines.Build(name, train.Task, options)
	if err != nil {
		return nil, err
	}
	test.Target, test.Groups = nil, coded.Column{}
	return baselines.Run(ctx, predictor, train, test)
}

func eachLearner(t *testing.T, test func(t *testing.T, y toy, name string)) {
	for kind, y := range toys() {
		for _, name := range y.baselines {
			t.Run(kind+"/"+name, func(t *testing.T) { test(t, y, name) })
		}
	}
}

func mustPredict(t *testing.T, name string, train, test harness.Dataset) answer.Values {
	t.Helper()
	predictions, err := learnAndPredict(t.Context(), name, baselines.Options{Seed: 3}, train, test)
	if err != nil {
		t.Fatal(err)
	}
	return predictions.(answer.Values)
}

func TestLearnersFindASimpleRuleInNewGroups(t *testing.T) {
	eachLearner(t, func(t *testing.T, y toy, name string) {
		test := y.rows(1000, 120)
		wrong := 0
		for row, got := range mustPredict(t, name, y.rows(0, 360), test) {
			if math.Abs(got-test.Values()[row]) > 0.25 {
				wrong++
			}
		}
		if wrong > test.Len()/20 {
			t.Errorf("%d of %d rows are wrong", wrong, test.Len())
		}
	})
}

// Shuffled targets leave many close calls, which any difference in the sums would tip.
func withNoise(data harness.Dataset) harness.Dataset {
	rand.New(rand.NewPCG(5, 5)).Shuffle(data.Len(), func(i, j int) {
		data.Values()[i] = data.Values()[j]
		data.Values()[j] = data.Values()[i]
	})
	return data
}

func TestLearnersGiveTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	eachLearner(t, func(t *testing.T, y toy, name string) {
		train := withNoise(y.rows(0, 1300))
		test := y.rows(1000, 120)
		runtime.GOMAXPROCS(1)
		alone := mustPredict(t, name, train, test)
		runtime.GOMAXPROCS(5)
		if !slices.Equal(alone, mustPredict(t, name, train, test)) {
			t.Error("the predictions differ")
		}
	})
}

func TestLearnersReportProgressAndStopWhenCancelled(t *testing.T) {
	eachLearner(t, func(t *testing.T, y toy, name string) {
		steps := []string{"training"}
		if name == "chrf" || name == "bleu" {
			steps = []string{"comparing"}
		} else if y.task.Roles.Sources != nil {
			steps = append(steps, "reading")
		}
		for _, stopAt := range steps {
			ctx, cancel := context.WithCancel(t.Context())
			var completed atomic.Bool
			options := baselines.Options{Progress: func(step string, done, total int) {
				if step == stopAt {
					cancel()
					completed.Store(done == total)
				}
			}}
			_, err := learnAndPredict(ctx, name, options, y.rows(0, 600), y.rows(1000, 600))
			cancel()
			if !errors.Is(err, context.Canceled) || completed.Load() && runtime.GOMAXPROCS(0) < 10 {
				t.Errorf("cancelled while %s: error %v, went on to the end: %v", stopAt, err, completed.Load())
			}
		}
	})
}

func withTexts(data harness.Dataset, text func(row int) string) harness.Dataset {
	for _, column := range data.Task.Texts() {
		texts := make([]string, data.Len())
		for row := range texts {
			texts[row] = text(row)
		}
		data.Columns[column] = coded.Of(texts)
	}
	return data
}

func TestLearnersSurviveDegenerateRows(t *testing.T) {
	eachLearner(t, func(t *testing.T, y toy, name string) {
		odd := []string{
			"",
			" ",
			"\n\n",
			"1e308",
			"-1e308",
			"\u200d",
			"्",
			"\u0301",
			"🙂",
			strings.Repeat("x", 20_000),
			strings.Repeat("घर ab\n", 2000),
		}
		oddRows := func() harness.Dataset {
			return withTexts(y.rows(0, len(odd)), func(row int) string { return odd[row] })
		}
		// Run checks that every prediction is an allowed value.
		trainingSets := []harness.Dataset{
			y.rows(0, 2),
			y.rows(0, 7),
			oddRows(),
			withTexts(y.rows(0, 30), func(int) string { return "" }),
		}
		for _, train := range trainingSets {
			mustPredict(t, name, train, oddRows())
		}
		mustPredict(t, name, y.rows(0, 7), y.rows(0, 7).Select(nil))

		for _, count := range []int{1, 30} {
			train := y.rows(0, count)
			only := 0.0
			if least := train.Task.Target.Min; least != nil {
				only = *least
			}
			train.Target = slices.Repeat(answer.Values{only}, count)
			got := mustPredict(t, name, train, y.rows(1000, 6))
			if !slices.Equal(got, slices.Repeat(answer.Values{only}, 6)) {
				t.Errorf("after %d rows of %v: %v", count, only, got)
			}
		}
	})
}

func TestLearnersTellMoreLabelsThanAByteHolds(t *testing.T) {
	const labels = 300
	for kind, name := range map[string]string{"own labels": "logistic", "tags": "crf"} {
		y := toys()[kind]
		next := 0
		y.task.Target.Labels = make([]string, labels)
		y.row = func(_ *rand.Rand, group int) ([]string, float64) {
			next = (next + 1) % labels
			return []string{strconv.Itoa(group), string(rune('一' + next))}[2-len(y.task.Inputs):], float64(next)
		}
		train := y.rows(0, 2*labels)
		test := y.rows(1000, 30)
		if got := mustPredict(t, name, train, test); !slices.Equal(got, test.Values()) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestRankerGoesByNeitherPlaceNorLanguage(t *testing.T) {
	y := toys()["pairs"]
	train := withNoise(y.rows(0, 240))
	test := y.rows(1000, 120)
	straight := mustPredict(t, "quality-ranker", train, test)

	test.Columns["a"], test.Columns["b"] = test.Columns["b"], test.Columns["a"]
	delete(test.Columns, "lang")
	delete(train.Columns, "lang")
	backwards := coded.RowNumbers(test.Len())
	slices.Reverse(backwards)
	for name, column := range test.Columns {
		test.Columns[name] = column.Select(backwards)
	}
	swapped := mustPredict(t, "quality-ranker", train, test)
	slices.Reverse(swapped)
	for row, label := range straight {
		if want := []float64{0, 2, 1}[int(label)]; swapped[row] != want {
			t.Fatalf("row %d: %v, and %v when swapped", row, label, swapped[row])
		}
	}
}

func TestRankerWithoutTiesOrSources(t *testing.T) {
	y := toys()["pairs"]
	withTies := y.row
	y.task.Target.Labels = []string{"b", "a"}
	y.task.Roles.Sources = nil
	y.row = func(rng *rand.Rand, group int) ([]string, float64) {
		for {
			if inputs, label := withTies(rng, group); label != 0 {
				return inputs, label - 1
			}
		}
	}
	test := y.rows(1000, 60)
	wrong := 0
	// Identical candidates must still get one of the two labels, which Run checks.
	second := test.Columns["b"].Cells()
	second[0] = test.Columns["a"].At(0)
	test.Columns["b"] = coded.Of(second)
	for row, got := range mustPredict(t, "quality-ranker", y.rows(0, 360), test) {
		if got != test.Values()[row] {
			wrong++
		}
	}
	if wrong > 6 {
		t.Errorf("%d of 60 rows are wrong", wrong)
	}
}

func TestOverlapIsStretchedToTheScale(t *testing.T) {
	y := toys()["rating"]
	y.task.Target.Min = new(0.0)
	y.task.Target.Max = new(10.0)
	test := y.rows(0, 1)
	// Every n-gram matches, so BLEU is its brevity penalty: exp(1 - 4/2).
	test.Columns["source"] = coded.Of([]string{"we took a bus"})
	test.Columns["made"] = coded.Of([]string{"a bus"})
	if got := mustPredict(t, "bleu", y.rows(0, 6), test); math.Abs(got[0]-10/math.E) > 1e-9 {
		t.Errorf("got %v", got)
	}
}
