package networks

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"heldout/baselines"
	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
)

// taggingTrial has sentences in one language each. A fifth of the words are "to", which both languages have.
func taggingTrial() trial {
	task := &harness.Task{
		Inputs:   []string{"sentence", "word"},
		Target:   answer.Target{Type: answer.Category, Labels: []string{"EN", "HI"}},
		Sequence: &harness.Sequence{Sentence: "sentence", Word: "word"},
	}
	train, test := generate(task, 80, func(sentence string, random *rand.Rand, add func(int, ...string)) {
		language := random.IntN(2)
		for range 4 {
			words := []string{"meeting train office walked", "kal chai baad peene"}[language]
			add(language, sentence, anyOf(random, words))
		}
		add(language, sentence, "to")
	})
	settings := baselines.Settings{
		"model":           "../testdata/distilbert",
		"layers":          0,
		"epochs":          12,
		"min-steps":       0,
		"learning-rate":   0.01,
		"embedding-boost": 1,
	}
	return trial{"distilbert", settings, train, test}
}

func TestOnlyContextTagsAnAmbiguousWord(t *testing.T) {
	alone := taggingTrial().with(baselines.Settings{"chunk": 10})
	for _, settings := range []baselines.Settings{{}, {"frozen": 1}, {"distinct": false}} {
		if got := alone.with(settings).accuracy(t); got < 0.85 || got > 0.95 {
			t.Errorf("%v: accuracy %g; want all of the clear words and about half of the others", settings, got)
		}
	}
	if got := alone.with(baselines.Settings{"context": true}).accuracy(t); got < 0.99 {
		t.Errorf("accuracy %g in context", got)
	}
}

func TestAnyWordAndAnyLengthOfSentenceIsTagged(t *testing.T) {
	c := taggingTrial().with(baselines.Settings{"chunk": 10})
	// One sentence of 150 words is longer than the model's 128 positions.
	c.test.Columns["sentence"] = coded.Of(slices.Repeat([]string{"long"}, c.test.Len()))
	words := c.test.Words().Cells()
	for i, odd := range []string{"", "\u200d", "[SEP]", strings.Repeat("kal ", 9000)} {
		words[5*i+4] = odd
	}
	words[len(words)-1] = ""
	c.test.Columns["word"] = coded.Of(words)
	for _, inContext := range []bool{false, true} {
		if got := c.with(baselines.Settings{"context": inContext}).accuracy(t); !inContext && got < 0.8 {
			t.Errorf("accuracy %g; want all of the clear words", got)
		}
	}
}

func TestEpochsAreAddedToReachTheLeastSteps(t *testing.T) {
	// The nine distinct words make one step in each epoch.
	c := taggingTrial().with(baselines.Settings{"epochs": 2, "min-steps": 7})
	steps := 0
	_, err := c.run(t.Context(), t.TempDir(), func(step string, _, total int) {
		if step == "training" {
			steps = total
		}
	})
	if err != nil || steps != 7 {
		t.Errorf("%d steps, %v", steps, err)
	}
}

func TestImpossibleLayersAreRefused(t *testing.T) {
	taggingTrial().with(baselines.Settings{"layers": 3}).wantError(t, "use at most 2")
	taggingTrial().with(baselines.Settings{"frozen": 2}).wantError(t, "use at most 1")
}
