package networks

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/model"

	"heldout/baselines"
	"heldout/baselines/neural/training"
	"heldout/harness"
	"heldout/harness/answer"
)

// preferenceTrial has candidates of three grades, which their last word shows. Equal grades tie,
// if the labels allow it.
func preferenceTrial(labels ...string) trial {
	task := &harness.Task{
		Inputs: []string{"source", "a", "b"},
		Target: answer.Target{Type: answer.Category, Labels: labels},
		Roles:  harness.Roles{Sources: []string{"source"}, Candidates: []string{"a", "b"}},
	}
	train, test := generate(task, 40, func(_ string, random *rand.Rand, add func(int, ...string)) {
		var texts [6]string
		for i := range texts {
			texts[i] = anyOf(random, "Kal ok train office") + []string{" x", " y", " z"}[i%3]
		}
		for a := range texts {
			for b := range texts {
				label := "tie"
				if a%3 > b%3 {
					label = "a"
				} else if a%3 < b%3 {
					label = "b"
				}
				if a != b && slices.Contains(labels, label) {
					add(slices.Index(labels, label), "the source", texts[a], texts[b])
				}
			}
		}
	})
	settings := baselines.Settings{
		"model":           "../testdata/gpt2",
		"layers":          0,
		"frozen":          0,
		"epochs":          8,
		"batch":           6,
		"learning-rate":   0.01,
		"embedding-boost": 1,
	}
	return trial{"gpt2-reward", settings, train, test}
}

func TestRewardsRankAndTie(t *testing.T) {
	for name, c := range map[string]trial{
		"labels in any order": preferenceTrial("tie", "b", "a"),
		"no ties":             preferenceTrial("a", "b"),
		"frozen, with source": preferenceTrial("a", "b", "tie").with(baselines.Settings{"frozen": 1, "source-tokens": 4}),
	} {
		// Without ties, at most 0.8 would be right.
		if got := c.accuracy(t); got < 0.95 {
			t.Errorf("%s: accuracy %g", name, got)
		}
	}
}

func TestBradleyTerryLoss(t *testing.T) {
	loss := training.Compile(model.NewStore(), func(_ *model.Scope, inputs []*graph.Node) *graph.Node {
		return bradleyTerry(inputs[0], inputs[1])
	})
	got, err := loss.Call(t.Context(), []any{[][]float32{{2}, {0.5}}, [][]float32{{0, 3}, {1, 0}}})
	// The first text leads by 1.5, wins three times and loses once.
	want := (3*math.Log1p(math.Exp(-1.5)) + math.Log1p(math.Exp(1.5))) / 4
	if err != nil || math.Abs(float64(got[0])-want) > 1e-6 {
		t.Errorf("got %v, %v; want %g", got, err, want)
	}
}

func TestBestMargin(t *testing.T) {
	for _, c := range []struct {
		name  string
		leads []float64
		gold  []int
		want  float64
	}{
		{
			"between the widest tie and the narrowest win",
			[]float64{3, -1, 0.5, -2},
			[]int{first, tie, tie, second},
			1.5,
		},
		{"no ties", []float64{3, -1}, []int{first, second}, 0},
		{"only ties", []float64{3, -1}, []int{tie, tie}, math.Inf(1)},
		// F1 sums to 4/5 + 1 + 0 with no margin, and to 2/3 + 1 + 2/3 with both of the close pairs as ties.
		{"equal leads go together", []float64{1, 1, 5, -5}, []int{tie, first, first, second}, 3},
	} {
		if got := bestMargin(c.leads, c.gold); got != c.want {
			t.Errorf("%s: got %g, want %g", c.name, got, c.want)
		}
	}
}

func TestHeldBackGroupsAreNotTrainedOn(t *testing.T) {
	data := preferenceTrial("a", "b").train
	kept, heldBack := holdBack(data, 1)
	if 5*heldBack.Len() != data.Len() || kept.Len()+heldBack.Len() != data.Len() {
		t.Errorf("%d and %d of %d rows", kept.Len(), heldBack.Len(), data.Len())
	}
	isKept := func(group string) bool { return slices.Contains(kept.Groups.Names, group) }
	if slices.ContainsFunc(heldBack.Groups.Names, isKept) {
		t.Error("a group is in both parts")
	}
}
