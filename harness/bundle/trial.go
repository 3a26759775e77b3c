package bundle

import (
	"bytes"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"heldout/harness"
	"heldout/harness/coded"
)

// About so many rows make a trial. The first is enough for a model to meet its rarer labels.
const trialTrainRows, trialTestRows = 2000, 20

// Trial returns rows on which a program can be tried in the open: some of the training rows to learn from, and a few
// of them to predict.
func Trial(all harness.Dataset) (train, test harness.Dataset) {
	test = spread(all, trialTestRows)
	test.Target = nil
	test.Groups = coded.Column{}
	return spread(all, trialTrainRows), test
}

// spread takes about so many rows at even steps, in whole sentences.
func spread(d harness.Dataset, count int) harness.Dataset {
	step := (d.Len() + count - 1) / count
	var rows []int32
	for i, sentence := range d.Sentences() {
		if i%step != 0 {
			continue
		}
		for row := sentence.Start; row < sentence.End; row++ {
			rows = append(rows, int32(row))
		}
	}
	return d.Select(rows)
}

// WriteInputs writes into a folder the files that a program predicts from.
func WriteInputs(dir string, train, test harness.Dataset) error {
	for name, write := range ParticipantFiles(train, test, harness.Test) {
		var content bytes.Buffer
		if err := write(&content); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), content.Bytes(), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// DownloadForCode writes participant/ as a zip with no input or id of the development or test set. The rows of a
// Trial stand in for the test set, so that a program can be tried at home.
func (b *Bundle) DownloadForCode(w io.Writer) error {
	train, err := b.Train()
	if err != nil {
		return err
	}
	dev := filesOf(harness.Dev)
	test := filesOf(harness.Test)
	withheld := []string{dev.inputs, dev.sample, test.inputs, test.sample}
	archive := zip.NewWriter(w)
	for _, file := range slices.Sorted(maps.Keys(b.Manifest.Checksums)) {
		name, isParticipants := strings.CutPrefix(file, ParticipantFolder+"/")
		if !isParticipants || slices.Contains(withheld, name) {
			continue
		}
		if err := b.pack(archive, file, name); err != nil {
			return err
		}
	}
	_, standIn := Trial(train)
	writers := ParticipantFiles(train, standIn, harness.Test)
	for _, name := range []string{test.inputs, test.sample} {
		to, err := archive.Create(name)
		if err != nil {
			return err
		}
		if err := writers[name](to); err != nil {
			return err
		}
	}
	return archive.Close()
}

// CountHiddenIn returns how many groups of the development and test sets have rows that another bundle holds too.
func (b *Bundle) CountHiddenIn(other *Contents) (int, error) {
	stages := []harness.Part{harness.Test}
	if b.Task.Bundle.Dev {
		stages = append(stages, harness.Dev)
	}
	count := 0
	for _, stage := range stages {
		rows, _, err := b.Labelled(stage)
		if err != nil {
			return 0, err
		}
		// Only content counts: unrelated tasks may give their groups the same names.
		rows.Groups = rows.Groups.Rename(func(name string) string { return name + "\x00" })
		count += len(other.PartsOfGroups(rows))
	}
	return count, nil
}
