package tasks_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/score"
	"heldout/harness/table"
	"heldout/submissions"
	"heldout/tasks"
	recall "heldout/tasks/learner-recall"
)

// clozeRows has sentences such as "The a7 and b7 of the c7." Their words a and b
// are in each other's window, and c is in neither's.
func clozeRows(first, sentences int, cloze func(sentence, position int) float64) (rows []string) {
	for s := first; s < first+sentences; s++ {
		words := strings.Fields(fmt.Sprintf("The a%d and b%[1]d of the c%[1]d.", s))
		for position := 2; position <= len(words); position++ {
			rows = append(
				rows,
				fmt.Sprintf("%d,%s,%d,%s,%v", s, strings.Join(words, " "), position, words[position-1],
					cloze(s, position)),
			)
		}
	}
	return rows
}

const clozeHeader = "sent_id,sentence,position,word,cloze"

func clozeFile(t *testing.T, header string, rows []string) []string {
	return []string{write(t, header+"\n"+strings.Join(rows, "\n"))}
}

func varied(sentence, position int) float64 { return float64((7*sentence+3*position)%10) / 10 }

func marking(rows harness.Dataset, marked func(row int) bool) harness.Predictions {
	predictions := make(answer.Values, rows.Len())
	for row := range predictions {
		if marked(row) {
			predictions[row] = 1
		}
	}
	return predictions
}

func TestReadingsAreRunsInOrderHoweverTheFileIsSorted(t *testing.T) {
	rows := clozeRows(1, 83, varied)
	bundle, dir := prepare(
		t,
		tasks.Request{Task: "learner-recall", Files: clozeFile(t, clozeHeader, rows), Seed: secret},
	)
	slices.Reverse(rows)
	_, reversed := prepare(
		t,
		tasks.Request{Task: "learner-recall", Files: clozeFile(t, clozeHeader, rows), Seed: secret},
	)
	if filesOf(os.DirFS(dir))["participant/test.csv"] != filesOf(os.DirFS(reversed))["participant/test.csv"] {
		t.Error("the order of the file changed the readings")
	}
	train, test := must(bundle.Train()), must(bundle.Test(harness.Test))
	if len(train.Sentences()) != 4 || len(test.Sentences()) != 4 || !train.Has("cloze") {
		t.Fatalf("want 4 readings with cloze values and 4 hidden, got %d and %d",
			len(train.Sentences()), len(test.Sentences()))
	}
	for _, reading := range test.Sentences() {
		var first int
		must(fmt.Sscanf(test.Columns["word"].At(reading.Start), "a%d", &first))
		var want []string
		for s := first; s < first+10; s++ {
			want = append(want, strings.Fields(fmt.Sprintf("a%d and b%[1]d of the c%[1]d", s))...)
		}
		if got := test.Columns["word"].Between(reading.Start, reading.End); first%10 != 1 || !slices.Equal(got, want) {
			t.Errorf("a reading has the words %v", got)
		}
	}
}

func TestNoHiddenClozeValueShapesTheDownload(t *testing.T) {
	download := func(cloze func(sentence, position int) float64) (map[string]string, *bundle.Bundle) {
		bundle, dir := prepare(
			t,
			tasks.Request{
				Task:  "learner-recall",
				Files: clozeFile(t, clozeHeader, clozeRows(1, 80, cloze)),
				Seed:  secret,
			},
		)
		return filesOf(os.DirFS(dir + "/participant")), bundle
	}
	before, bundle := download(varied)
	hidden := must(bundle.Test(harness.Test)).Columns["word"].Names
	after, _ := download(func(sentence, position int) float64 {
		if slices.Contains(hidden, fmt.Sprint("a", sentence)) {
			return 1 - varied(sentence, position)
		}
		return varied(sentence, position)
	})
	for name, content := range before {
		if after[name] != content {
			t.Errorf("%s depends on the hidden cloze values", name)
		}
	}
}

func TestASurprisalOfPeopleIsLeftOut(t *testing.T) {
	rows := clozeRows(1, 80, varied)
	for i := range rows {
		rows[i] += fmt.Sprintf(",%d,%v", i%7, -math.Log(0.01+varied(1+i/6, 2+i%6)))
	}
	bundle, _ := prepare(
		t,
		tasks.Request{
			Task:  "word-predictability",
			Files: clozeFile(t, clozeHeader+",lm_surprisal,our_surprisal", rows),
		},
	)
	if want := []string{"sentence", "position", "word", "lm_surprisal"}; !slices.Equal(bundle.Task.Inputs, want) {
		t.Errorf("the inputs are %v, want %v", bundle.Task.Inputs, want)
	}
	train := must(bundle.Train())
	for row, share := range must(recall.Numbers(train, "cloze")) {
		if (share >= 0.6) != (train.Values()[row] == 1) {
			t.Fatalf("a cloze value of %v has the label %v", share, train.Values()[row])
		}
	}
}

func TestNamedTextsAreTheReadings(t *testing.T) {
	rows := clozeRows(1, 24, varied)
	for i := range rows {
		rows[i] += fmt.Sprint(",tale ", i/18)
	}
	bundle, _ := prepare(t, tasks.Request{Task: "learner-recall", Files: clozeFile(t, clozeHeader+",text", rows)})
	if readings := must(bundle.Train()).Sentences(); len(readings) != 4 || readings[0].End != 18 {
		t.Errorf("want 4 readings of 3 sentences, got %v", readings)
	}
}

func TestSimulatedRecall(t *testing.T) {
	files := clozeFile(
		t,
		clozeHeader,
		clozeRows(1, 80, func(_, position int) float64 { return float64(position) / 10 }),
	)
	opened, _ := prepare(t, tasks.Request{Task: "learner-recall", Files: files, Seed: secret})
	test := must(opened.Test(harness.Test))
	// gain is what a choice scores above guessing, in the first few sentences of each reading.
	gain := func(bundle *bundle.Bundle, sentences int, positions ...string) float64 {
		scorer := must(score.NewScorer(must(bundle.Solution(harness.Test)), score.Options{}))
		numbers := must(recall.Numbers(test, "sentence_number"))
		predictions := marking(test, func(row int) bool {
			return int(numbers[row]) <= sentences && slices.Contains(positions, test.Columns["position"].At(row))
		})
		return scorer.Take(predictions).Score(harness.All).Metrics["simulated-recall"].Value - 0.5
	}
	// Eight words with a cloze of 0.7 gain half of that, times the mean aptitude of about 0.75.
	full := gain(opened, 8, "7")
	if aptitude := full / 0.35; aptitude < 0.68 || aptitude > 0.82 {
		t.Errorf("the mean aptitude is %v", aptitude)
	}
	solution := must(opened.Solution(harness.Test))
	for name, c := range map[string]struct{ got, want float64 }{
		"nothing":               {gain(opened, 0), 0},
		"one word of the eight": {gain(opened, 1, "7"), full / 8},
		"harder words":          {gain(opened, 8, "2"), full * 2 / 7},
		"neighbours":            {gain(opened, 4, "2", "4"), 0},
		"the ceiling":           {must(score.NewScorer(solution, score.Options{})).Take(solution.Gold).Score(harness.All).Metrics["simulated-recall"].Value - 0.5, full},
	} {
		if math.Abs(c.got-c.want) > 1e-12 {
			t.Errorf("%s: the gain is %v, want %v", name, c.got, c.want)
		}
	}
	if other, _ := prepare(
		t,
		tasks.Request{Task: "learner-recall", Files: files, Seed: "2"},
	); gain(
		other,
		8,
		"7",
	) == full {
		t.Error("another seed gave the same cohort")
	}
}

func TestSubmissionsKeepToTheBudgetAndToContentWords(t *testing.T) {
	bundle, _ := prepare(
		t,
		tasks.Request{Task: "learner-recall", Files: clozeFile(t, clozeHeader, clozeRows(1, 80, varied))},
	)
	test := must(bundle.Test(harness.Test))
	read := func(marked func(row int) bool) error {
		var file strings.Builder
		must(0, submissions.Write(&file, test, marking(test, marked)))
		_, err := submissions.Read(
			table.Bytes("run.csv", []byte(file.String())),
			must(bundle.Sheet(harness.Test)),
			submissions.Options{},
		)
		return err
	}
	if err := read(func(row int) bool { return row%6 == 0 && row%60 < 48 }); err != nil {
		t.Errorf("8 words in each reading: %v", err)
	}
	wantError(t, read(func(row int) bool { return row%6 == 0 && row < 54 }),
		"switches 9 distinct content words, and the budget is 8")
	wantError(t, read(func(row int) bool { return row == 1 || row == 4 }), `switches 2 function words ("and" at id`)
}

func TestOneClozeFileCannotServeBothTasks(t *testing.T) {
	bundleOf := func(task, seed string, first int) *bundle.Bundle {
		opened, _ := prepare(
			t,
			tasks.Request{Task: task, Files: clozeFile(t, clozeHeader, clozeRows(first, 80, varied)), Seed: seed},
		)
		return opened
	}
	recall := bundleOf("learner-recall", "1", 1)
	for _, other := range []*bundle.Bundle{bundleOf("word-predictability", "1", 1), bundleOf("word-predictability", "2", 1), bundleOf("learner-recall", "1", 6)} {
		wantError(t, checkOverlap(recall, other), "the same rows in different parts")
		wantError(t, checkOverlap(other, recall), "the same rows in different parts")
	}
	sampleOf := func(task string) *bundle.Bundle {
		bundle, _ := prepare(t, tasks.Request{Task: task})
		return bundle
	}
	for _, err := range []error{
		checkOverlap(recall, bundleOf("word-predictability", "2", 81)), checkOverlap(recall, bundleOf("learner-recall", "1", 1)),
		checkOverlap(sampleOf("learner-recall"), sampleOf("word-predictability")),
	} {
		if err != nil {
			t.Error(err)
		}
	}
}

func TestBadClozeFiles(t *testing.T) {
	for row, want := range map[string]string{
		"99,An owl flew.,2,owl,43":             "the cloze value 43 is no share",
		"99,An owl flew.,2,owl,":               "in cloze, ",
		"99,An owl flew.,1,owl,0.5":            `word 1 of the sentence is "an", not "owl"`,
		"99,An owl flew.,4,owl,0.5":            `position "4" is not in this sentence of 3 words`,
		"1,The a1 and b1 of the c1.,2,a1,0.5":  "already stands on line 2",
		"99,The a1 and b1 of the c1.,2,a1,0.5": "would give away the other's cloze values",
	} {
		files := clozeFile(t, clozeHeader, append(clozeRows(1, 80, varied), row))
		_, err := tasks.Prepare(t.Context(), tasks.Request{Task: "learner-recall", Files: files, Out: t.TempDir()})
		wantError(t, err, ":482: ")
		wantError(t, err, want)
	}
}
