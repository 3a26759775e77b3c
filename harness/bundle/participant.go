package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"heldout/harness"
	"heldout/harness/rowid"
	"heldout/harness/table"
)

// The layout of a bundle.
const (
	ParticipantFolder = "participant"
	HiddenFolder      = "hidden"
	TaskFile          = "task.toml"
	ReadmeFile        = "README.md"
	manifestFile      = "manifest.json"
)

type stageFiles struct{ inputs, sample, solution string }

// filesOf returns the names of the files of Train, Dev or Test.
func filesOf(stage harness.Part) stageFiles {
	prefix := ""
	if stage != harness.Test {
		prefix = string(stage) + "_"
	}
	return stageFiles{string(stage) + ".csv", prefix + "sample_submission.csv", prefix + "solution.csv"}
}

// SolutionFile returns the name of the solution file of Dev or Test.
func SolutionFile(stage harness.Part) string { return filesOf(stage).solution }

// Participant is the part of a bundle that participants get.
type Participant struct {
	Task *harness.Task

	files fs.FS
	// name is the folder's, for messages.
	name string
}

// OpenParticipant opens a bundle's participant/ folder, given it or the bundle.
func OpenParticipant(dir string) (*Participant, error) {
	if _, err := os.Stat(filepath.Join(dir, ParticipantFolder, TaskFile)); err == nil {
		dir = filepath.Join(dir, ParticipantFolder)
	}
	return openParticipant(os.DirFS(dir), dir)
}

func openParticipant(files fs.FS, name string) (*Participant, error) {
	p := &Participant{files: files, name: name}
	if _, err := fs.Stat(files, TaskFile); err != nil {
		return nil, fmt.Errorf(
			"%s: there is no bundle here; name the folder that prepare made, or the unpacked download",
			name)
	}
	var err error
	if p.Task, err = harness.ReadTask(p.source(TaskFile)); err != nil {
		return nil, err
	}
	if p.Task.Bundle.ID == "" || !p.Task.Target.Complete() {
		return nil, fmt.Errorf(
			"%s: this task file is not one that prepare wrote; make a bundle with: heldout prepare %[1]s FILE --out DIR",
			filepath.Join(name, TaskFile),
		)
	}
	return p, nil
}

func (p *Participant) source(file string) table.Source {
	return table.FS(p.files, file, filepath.Join(p.name, file)).Standard()
}

// Stage returns the stage to work on: the development set if it is asked for,
// or if the test inputs have not been handed out yet.
func (p *Participant) Stage(dev bool) harness.Part {
	if _, err := fs.Stat(
		p.files,
		filesOf(harness.Test).inputs,
	); dev ||
		p.Task.Bundle.Dev && errors.Is(err, fs.ErrNotExist) {
		return harness.Dev
	}
	return harness.Test
}

func (p *Participant) checkStage(stage harness.Part) error {
	if stage == harness.Dev && !p.Task.Bundle.Dev {
		return fmt.Errorf("%s: the bundle has no development set; prepare --dev makes one", p.name)
	}
	return nil
}

// Train returns the labelled rows.
func (p *Participant) Train() (harness.Dataset, error) {
	if err := p.checkRows(); err != nil {
		return harness.Dataset{}, err
	}
	return ReadLabelled(p.source(filesOf(harness.Train).inputs), p.Task)
}

// Test returns the rows to predict.
func (p *Participant) Test(stage harness.Part) (harness.Dataset, error) {
	if err := cmp.Or(p.checkRows(), p.checkStage(stage)); err != nil {
		return harness.Dataset{}, err
	}
	return ReadUnlabelled(p.source(filesOf(stage).inputs), p.Task)
}

// Sheet returns what a submission for a stage must answer.
func (p *Participant) Sheet(stage harness.Part) (*Sheet, error) {
	if err := p.checkStage(stage); err != nil {
		return nil, err
	}
	if !p.Task.HasRows() {
		return rowlessSheet(p.Task, string(stage)), nil
	}
	r, err := table.Open(p.source(filesOf(stage).inputs), harness.IDColumn)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	var problems table.Problems
	ids := newIDReader(r, &problems)
	err = r.Each([]string{harness.IDColumn}, &problems, func(batch *table.Batch) error {
		ids.add(batch.Columns[0], batch.Lines)
		return nil
	})
	sheet := p.sheet(stage, ids.finish())
	if err != nil {
		return nil, err
	}
	return sheet, problems.Err()
}

func (p *Participant) sheet(stage harness.Part, ids *rowid.Index) *Sheet {
	sheet := &Sheet{Task: p.Task, Stage: stage, IDs: ids, IDName: harness.IDColumn}
	sheet.Inputs = sync.OnceValues(func() (harness.Dataset, error) { return p.Test(stage) })
	if info, err := fs.Stat(p.files, filesOf(stage).inputs); err == nil {
		sheet.InputBytes = info.Size()
	}
	return sheet
}

// Paths returns where the task's own files are, so that no command writes over one.
func (p *Participant) Paths() []string {
	hidden := filepath.Join(p.name, "..", HiddenFolder)
	paths := []string{filepath.Join(p.name, TaskFile), filepath.Join(hidden, manifestFile)}
	for stage := range rowKinds {
		files := filesOf(stage)
		paths = append(paths, filepath.Join(p.name, files.inputs), filepath.Join(p.name, files.sample),
			filepath.Join(hidden, files.solution))
	}
	return paths
}

// Sample returns the sample submission of a stage.
func (p *Participant) Sample(stage harness.Part) table.Source { return p.source(filesOf(stage).sample) }

// Readme returns the task's description, in Markdown.
func (p *Participant) Readme() (string, error) { return table.Text(p.source(ReadmeFile)) }

// SheetOf returns what a submission for some rows must answer.
func SheetOf(d harness.Dataset) *Sheet {
	sheet := &Sheet{
		Task:   d.Task,
		Stage:  harness.Test,
		IDs:    rowid.Of(d.IDs),
		IDName: harness.IDColumn,
		Inputs: func() (harness.Dataset, error) { return d, nil },
	}
	for _, column := range d.Columns {
		sheet.InputBytes += column.Size()
	}
	return sheet
}
