package tasks_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/audit"
	"heldout/harness/bundle"
	"heldout/harness/table"
	"heldout/submissions"
	"heldout/tasks"
)

const keptTask = "name = \"kept\"\ninputs = [\"text\"]\n[target]\nname = \"label\"\n"

// publishedFile returns rows with labels at random, and the same without texts, last row first.
func publishedFile(seed uint64, id func(row, label int) string) (labelled, predicted string) {
	random := rand.New(rand.NewPCG(seed, 0))
	var rows, answers []string
	for row := range 200 {
		label := random.IntN(2)
		rows = append(rows, fmt.Sprintf("%s,%x,%d\n", id(row, label), random.Uint64(), label))
		answers = append(answers, fmt.Sprintf("%s,%d\n", id(row, label), label))
	}
	slices.Reverse(answers)
	return "PairID,text,label\n" + strings.Join(rows, ""), "PairID,Pred\n" + strings.Join(answers, "")
}

func countingID(row, _ int) string { return fmt.Sprint(row) }

func TestOldPredictionsFitKeptIDs(t *testing.T) {
	train, _ := publishedFile(1, countingID)
	test, old := publishedFile(2, countingID)
	b, _ := prepare(t, tasks.Request{
		Task: write(t, keptTask), Files: []string{write(t, train)}, Test: write(t, test), KeepIDs: true,
	})
	solution := must(b.Solution(harness.Test))
	read := must(submissions.Read(table.Bytes("old.csv", []byte(old)), solution.Sheet, submissions.Options{}))
	if !slices.Equal(read.Predictions.(answer.Values), solution.Gold.(answer.Values)) {
		t.Error("the right answers under their published ids are not the gold ones")
	}
}

func TestKeptIDsAreRefused(t *testing.T) {
	const leak = "a row's id gives its label away"
	for name, c := range map[string]struct {
		id   func(row, label int) string
		want string
	}{
		"a prefix": {func(row, label int) string { return fmt.Sprint([]string{"no", "yes"}[label], row) }, leak},
		"a range":  {func(row, label int) string { return fmt.Sprint(1000*label + row) }, leak},
		"odd ones": {func(row, label int) string { return fmt.Sprint(2*row + label) }, leak},
		"repeated": {func(row, _ int) string { return fmt.Sprint(row / 2) }, "stands twice"},
	} {
		t.Run(name, func(t *testing.T) {
			train, _ := publishedFile(1, countingID)
			test, _ := publishedFile(2, c.id)
			request := tasks.Request{
				Task: write(t, keptTask), Files: []string{write(t, train)}, Test: write(t, test),
				Out: filepath.Join(t.TempDir(), "out"), KeepIDs: true,
			}
			_, err := tasks.Prepare(t.Context(), request)
			wantError(t, err, c.want)
			request.KeepIDs = false
			must(tasks.Prepare(t.Context(), request))
		})
	}
}

// Only the sentences keep their ids. Their words are numbered, and in a file that is sorted by tag that tells the tag.
func TestPrepareAuditsTheIDsThatItWrites(t *testing.T) {
	const task = "name = \"kept\"\n[target]\nname = \"tag\"\n[sequence]\nsentence = \"sentence\"\nword = \"word\"\n"
	random := rand.New(rand.NewPCG(1, 0))
	sortedFile := func() string {
		var lines strings.Builder
		for sentence := range 200 {
			tag := sentence / 100
			fmt.Fprintf(&lines, `{"id":"s%d","tokens":["w%x","w%x"],"tags":["t%d","t%d"]}`+"\n",
				random.Uint32(), random.Uint32(), random.Uint32(), tag, tag)
		}
		return write(t, lines.String())
	}
	b, _ := prepare(t, tasks.Request{
		Task: write(t, task), Files: []string{sortedFile()}, Test: sortedFile(), KeepIDs: true, AllowLeaks: true,
	})
	blamesIDs := func(finding bundle.Finding) bool { return finding.Check == "ids" && finding.Leak }
	for command, findings := range map[string][]bundle.Finding{
		"prepare": b.Manifest.Audit, "audit": must(audit.Bundle(b)),
	} {
		if !slices.ContainsFunc(findings, blamesIDs) {
			t.Errorf("%s found no leak in the ids: %v", command, findings)
		}
	}
}
