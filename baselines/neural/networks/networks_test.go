package networks

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heldout/baselines"
	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
)

// trial is a baseline on a tiny model, with rows whose labels follow a rule that it can learn.
type trial struct {
	name        string
	settings    baselines.Settings
	train, test harness.Dataset
}

func (c trial) with(settings baselines.Settings) trial {
	c.settings = maps.Clone(c.settings)
	maps.Copy(c.settings, settings)
	return c
}

func (c trial) run(ctx context.Context, cache string, progress func(string, int, int)) (answer.Values, error) {
	settings, err := baselines.NeuralSettings(c.name, c.train.Task, c.settings)
	if err != nil {
		return nil, err
	}
	test := c.test
	test.Target, test.Groups = nil, coded.Column{}
	predictor := ByName[c.name](baselines.Options{Seed: 1, Settings: settings, Cache: cache, Progress: progress})
	predictions, err := baselines.Run(ctx, predictor, c.train, test)
	if err != nil {
		return nil, err
	}
	return predictions.(answer.Values), nil
}

func ignoreProgress(string, int, int) {}

func (c trial) accuracy(t *testing.T) float64 {
	t.Helper()
	predictions, err := c.run(t.Context(), t.TempDir(), ignoreProgress)
	if err != nil {
		t.Fatal(err)
	}
	right := 0.0
	for row, value := range predictions {
		if value == c.test.Values()[row] {
			right++
		}
	}
	return right / float64(len(predictions))
}

func (c trial) wantError(t *testing.T, want string) {
	t.Helper()
	if _, err := c.run(t.Context(), t.TempDir(), ignoreProgress); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// generate makes training and test rows, a group at a time. Add takes a row's target, then its inputs.
func generate(
	task *harness.Task,
	groups int,
	fill func(group string, random *rand.Rand, add func(int, ...string)),
) (train, test harness.Dataset) {
	random := rand.New(rand.NewPCG(1, 2))
	part := func(name string, groups int) harness.Dataset {
		data := harness.Dataset{Task: task, Columns: map[string]coded.Column{}, Target: answer.Values{}}
		for number := range groups {
			group := fmt.Sprint(name, number)
			fill(group, random, func(target int, cells ...string) {
				data.IDs = data.IDs.Append(coded.ListOf([]string{fmt.Sprint(name, data.Len())}))
				data.Groups = coded.Join(data.Groups, coded.Of([]string{group}))
				data.Target = append(data.Values(), float64(target))
				for i, cell := range cells {
					data.Columns[task.Inputs[i]] = coded.Join(data.Columns[task.Inputs[i]], coded.Of([]string{cell}))
				}
			})
		}
		return data
	}
	return part("train", groups), part("test", 30)
}

func anyOf(random *rand.Rand, words string) string {
	choices := strings.Fields(words)
	return choices[random.IntN(len(choices))]
}

func TestAStoppedRunResumesToTheSameWeights(t *testing.T) {
	// Dropout and the ties' random sides make the generators' state matter too.
	for _, c := range []trial{
		taggingTrial().with(baselines.Settings{"chunk": 20, "epochs": 2, "dropout": 0.2}),
		preferenceTrial("a", "b", "tie").with(baselines.Settings{"epochs": 4, "dropout": 0.2, "frozen": 1}),
		ratingTrial().with(baselines.Settings{"epochs": 4, "dropout": 0.2}),
	} {
		t.Run(c.name, func(t *testing.T) {
			finish := func(file string) (predictions answer.Values, saved []byte, firstStep int) {
				firstStep = -1
				saving := c.with(baselines.Settings{"checkpoint": file})
				predictions, err := saving.run(t.Context(), t.TempDir(), func(step string, done, _ int) {
					if step == "training" && firstStep < 0 {
						firstStep = done
					}
				})
				saved, readErr := os.ReadFile(file)
				if err != nil || readErr != nil {
					t.Fatal(err, readErr)
				}
				return predictions, saved, firstStep
			}
			want, wantSaved, _ := finish(filepath.Join(t.TempDir(), "unbroken"))

			file := filepath.Join(t.TempDir(), "broken")
			c.with(baselines.Settings{"checkpoint": file}).stopMidway(t, t.TempDir())
			got, gotSaved, firstStep := finish(file)
			if firstStep == 0 {
				t.Error("training began again")
			}
			if !slices.Equal(got, want) || !bytes.Equal(gotSaved, wantSaved) {
				t.Error("the resumed run ended differently")
			}
		})
	}
}

func (c trial) stopMidway(t *testing.T, cache string) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := c.run(ctx, cache, func(step string, done, total int) {
		if step == "training" && done > total*3/5 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the run to stop", err)
	}
}

func TestTheCacheKeepsACheckpointOnlyUntilTrainingEnds(t *testing.T) {
	c := taggingTrial().with(baselines.Settings{"epochs": 5})
	cache := t.TempDir()
	kept := func() int {
		files, _ := filepath.Glob(filepath.Join(cache, "neural", "checkpoints", "*"))
		return len(files)
	}
	c.stopMidway(t, cache)
	if kept() != 1 {
		t.Errorf("%d checkpoints after a stop", kept())
	}
	_, err := c.run(t.Context(), cache, func(step string, done, _ int) {
		if step == "training" && done == 0 {
			t.Error("training began again")
		}
	})
	if err != nil || kept() != 0 {
		t.Errorf("%d checkpoints at the end, %v", kept(), err)
	}
}

func TestAForeignCheckpointIsRefusedAndLeftAlone(t *testing.T) {
	file := filepath.Join(t.TempDir(), "checkpoint")
	c := taggingTrial().with(baselines.Settings{"checkpoint": file, "epochs": 1})
	c.accuracy(t)
	saved, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	relabelled := c
	relabelled.train.Target = slices.Clone(c.train.Values())
	relabelled.train.Values()[0] = 1 - relabelled.train.Values()[0]
	for _, foreign := range []struct {
		trial   trial
		content []byte
		want    string
	}{
		{relabelled, saved, "comes from other data"},
		{c.with(baselines.Settings{"learning-rate": 0.02}), saved, "comes from other data, settings"},
		{c, saved[:len(saved)/2], "is damaged"},
		{c, []byte("my notes\n"), "is not a checkpoint"},
	} {
		if err := os.WriteFile(file, foreign.content, 0o600); err != nil {
			t.Fatal(err)
		}
		foreign.trial.wantError(t, foreign.want)
		if after, _ := os.ReadFile(file); !bytes.Equal(after, foreign.content) {
			t.Errorf("the file that %s was changed", foreign.want)
		}
	}
}
