package networks

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heldout/baselines"
	"heldout/harness"
	"heldout/harness/answer"
)

// ratingTrial adds up a point for the order of the first source's words, two
// for the second source's word and four for the candidate's, so every branch of the network is needed.
func ratingTrial() trial {
	task := &harness.Task{
		Inputs: []string{"english", "hindi", "mixed"},
		Target: answer.Target{Type: answer.Ordinal, Min: new(1.0), Max: new(8.0)},
		Roles:  harness.Roles{Sources: []string{"english", "hindi"}, Candidates: []string{"mixed"}},
	}
	train, test := generate(task, 160, func(_ string, random *rand.Rand, add func(int, ...string)) {
		a := random.IntN(2)
		b := random.IntN(2)
		c := random.IntN(2)
		english := []string{"Tea first, then work", "Work first, then tea and more tea"}[a]
		add(1+a+2*b+4*c, english, []string{"", "चाय"}[b], []string{"pehle chai", "pehle kaam"}[c])
	})
	return trial{
		"bilstm",
		baselines.Settings{"epochs": 20, "hidden": 8, "words": 4, "learning-rate": 0.03, "dropout": 0},
		train,
		test,
	}
}

func gloveFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "glove.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBiLSTMReadsAllThreeTexts(t *testing.T) {
	if got := ratingTrial().accuracy(t); got != 1 {
		t.Errorf("accuracy %g", got)
	}
}

func TestGloVeKnowsWordsThatTrainingLacks(t *testing.T) {
	c := ratingTrial()
	reworded := strings.NewReplacer("Tea", "Coffee", "Work", "Labour", "tea", "coffee", "work", "labour")
	c.test.Columns["english"] = c.test.Columns["english"].Rename(reworded.Replace)
	file := gloveFile(t, "\ufeff5 2\r\nTea 1 0\r\ntea name@example.org 9 9\r\nwork 0 1\r\ncoffee 1 "+
		"0\r\n\r\nlabour\t0\t1 \r\n")
	if got := c.with(baselines.Settings{"glove-1": file}).accuracy(t); got != 1 {
		t.Errorf("accuracy %g", got)
	}
}

func TestABadGloVeFileIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"tea 1 0\nwork 1\n":     "glove.txt:2: this word has 1 number and earlier ones have 2",
		"tea 1 0\nwork 1 NaN\n": `glove.txt:2: "NaN" is not a number`,
		"thé 1 0\n":             "has no vector for any word",
	} {
		ratingTrial().with(baselines.Settings{"glove-1": gloveFile(t, content)}).wantError(t, want)
	}
}
