package bundle

import (
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/folder"
	"heldout/harness/rowid"
)

// The folders of a bundle whose task has no rows.
const (
	goldFolder = "gold"
	// SampleFolder and DataFolder are in participant/.
	SampleFolder = "sample_submission"
	DataFolder   = "data"
)

// GoldBySplit returns the gold files of each split. A folder that holds just public/
// and private/ has both. Any other is all private, so that no score is shown unasked.
func GoldBySplit(gold folder.Folder) map[harness.Part]folder.Folder {
	public, private := gold.Under(string(harness.Public)), gold.Under(string(harness.Private))
	if len(public) > 0 && len(private) > 0 && len(public)+len(private) == len(gold) {
		return map[harness.Part]folder.Folder{harness.Public: public, harness.Private: private}
	}
	return map[harness.Part]folder.Folder{harness.Private: gold}
}

// SolutionOfFiles returns gold files as a solution, with an entry for each split.
func SolutionOfFiles(task *harness.Task, gold folder.Folder) *Solution {
	s := &Solution{}
	var ids []string
	var folders answer.Folders
	splits := GoldBySplit(gold)
	for _, split := range slices.Sorted(maps.Keys(splits)) {
		ids = append(ids, string(split))
		folders = append(folders, splits[split])
		s.Parts = append(s.Parts, split.Set())
	}
	s.Sheet = rowlessSheet(task, ids...)
	s.Gold = folders
	s.Group = coded.Of(ids)
	return s
}

func rowlessSheet(task *harness.Task, ids ...string) *Sheet {
	index := rowid.Of(coded.ListOf(ids))
	return &Sheet{Task: task, Stage: harness.Test, IDs: index, IDName: harness.IDColumn}
}

func (b *Bundle) rowlessSolution(harness.Part) (*Solution, error) {
	gold, err := b.folder(path.Join(HiddenFolder, goldFolder))
	if err != nil {
		return nil, err
	}
	solution := SolutionOfFiles(b.Task, gold)
	solution.Seed = b.Manifest.Seed
	return solution, b.verify(path.Join(ParticipantFolder, TaskFile))
}

// SampleFiles returns the sample submission of a task without rows.
func (b *Bundle) SampleFiles() (folder.Folder, error) {
	return b.folder(path.Join(ParticipantFolder, SampleFolder))
}

// checkRows refuses work on the rows of a task that has none.
func (p *Participant) checkRows() error {
	if p.Task.HasRows() {
		return nil
	}
	return fmt.Errorf("%s: the answers of this task are files, so it has no rows to predict, audit or correct", p.name)
}

// WriteRowless makes in dir the bundle of a task without rows, given the further files of its two halves.
func WriteRowless(
	ctx context.Context, dir string, task *harness.Task, seed Seed, gold, participant, hidden folder.Folder,
) error {
	task.Bundle.Format = harness.BundleFormat
	task.Bundle.ID = seed.Hasher("bundle id").Letters(bundleIDLength, task.Name, hex.EncodeToString(gold.Digest()))
	return writeBundle(ctx, dir, Manifest{Seed: seed, Audit: []Finding{}}, func(w *bundleWriter) {
		w.write(ParticipantFolder, TaskFile, task.Write)
		w.writeFiles(ParticipantFolder, participant)
		w.writeFiles(HiddenFolder, hidden)
		w.writeFiles(path.Join(HiddenFolder, goldFolder), gold)
	})
}

func (w *bundleWriter) writeFiles(dir string, files folder.Folder) {
	for name, content := range files {
		w.write(dir, name, func(to io.Writer) error {
			_, err := to.Write(content)
			return err
		})
	}
}
