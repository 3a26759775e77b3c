package tasks_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heldout/tasks"
)

func TestWhichColumnHoldsTheTags(t *testing.T) {
	entities := []string{"B-LOC", "B-PER", "O"}
	for _, c := range []struct {
		file, column string
		labels       []string
		refusal      string
	}{
		{"four-columns.conll", "", nil, `columns 2 ("NN"), 3 ("B-NP"), 4 (`},
		{"four-columns.conll", "4", entities, ""},
		{"four-columns.conll", "1", nil, `there are no tags in a column "1"`},
		{"comments.conll", "", entities, ""},
		{"treebank.conllu", "", nil, "choose one with --column"},
		{"treebank.conllu", "upos", []string{"NOUN", "PROPN"}, ""},
	} {
		request := tasks.Request{Task: "word-lid", Files: []string{"testdata/" + c.file}, Column: c.column}
		rows, err := tasks.ReadWhole(t.Context(), request)
		if err != nil {
			if c.refusal == "" || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%s, column %q: got %v, want %s", c.file, c.column, err, c.refusal)
			}
			continue
		}
		if !slices.Equal(rows.Task.Target.Labels, c.labels) {
			t.Errorf("%s, column %q: the labels are %v, want %v", c.file, c.column, rows.Task.Target.Labels, c.labels)
		}
		// The words of these files have five letters each.
		if i := slices.IndexFunc(rows.Words().Cells(), func(word string) bool { return len(word) != 5 }); i >= 0 {
			t.Errorf("%s: %q became a word", c.file, rows.Columns["word"].At(i))
		}
	}
}

func TestWNUTHasAWordOfTwoQuotationMarks(t *testing.T) {
	const path = "../../shared/data/past-tasks/wnut17/train.conll"
	if _, err := os.Stat(path); err != nil {
		t.Skip("needs the real data")
	}
	rows, err := tasks.ReadWhole(t.Context(), tasks.Request{Task: "word-lid", Files: []string{path}})
	if err != nil || !slices.Contains(rows.Words().Names, `""`) {
		t.Errorf("the word is missing: %v", err)
	}
}

func TestWhatIsNoLabel(t *testing.T) {
	twoLabels := func(row int) string { return []string{"good", "bad"}[row*row/7%2] }
	once := func(label string) func(int) string {
		return func(row int) string {
			if row == 5 {
				return label
			}
			return twoLabels(row)
		}
	}
	withheld := func(int) string { return "-1" }
	for _, c := range []struct {
		name, target string
		train, test  func(row int) string
		refusal      string
	}{
		{"withheld labels", "", twoLabels, withheld, `test.csv:2: y is "-1" in every row`},
		{"withheld numbers", `type = "number"`, func(row int) string { return fmt.Sprint(row % 7) }, withheld, "in every row"},
		{"a true label as a placeholder", "", twoLabels, func(int) string { return "bad" }, "in every row"},
		{"a failed formula", "", once("#N/A"), twoLabels, `train.csv:7: "#N/A" is a spreadsheet's error`},
		{"free text", "", func(row int) string { return fmt.Sprint("answer ", row) }, twoLabels, "free text"},
		{"a label of hidden rows alone", "", twoLabels, once("secret"), `only hidden rows have 1 label ("secret")`},
		{"the same, listed", `labels = ["good", "bad", "secret"]`, twoLabels, once("secret"), ""},
	} {
		dir := t.TempDir()
		save := func(name, content string) string {
			path := filepath.Join(dir, name)
			if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
			return path
		}
		rows := func(from, count int, label func(int) string) string {
			content := "text,y\n"
			for row := range count {
				content += fmt.Sprintf("t%x,%s\n", uint32(from+row)*2654435761, label(row))
			}
			return content
		}
		_, err := tasks.Prepare(t.Context(), tasks.Request{
			Task:  save("task.toml", "name = \"t\"\ninputs = [\"text\"]\n[target]\nname = \"y\"\n"+c.target),
			Files: []string{save("train.csv", rows(1, 120, c.train))},
			Test:  save("test.csv", rows(500, 40, c.test)),
			Out:   filepath.Join(dir, "bundle"),
			Seed:  "1",
		})
		if (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s: got %v, want %s", c.name, err, c.refusal)
		}
	}
}
