package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"heldout/harness"
	"heldout/harness/codabench"
	"heldout/harness/folder"
	"heldout/harness/program"
)

// Where hidden/ keeps a scorer, and what it runs in. The paths of the organiser's machine are no business of
// participants, so they are not in task.toml.
const (
	scorerFolder = "scorer"
	sandboxFile  = "scorer.toml"
)

// Scorer is an organiser's scorer as a bundle keeps it.
type Scorer struct {
	// Name is what messages call it.
	Name    string
	Files   folder.Folder
	Sandbox harness.ScorerSandbox
}

// Program checks the scorer, and returns it ready to run.
func (s Scorer) Program() (*codabench.Program, error) {
	environment := program.Environment{Folder: s.Sandbox.Environment, Image: s.Sandbox.Image}
	sandbox := program.Sandbox{Environment: environment}
	if text := s.Sandbox.Time; text != "" {
		limit, err := time.ParseDuration(text)
		if err != nil || limit <= 0 {
			return nil, fmt.Errorf(`the scorer's time is %q; give one such as "90s" or "10m"`, text)
		}
		sandbox.Limits.Time = limit
	}
	if text := s.Sandbox.Memory; text != "" {
		if err := sandbox.Limits.Memory.Set(text); err != nil {
			return nil, fmt.Errorf("the scorer's memory: %w", err)
		}
	}
	return codabench.New(s.Name, s.Files, sandbox)
}

// HiddenFiles returns the scorer's files by their paths in hidden/.
func (s Scorer) HiddenFiles() (folder.Folder, error) {
	settings, err := toml.Marshal(s.Sandbox)
	files := folder.Folder{sandboxFile: settings}
	files.Add(scorerFolder, s.Files)
	return files, err
}

// Scorer returns the scorer of a bundle whose task has one, and refuses it if it has changed.
func (b *Bundle) Scorer() (Scorer, error) {
	files, err := b.folder(path.Join(HiddenFolder, scorerFolder))
	if err != nil {
		return Scorer{}, err
	}
	settings, err := b.readVerified(path.Join(HiddenFolder, sandboxFile))
	if err != nil {
		return Scorer{}, err
	}
	scorer := Scorer{Name: b.path(path.Join(HiddenFolder, scorerFolder)), Files: files}
	return scorer, toml.Unmarshal(settings, &scorer.Sandbox)
}

// addScorer gives a solution the bundle's scorer, if there is one.
func (b *Bundle) addScorer(solution *Solution) error {
	if !b.Task.HasScorer() {
		return nil
	}
	scorer, err := b.Scorer()
	if err != nil {
		return err
	}
	solution.Scorer, err = scorer.Program()
	return err
}

// folder returns the files that prepare wrote below one of the bundle's folders.
func (b *Bundle) folder(dir string) (folder.Folder, error) {
	files := folder.Folder{}
	for file := range b.Manifest.Checksums {
		name, inside := strings.CutPrefix(file, dir+"/")
		if !inside {
			continue
		}
		content, err := b.readVerified(file)
		if err != nil {
			return nil, err
		}
		files[name] = content
	}
	return files, nil
}

func (b *Bundle) readVerified(file string) ([]byte, error) {
	if err := b.verify(file); err != nil {
		return nil, err
	}
	return fs.ReadFile(b.files, file)
}

// Handover writes what a scorer is given for any rows of a solution.
type Handover struct {
	solution *Solution
	// gold holds the columns of solution.csv.
	gold []csvColumn
}

// Handover returns the handover of a solution that has rows. Its solution.csv has
// the ids, the answers, the groups, and then the inputs and all other columns.
func (s *Solution) Handover() (*Handover, error) {
	h := &Handover{solution: s}
	if s.Group.Codes != nil && !s.Bare {
		h.gold = append(h.gold, csvColumn{harness.GroupColumn, s.Group.At})
	}
	if s.Bare {
		for _, name := range s.Unread.Header {
			h.gold = append(h.gold, textColumn(name, s.Unread.Column(name)))
		}
		return h, nil
	}
	inputs, err := s.InputsInOrder()
	if err != nil {
		return nil, err
	}
	h.gold = append(h.gold, columnsOf(inputs, s.Task.Inputs)[1:]...)
	for _, name := range keptColumns(s.Task) {
		if !inputs.Has(name) {
			h.gold = append(h.gold, csvColumn{name, s.Columns[name].At})
		}
	}
	return h, nil
}

// Folders returns the scorer's ref and res for some rows. It is safe for concurrent use.
func (h *Handover) Folders(predictions harness.Predictions, rows []int32) (ref, res folder.Folder, err error) {
	s := h.solution
	kind := s.Task.Target.Kind()
	id := csvColumn{s.IDName, s.IDs.At}
	gold := append([]csvColumn{id}, answerColumns(kind.Gold(), s.Gold)...)
	predicted := append([]csvColumn{id}, answerColumns(kind.Predictions()[0], predictions)...)
	var solution, submission bytes.Buffer
	err = errors.Join(
		writeCSV(&solution, len(rows), onlyRows(append(gold, h.gold...), rows)),
		writeCSV(&submission, len(rows), onlyRows(predicted, rows)),
	)
	return folder.Folder{"solution.csv": solution.Bytes()}, folder.Folder{"submission.csv": submission.Bytes()}, err
}

func onlyRows(columns []csvColumn, rows []int32) []csvColumn {
	picked := make([]csvColumn, len(columns))
	for i, column := range columns {
		picked[i] = csvColumn{column.name, func(row int) string { return column.cell(int(rows[row])) }}
	}
	return picked
}
