package tasks_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/audit"
	"heldout/harness/bundle"
	"heldout/harness/table"
	"heldout/submissions"
	"heldout/tasks"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "data")
	must(0, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func prepare(t *testing.T, request tasks.Request) (*bundle.Bundle, string) {
	t.Helper()
	request.Out = filepath.Join(t.TempDir(), "bundle")
	if _, err := tasks.Prepare(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	return must(bundle.Open(request.Out)), request.Out
}

func filesOf(files fs.FS) map[string]string {
	contents := map[string]string{}
	must(0, fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			contents[path] = string(must(fs.ReadFile(files, path)))
		}
		return err
	}))
	return contents
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

const secret = "5ec2e75ec2e75ec2e75ec2e75ec2e700"

func TestEveryTask(t *testing.T) {
	for _, name := range tasks.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bundle, dir := prepare(t, tasks.Request{Task: name, Seed: secret})
			_, again := prepare(t, tasks.Request{Task: name, Like: dir})
			files := filesOf(os.DirFS(dir))
			if !maps.Equal(files, filesOf(os.DirFS(again))) {
				t.Error("one seed gave two different bundles")
			}
			for path, content := range files {
				if strings.Contains(content, secret) != (path == "hidden/manifest.json") {
					t.Errorf("the seed belongs in the manifest alone; see %s", path)
				}
			}
			if header, _, _ := strings.Cut(
				files["participant/test.csv"],
				"\n",
			); header != "id,"+strings.Join(
				bundle.Task.Inputs,
				",",
			) {
				t.Errorf("test.csv has %s", header)
			}
			if !strings.Contains(files["participant/README.md"], "synthetic") {
				t.Error("the README does not call the sample synthetic")
			}
			if leaks := audit.Leaks(must(audit.Bundle(bundle))); len(leaks) > 0 {
				t.Error(leaks)
			}
			sample := table.Bytes("sample", []byte(files["participant/sample_submission.csv"]))
			if _, err := submissions.Read(sample, must(bundle.Sheet(harness.Test)), submissions.Options{}); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestPairsFromRatings(t *testing.T) {
	var file strings.Builder
	file.WriteString("lang,original_l1,original_l2,generated,Accuracy_1,Fluency_1,Accuracy_2,Fluency_2\n")
	for source := range 20 {
		// The sums are 8, 8, 10 and 5.
		for _, row := range []string{"a,1,3,2,2", "b,2,2,3,1", "c,3,3,2,2", "d,1,1,1,2"} {
			fmt.Fprintf(&file, "Tamil,en%d,ta%[1]d,%s\n", source, row)
		}
	}
	data := write(t, file.String())
	bundle, _ := prepare(t, tasks.Request{Task: "cspref", Files: []string{data}, AllowLeaks: true})
	rows, _, err := bundle.Labelled(harness.Test)
	must(0, err)
	got := map[string]string{}
	for row, value := range rows.Values() {
		first, second := rows.Columns["sent_1"].At(row), rows.Columns["sent_2"].At(row)
		winner := map[string]string{"sent_1": first, "sent_2": second, "tie": "tie"}[rows.Task.Target.Kind().(answer.Single).Text(value)]
		got[min(first, second)+max(first, second)] = winner + " " + rows.Columns["difficulty"].At(row)
	}
	if want := (map[string]string{"ab": "tie hard", "ac": "c hard", "ad": "a easy", "bc": "c hard", "bd": "b easy", "cd": "c easy"}); !maps.Equal(
		got,
		want,
	) {
		t.Errorf("got %v", got)
	}

	bundle, _ = prepare(t, tasks.Request{Task: "cs-fluency", Files: []string{data}, AllowLeaks: true})
	train := must(bundle.Train())
	for row, text := range train.Columns["generated"].All() {
		if want := (map[string]float64{"a": 2.5, "b": 1.5, "c": 2.5, "d": 1.5})[text]; train.Values()[row] != want {
			t.Errorf("%s is rated %v, want %v", text, train.Values()[row], want)
		}
	}
}

const ownTask = "name = 'own'\ninputs = ['text']\n[target]\nname = 'label'\n"

func ownData(label func(row int) string) string {
	file := "id,text,label\n"
	for row := range 40 {
		file += fmt.Sprintf("%d,text %c%c,%s\n", row, 'a'+row%7, 'a'+row/7, label(row))
	}
	return file
}

func TestLabelsComeFromTheData(t *testing.T) {
	spellings := []string{"Spam", "spam", "spam", "NA", "10", "2.0", "2"}
	bundle, _ := prepare(
		t,
		tasks.Request{
			Task:  write(t, ownTask),
			Files: []string{write(t, ownData(func(row int) string { return spellings[row/3%7] }))},
		},
	)
	if got := bundle.Task.Target.Labels; !slices.Equal(got, []string{"2", "10", "NA", "spam"}) {
		t.Errorf("got %q", got)
	}
}

func TestRefusals(t *testing.T) {
	good := ownData(func(row int) string { return fmt.Sprint(row % 3) })
	for want, c := range map[string]struct{ task, data string }{
		`:42: id "7" already appears on line 9`:    {ownTask, good + "7,again,1\n"},
		`:42: the row has nothing in text`:         {ownTask, good + "Total,,1\n"},
		`:42: the cell for label is empty`:         {ownTask, good + "40,more,\n"},
		`:4: "2" is not a label of own`:            {ownTask + "labels = [0, 1]", good},
		"label is x in every row":                  {ownTask, ownData(func(int) string { return "x" })},
		`the header needs "label"`:                 {ownTask, "id,text\n1,a\n"},
		`:5: a task has no key "target.lables"`:    {ownTask + "lables = []", good},
		":2: this key takes a list":                {"name = 'own'\ninputs = 'text'", good},
		"would give it away":                       {strings.Replace(ownTask, "'text'", "'text', 'Label'", 1), good},
		"mse needs numbers":                        {"metrics = ['MSE']\n" + ownTask, good},
		"hide is 20; give a share between 0 and 1": {ownTask + "[split]\nhide = 20", good},
		"install a newer heldout":                  {ownTask + "[bundle]\nformat = 99\nnovelty = 1", good},
		`the header needs "sentence", "word"`:      {ownTask + "[sequence]\nsentence = 'sentence'\nword = 'word'", good},
	} {
		out := filepath.Join(t.TempDir(), "bundle")
		_, err := tasks.Prepare(
			t.Context(),
			tasks.Request{Task: write(t, c.task), Files: []string{write(t, c.data)}, Out: out},
		)
		wantError(t, err, want)
		if left := must(os.ReadDir(filepath.Dir(out))); len(left) > 0 {
			t.Errorf("%s: left %v behind", want, left)
		}
	}
}

func TestTaggedFormsGiveOneBundle(t *testing.T) {
	forms := map[string]string{
		"inline":                 "",
		"lines":                  "",
		"MeLID":                  "id,sentence,label\r\n",
		"ids beside first words": "Sentence,Token,POS,Tag\n",
	}
	for s := range 30 {
		for w, pair := range [][2]string{{fmt.Sprint("a_", s), "EN"}, {"null", "GJ"}} {
			forms["inline"] += pair[0] + "_" + pair[1] + []string{" ", "\n"}[w]
			forms["lines"] += pair[0] + "\t" + pair[1] + []string{"\tx\n", "\n\n"}[w]
			forms["MeLID"] += fmt.Sprintf("%d,%s,%s\r\n", s, pair[0], pair[1])
			forms["ids beside first words"] += fmt.Sprintf("%s,%s,N,%s\n", []string{fmt.Sprint(s), ""}[w], pair[0],
				pair[1])
		}
	}
	var first map[string]string
	for name, content := range forms {
		bundle, dir := prepare(t, tasks.Request{Task: "word-lid", Files: []string{write(t, content)}, Seed: "1"})
		if files := filesOf(os.DirFS(dir)); first == nil {
			first = files
		} else if !maps.Equal(files, first) {
			t.Errorf("%s gives another bundle", name)
		}
		if train := must(
			bundle.Train(),
		); train.Len() != 48 || len(train.Sentences()) != 24 ||
			train.Columns["word"].At(1) != "null" {
			t.Errorf("%s: train has %v", name, train.Columns)
		}
	}
}

func TestPrepareLosesAndLeavesNothing(t *testing.T) {
	_, dir := prepare(t, tasks.Request{Task: "word-lid"})
	before := filesOf(os.DirFS(dir))
	_, err := tasks.Prepare(t.Context(), tasks.Request{Task: "word-lid", Out: dir})
	if wantError(t, err, "never overwrites"); !maps.Equal(before, filesOf(os.DirFS(dir))) {
		t.Error("the bundle changed")
	}

	// Interrupted at each point at which it looks.
	for checks := 0; err != nil; checks++ {
		parent := t.TempDir()
		_, err = tasks.Prepare(
			&endsAfter{Context: t.Context(), checks: int64(checks)},
			tasks.Request{Task: "word-lid", Out: filepath.Join(parent, "bundle")},
		)
		if left := must(os.ReadDir(parent)); err != nil && (len(left) > 0 || !errors.Is(err, context.Canceled)) {
			t.Fatalf("got %v, and %v was left", err, left)
		}
	}
}

type endsAfter struct {
	context.Context
	checks int64
	made   atomic.Int64
}

func (e *endsAfter) Err() error {
	if e.made.Add(1) > e.checks {
		return context.Canceled
	}
	return nil
}

func TestBundlesOfOneSource(t *testing.T) {
	hosted, dir := prepare(t, tasks.Request{Task: "cspref", Hide: new(0.3)})
	for _, request := range []tasks.Request{{Task: "cs-accuracy"}, {Task: "cs-accuracy", Like: dir, Public: new(0.5)}} {
		bundle, _ := prepare(t, request)
		wantError(t, checkOverlap(bundle, hosted), "in different parts")
		wantError(t, checkOverlap(bundle, hosted), "--like")
	}
	for _, request := range []tasks.Request{{Task: "cs-accuracy", Like: dir}, {Task: "hinglish-rating"}} {
		if bundle, _ := prepare(t, request); checkOverlap(bundle, hosted) != nil {
			t.Error(checkOverlap(bundle, hosted))
		}
	}
	// Without a source of its own, a task is known by its data.
	one, _ := prepare(t, tasks.Request{Task: "word-lid"})
	other, _ := prepare(t, tasks.Request{Task: "word-lid"})
	wantError(t, checkOverlap(one, other), "in different parts")
}

func TestLikeKeepsEachGroupInItsPart(t *testing.T) {
	first, dir := prepare(t, tasks.Request{Task: "cspref", Dev: "0.1", PrivateOnly: harness.Filter{"lang": {"Tamil"}}})
	for _, task := range []string{"cspref", "cs-accuracy"} {
		again, _ := prepare(t, tasks.Request{Task: task, Like: dir})
		if err := checkOverlap(
			again,
			first,
		); err != nil ||
			task == "cspref" && !maps.Equal(again.Manifest.Checksums, first.Manifest.Checksums) {
			t.Errorf("%s is split another way: %v", task, err)
		}
	}
	_, err := tasks.Prepare(
		t.Context(),
		tasks.Request{Task: "cspref", Like: dir, Hide: new(0.1), Out: filepath.Join(t.TempDir(), "bundle")},
	)
	wantError(t, err, "hidden in one bundle and shown in the other")
}

func TestAnEditedTaskScoresNothingButCanBePreparedAgain(t *testing.T) {
	_, dir := prepare(t, tasks.Request{Task: "cspref"})
	path := filepath.Join(dir, "participant", "task.toml")
	must(0, os.WriteFile(path, bytes.Replace(must(os.ReadFile(path)), []byte("'accuracy', "), nil, 1), 0o600))
	_, err := must(bundle.Open(dir)).Solution(harness.Test)
	wantError(t, err, "task.toml: the file has changed")
	prepare(t, tasks.Request{Task: "cspref", Like: dir})
}

func TestDownloadsHoldNothingHidden(t *testing.T) {
	bundle, dir := prepare(t, tasks.Request{Task: "word-lid", Dev: "0.1"})
	must(0, os.WriteFile(filepath.Join(dir, "participant", "answers.csv"), nil, 0o600))
	for stage, want := range map[harness.Part]string{
		harness.Dev:  "dev.csv dev_sample_submission.csv train.csv",
		harness.Test: "dev.csv dev_sample_submission.csv sample_submission.csv test.csv train.csv",
	} {
		var archive bytes.Buffer
		must(0, bundle.Download(&archive, stage))
		names := slices.Sorted(
			maps.Keys(filesOf(must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))))),
		)
		data := slices.DeleteFunc(
			names,
			func(name string) bool { return !strings.HasSuffix(name, ".csv") && !strings.HasSuffix(name, ".json") },
		)
		if got := strings.Join(data, " "); got != want {
			t.Errorf("%s: got %s", stage, got)
		}
	}
}

func TestEditedSolution(t *testing.T) {
	opened, dir := prepare(t, tasks.Request{Task: "gujarati-lid"})
	original := must(opened.Solution(harness.Test))
	path := filepath.Join(dir, "hidden", "solution.csv")
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")
	row := slices.IndexFunc(
		lines,
		func(line string) bool { return strings.Contains(line, ",EN,") && strings.HasSuffix(line, "Private") },
	) - 1
	lines[row+1] = strings.Replace(lines[row+1], ",EN,", ",OT,", 1)
	slices.Reverse(lines[1:])
	edited := strings.Join(lines, "\n")

	corrected := must(opened.CorrectedSolution(harness.Test, table.Bytes("new", []byte(edited))))
	want := slices.Clone(original.Gold.(answer.Values))
	if want[row] = 2; !slices.Equal(corrected.Gold.(answer.Values), want) {
		t.Error("more or less than one label changed")
	}
	if corrected.Digest(harness.Public) != original.Digest(harness.Public) ||
		corrected.Digest(harness.Private) == original.Digest(harness.Private) {
		t.Error("a private label belongs in the private digest, and in no other")
	}
	_, err := opened.CorrectedSolution(
		harness.Test,
		table.Bytes("new", []byte(strings.Replace(edited, "Private", "Public", 1))),
	)
	wantError(t, err, "cannot move between the boards")
	_, err = opened.CorrectedSolution(
		harness.Test,
		table.Bytes("new", []byte(strings.Join(lines[:len(lines)-1], "\n"))),
	)
	wantError(t, err, "is missing")

	must(0, os.WriteFile(path, []byte(edited), 0o600))
	_, err = opened.Solution(harness.Test)
	wantError(t, err, "has changed since prepare wrote it")
	must(0, os.WriteFile(filepath.Join(dir, "hidden", "manifest.json"), []byte(`{"format": 99, "seed": {}}`), 0o600))
	_, err = bundle.Open(dir)
	wantError(t, err, "install a newer heldout")
}
