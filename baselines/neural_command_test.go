//go:build unix

package baselines

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
)

func wordsToTag() harness.Dataset {
	task := &harness.Task{
		Name: "tags", Version: 1, Inputs: []string{"sentence", "word"}, Metrics: []string{"accuracy"},
		Target:   answer.Target{Name: "tag", Type: answer.Category, Labels: []string{"EN", "HI"}},
		Sequence: &harness.Sequence{Sentence: "sentence", Word: "word"},
	}
	columns := map[string][]string{"sentence": {"s", "s"}, "word": {"tea", "chai"}}
	return harness.Dataset{
		Task:    task,
		IDs:     coded.ListOf([]string{"a", "b"}),
		Columns: coded.OfEach(columns),
		Target:  answer.Values{0, 1},
		Groups:  coded.Of([]string{"g", "g"}),
	}
}

// runNeural runs distilbert with a script on PATH in place of heldout-neural, or with nothing for "".
func runNeural(t *testing.T, script string) (predictions harness.Predictions, progress []string, err error) {
	folder := t.TempDir()
	data := wordsToTag()
	t.Setenv("PATH", folder)
	if script != "" {
		if err := os.WriteFile(filepath.Join(folder, neuralProgram), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	record := func(step string, done, total int) {
		progress = append(progress, fmt.Sprintf("%s %d/%d", step, done, total))
	}
	options := Options{Cache: folder, Settings: Settings{"context": "true"}, Progress: record}
	predictor, err := Build("distilbert", data.Task, options)
	if err == nil {
		predictions, err = Run(t.Context(), predictor, data, data)
	}
	return predictions, progress, err
}

func TestNeuralProgramGetsItsSettingsAndReportsProgress(t *testing.T) {
	predictions, progress, err := runNeural(t, `
case "$1 $HELDOUT_SETTINGS" in 'distilbert '*'"context":true'*) ;; *) exit 1;; esac
printf 'progress "first step" 1 2\nprogress "sec' >&2
printf 'ond" 3 4\n' >&2
printf 'id,tag\nb,EN\na,HI\n' >"$4"`)
	if err != nil || !reflect.DeepEqual(predictions, answer.Values{1, 0}) ||
		!slices.Equal(progress, []string{"first step 1/2", "second 3/4"}) {
		t.Errorf("got %v, %q, %v", predictions, progress, err)
	}
}

func TestNeuralProgramsMessageIsTheError(t *testing.T) {
	_, _, err := runNeural(t, `printf 'progress "training" 0 2\nno such model\ngive a folder' >&2; exit 1`)
	if err == nil || err.Error() != "no such model\ngive a folder" {
		t.Errorf("got %v", err)
	}
}

func TestMissingNeuralProgramGivesTheCommandThatBuildsIt(t *testing.T) {
	_, _, err := runNeural(t, "")
	if err == nil || !strings.Contains(err.Error(), "GOTOOLCHAIN=go1.27.3 GOEXPERIMENT=simd go ") {
		t.Errorf("got %v", err)
	}
}
