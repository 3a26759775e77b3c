package bundle

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"heldout/harness"
	"heldout/harness/coded"
)

// Draft is a split that has not been written yet. Its datasets are labelled,
// hold the slices too, and are in their final order.
type Draft struct {
	Task             *harness.Task
	Seed             Seed
	Train, Dev, Test harness.Dataset
	// Parts says of each row of Test whether it is Public or Private.
	Parts          harness.RowParts
	PublishedOrder bool
	// Hidden holds further files of hidden/, such as a scorer's.
	Hidden map[string][]byte
}

// Number gives the bundle and each sentence an id. The bundle's id comes from the hidden inputs and not from
// their labels, so submissions still fit a bundle that is prepared again to correct some.
// Where the task keeps its ids, they are those that the rows have already.
func (d *Draft) Number() {
	keepsSentences := d.keepsSentenceIDs()
	for stage, rows := range d.stages() {
		if keepsSentences && rows.Len() > 0 {
			rows.Columns[d.Task.Sequence.Sentence] = coded.Of(rows.IDs.Cells())
		} else if sequence := d.Task.Sequence; sequence != nil && rows.Len() > 0 {
			sentences := rows.Sentences()
			ids := rowIDs("s", stage, len(sentences))
			numbered := coded.Column{Codes: coded.RowNumbers(len(sentences)), Names: ids.Cells()}
			rows.Columns[sequence.Sentence] = harness.ByRow(numbered, sentences)
		}
	}

	hasher := d.Seed.Hasher("bundle id")
	content := []string{d.Task.Name}
	for _, input := range d.Task.Inputs {
		dev, test := hasher.Sum(d.Dev.Columns[input].Cells()...), hasher.Sum(d.Test.Columns[input].Cells()...)
		content = append(content, string(dev[:]), string(test[:]))
	}
	origin := &d.Task.Bundle
	origin.Format = harness.BundleFormat
	origin.ID = hasher.Letters(bundleIDLength, content...)
	origin.Dev = d.Dev.Len() > 0
	if keepsSentences {
		// Where any ids are kept, the audit tries those that the rows will be written with.
		d.replaceRowIDs()
	}
}

// NumberRows gives each row an id that starts with the bundle's, unless the task keeps ids. It follows
// Number, but can wait until the audit is done: of a long file's columns, the ids take the most memory.
func (d *Draft) NumberRows() {
	if d.Task.Bundle.KeptIDs == "" {
		d.replaceRowIDs()
	}
}

func (d *Draft) replaceRowIDs() {
	for stage, rows := range d.stages() {
		rows.IDs = rowIDs(d.Task.Bundle.ID, stage, rows.Len())
	}
}

func (d *Draft) stages() map[harness.Part]*harness.Dataset {
	return map[harness.Part]*harness.Dataset{harness.Train: &d.Train, harness.Dev: &d.Dev, harness.Test: &d.Test}
}

// keepsSentenceIDs reports whether the ids that the rows came with are those of their sentences.
func (d *Draft) keepsSentenceIDs() bool {
	if d.Task.Bundle.KeptIDs == "" || d.Task.Sequence == nil {
		return false
	}
	for _, rows := range []harness.Dataset{d.Train, d.Dev, d.Test} {
		for row := 1; row < rows.Len(); row++ {
			if rows.IDs.At(row) == rows.IDs.At(row-1) {
				return true
			}
		}
	}
	return false
}

// CheckVacant refuses a folder that has something in it.
func CheckVacant(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	return fmt.Errorf("%s already exists, and prepare never overwrites; name a new folder, or remove this one", dir)
}

// Write makes the bundle in dir, whole or not at all. Further holds the other
// files of participant/, by name.
func (d *Draft) Write(ctx context.Context, dir string, audit []Finding, further map[string][]byte) error {
	manifest := Manifest{Seed: d.Seed, PublishedOrder: d.PublishedOrder, Audit: audit}
	return writeBundle(ctx, dir, manifest, func(w *bundleWriter) {
		files := ParticipantFiles(d.Train, d.Test, harness.Test)
		d.writeSolution(w, harness.Test, d.Test, d.Parts)
		if d.Task.Bundle.Dev {
			maps.Copy(files, ParticipantFiles(d.Train, d.Dev, harness.Dev))
			d.writeSolution(w, harness.Dev, d.Dev, harness.Public.Repeat(d.Dev.Len()))
		}
		for name, write := range files {
			w.write(ParticipantFolder, name, write)
		}
		w.writeFiles(ParticipantFolder, further)
		w.writeFiles(HiddenFolder, d.Hidden)
	})
}

// writeBundle has fill write a bundle's files, and completes the manifest with their checksums.
func writeBundle(ctx context.Context, dir string, manifest Manifest, fill func(*bundleWriter)) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(dir), ".heldout-prepare-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	w := &bundleWriter{ctx: ctx, dir: filepath.Join(staging, "bundle"), checksums: map[string]string{}}
	w.writing.SetLimit(mostFilesAtOnce)
	err = errors.Join(
		os.MkdirAll(filepath.Join(w.dir, ParticipantFolder), 0o777),
		os.Mkdir(filepath.Join(w.dir, HiddenFolder), 0o700),
	)
	if err != nil {
		return err
	}
	fill(w)
	if err := w.writing.Wait(); err != nil {
		return err
	}
	manifest.Format, manifest.Checksums = harness.BundleFormat, w.checksums
	_, err = writeFile(filepath.Join(w.dir, HiddenFolder, manifestFile), func(to io.Writer) error {
		encoder := json.NewEncoder(to)
		encoder.SetIndent("", "  ")
		return encoder.Encode(manifest)
	})
	if err := errors.Join(err, CheckVacant(dir)); err != nil {
		return err
	}
	// Only an empty folder can be removed, and one that stays makes the rename fail.
	_ = os.Remove(dir)
	return os.Rename(w.dir, dir)
}

// ParticipantFiles returns, by name, a writer for each file that a Predictor works from.
func ParticipantFiles(train, test harness.Dataset, stage harness.Part) map[string]func(io.Writer) error {
	return map[string]func(io.Writer) error{
		TaskFile:                      train.Task.Write,
		filesOf(harness.Train).inputs: func(to io.Writer) error { return writeLabelled(to, train) },
		filesOf(stage).inputs:         func(to io.Writer) error { return writeUnlabelled(to, test) },
		filesOf(stage).sample:         func(to io.Writer) error { return WritePredictions(to, test, train.Guess(test.Len())) },
	}
}

func (d *Draft) writeSolution(w *bundleWriter, stage harness.Part, rows harness.Dataset, parts harness.RowParts) {
	columns := columnsOf(rows, nil)
	columns = append(columns, answerColumns(d.Task.Target.Kind().Gold(), rows.Target)...)
	columns = append(columns, csvColumn{harness.GroupColumn, rows.Groups.At})
	for _, name := range keptColumns(d.Task) {
		columns = append(columns, csvColumn{name, rows.Columns[name].At})
	}
	columns = append(columns, usageColumn(parts))
	w.write(
		HiddenFolder,
		filesOf(stage).solution,
		func(to io.Writer) error { return writeCSV(to, rows.Len(), columns) },
	)
}

// keptColumns returns the slices and the hidden columns, each once, as a solution file has them.
func keptColumns(task *harness.Task) []string {
	isSlice := func(name string) bool { return slices.Contains(task.Slices, name) }
	return slices.Concat(task.Slices, slices.DeleteFunc(slices.Clone(task.Hidden), isSlice))
}

const mostFilesAtOnce = 8

// bundleWriter writes files side by side.
type bundleWriter struct {
	ctx     context.Context
	dir     string
	writing errgroup.Group

	lock      sync.Mutex
	checksums map[string]string
}

// write starts to write a file. Waiting for w.writing gives any error.
func (w *bundleWriter) write(folder, name string, content func(io.Writer) error) {
	w.writing.Go(func() error {
		if err := w.ctx.Err(); err != nil {
			return err
		}
		checksum, err := writeFile(filepath.Join(w.dir, folder, name), content)
		w.lock.Lock()
		defer w.lock.Unlock()
		w.checksums[path.Join(folder, name)] = checksum
		return errors.Join(err, w.ctx.Err())
	})
}

func writeFile(place string, content func(io.Writer) error) (checksum string, err error) {
	if err := os.MkdirAll(filepath.Dir(place), 0o777); err != nil {
		return "", err
	}
	file, err := os.Create(place)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	err = errors.Join(content(io.MultiWriter(file, sum)), file.Sync(), file.Close())
	return hex.EncodeToString(sum.Sum(nil)), err
}
