package tasks_test

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/tasks"
)

// orderedRatings returns 300 sources of five sentences, each rated below the one before, as raw ratings and as pairs.
func orderedRatings() (ratings, pairs string) {
	var raw, paired strings.Builder
	raw.WriteString("lang,original_l1,original_l2,generated,Accuracy_1,Fluency_1\n")
	paired.WriteString("lang,original_l1,original_l2,sent_1,sent_2,chosen\n")
	for source := range 300 {
		for i, rating := range []string{"3,3", "3,2", "2,2", "2,1", "1,1"} {
			fmt.Fprintf(&raw, "Tamil,en%d,ta%[1]d,s%[1]d-%d,%s\n", source, i, rating)
			for j := i + 1; j < 5; j++ {
				// A reversed pair now and then gives the file a second label.
				if source == 0 {
					fmt.Fprintf(&paired, "Tamil,en%d,ta%[1]d,s%[1]d-%d,s%[1]d-%[3]d,sent_2\n", source, j, i)
				} else {
					fmt.Fprintf(&paired, "Tamil,en%d,ta%[1]d,s%[1]d-%d,s%[1]d-%[3]d,sent_1\n", source, i, j)
				}
			}
		}
	}
	return raw.String() + "Tamil,en,ta,s-1,1,1\nTamil,en,ta,s-0,3,3\n", paired.String()
}

// countingAccuracy prefers the sentence that stands second less often in the other rows, and reads no word.
func countingAccuracy(rows harness.Dataset) float64 {
	first, second := rows.Columns["sent_1"], rows.Columns["sent_2"]
	timesSecond := map[string]int{}
	for _, sentence := range second.All() {
		timesSecond[sentence]++
	}
	right := 0
	for row, label := range rows.Values() {
		guess := "sent_2"
		if timesSecond[first.At(row)] <= timesSecond[second.At(row)]-1 {
			guess = "sent_1"
		}
		if guess == rows.Task.Target.Kind().(answer.Single).Text(label) {
			right++
		}
	}
	return float64(right) / float64(rows.Len())
}

func TestCountingSidesGainsNothing(t *testing.T) {
	ratings, pairs := orderedRatings()
	for name, file := range map[string]string{"ratings": ratings, "pairs": pairs} {
		request := tasks.Request{Task: "cspref", Files: []string{write(t, file)}, Seed: "1", Hide: new(0.7)}
		bundle, _ := prepare(t, request)
		rows, _, err := bundle.Labelled(harness.Test)
		must(0, err)
		// In the file's order the trick is always right. Four standard errors of 2,100 coin flips are 0.044.
		if got := countingAccuracy(rows); math.Abs(got-0.5) > 0.044 {
			t.Errorf("%s: counting has accuracy %.3f", name, got)
		}
		for row, label := range rows.Values() {
			better := rows.Columns["sent_1"].At(row) < rows.Columns["sent_2"].At(row)
			if better != (rows.Task.Target.Kind().(answer.Single).Text(label) == "sent_1") {
				t.Fatalf("%s: the label of %s did not follow its sentence", name, rows.IDs.At(row))
			}
		}
	}
}

func TestPublishedPairsKeepTheirSides(t *testing.T) {
	_, pairs := orderedRatings()
	lines := strings.SplitAfter(pairs, "\n")
	train, test := strings.Join(lines[:2001], ""), lines[0]+strings.Join(lines[2001:], "")
	bundle, _ := prepare(t, tasks.Request{
		Task: "cspref", Files: []string{write(t, train)}, Test: write(t, test), AllowLeaks: true,
	})
	rows, _, err := bundle.Labelled(harness.Test)
	must(0, err)
	if got := countingAccuracy(rows); got != 1 {
		t.Errorf("counting has accuracy %.3f, so some sides moved", got)
	}
}

func TestOtherColumnsOfASideFollowIt(t *testing.T) {
	_, pairs := orderedRatings()
	lines := strings.Split(strings.TrimSpace(pairs), "\n")
	for i, line := range lines {
		cells := strings.Split(line, ",")
		lines[i] += strings.ReplaceAll(",by-"+cells[3]+",by-"+cells[4], "by-sent", "model")
	}
	task := strings.Replace(string(must(tasks.File("cspref"))), `"lang"]`, `"lang", "model_1", "model_2"]`, 1)
	bundle, _ := prepare(t, tasks.Request{Task: write(t, task), Files: []string{write(t, strings.Join(lines, "\n"))}})
	train := must(bundle.Train())
	for row, sentence := range train.Columns["sent_1"].All() {
		if model := train.Columns["model_1"].At(row); model != "by-"+sentence {
			t.Fatalf("%s stands beside %s", sentence, model)
		}
	}
}

func TestCorrectedRatingsKeepTheSides(t *testing.T) {
	ratings, _ := orderedRatings()
	first, dir := prepare(t, tasks.Request{Task: "cspref", Files: []string{write(t, ratings)}})
	corrected := strings.ReplaceAll(ratings, "-4,1,1", "-4,3,3")
	second, _ := prepare(t, tasks.Request{Task: "cspref", Files: []string{write(t, corrected)}, Like: dir})
	const test = "participant/test.csv"
	before, after := first.Manifest.Checksums, second.Manifest.Checksums
	if before[test] != after[test] || maps.Equal(before, after) {
		t.Error("the labels should differ, and the rows to predict should not")
	}
}

func TestPairsMadeFromATestFileAreDealtToo(t *testing.T) {
	ratings, _ := orderedRatings()
	others := strings.NewReplacer(",en", ",other en", ",ta", ",other ta", ",s", ",other s").Replace(ratings)
	request := tasks.Request{Task: "cspref", Files: []string{write(t, others)}, Test: write(t, ratings), Seed: "1"}
	made, _ := prepare(t, request)
	rows, _, err := made.Labelled(harness.Test)
	if err != nil {
		t.Fatal(err)
	}
	// Of two labels, chance gives a half; 3,000 pairs keep that within 0.05.
	if accuracy := countingAccuracy(rows); math.Abs(accuracy-0.5) > 0.05 {
		t.Errorf("counting sides gives %.3f", accuracy)
	}
	if first := rows.Groups.Codes[:5]; first[0] == first[1] && first[1] == first[2] {
		t.Errorf("the pairs of a source still follow each other: %v", first)
	}
}

func TestAScaleIsNotTakenFromHiddenRows(t *testing.T) {
	task := filepath.Join(t.TempDir(), "task.toml")
	const text = "name = \"stars\"\ninputs = [\"item\"]\n[target]\nname = \"y\"\ntype = \"ordinal\"\n"
	if err := os.WriteFile(task, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	request := tasks.Request{
		Task: task, Out: filepath.Join(t.TempDir(), "out"),
		Files: []string{write(t, "item,y\na,1\nb,2\nc,3\n")}, Test: write(t, "item,y\nd,1\ne,9\nf,2\ng,3\n"),
	}
	if _, err := tasks.Prepare(
		t.Context(),
		request,
	); err == nil ||
		!strings.Contains(err.Error(), `only hidden rows have 1 label ("9")`) {
		t.Errorf("got %v, want a refusal of the 9", err)
	}
}
