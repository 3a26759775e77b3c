// Package bundle reads, writes and corrects bundles.
//
// A bundle is the folder that prepare makes from labelled data. Its participant/
// half is handed out: the task, the labelled training rows, and the inputs of the
// rows to predict. Its hidden/ half stays with the organiser: the answers, which
// rows are public and which private, and the secret seed.
//
// A Draft is a bundle that has not been written yet. A Sheet lists the rows that
// a submission must answer, and needs only participant/. A Solution is a Sheet
// with its answers; it can also come from a bare file, as Kaggle has them.
package bundle

import (
	"cmp"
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

	"heldout/harness"
	"heldout/harness/table"
)

// Manifest is a bundle's secret record of how it was made.
type Manifest struct {
	Format int  `json:"format"`
	Seed   Seed `json:"seed"`
	// PublishedOrder says that test.csv or dev.csv keeps the order of a published file.
	PublishedOrder bool `json:"published_order"`
	// Checksums holds the SHA-256 of every other file, by its path in the bundle.
	Checksums map[string]string `json:"checksums"`
	Audit     []Finding         `json:"audit"`
}

// Finding is the outcome of one of the audit's checks.
type Finding struct {
	Check string `json:"check"`
	Leak  bool   `json:"leak"`
	// Summary is fit for participants to read: it holds nothing computed from hidden labels.
	Summary string `json:"summary"`
	// Detail gives the organiser the evidence and the remedy.
	Detail string `json:"detail,omitempty"`
	// Cause is set for a leak that can be traced to rows. It is never written to a bundle.
	Cause *Cause `json:"-"`
}

// Cause shows what a leak comes from.
type Cause struct {
	// Ungrouped is an input by which rows have to be kept together, and Giveaways are those that tell the label.
	Ungrouped string
	Giveaways []string
	// Rows are the first few that offend.
	Rows []Offender
}

// Offender is a hidden row, by the cell that lets it leak.
type Offender struct{ Part, Column, Cell, Why string }

// Bundle is the folder that prepare makes: participant/ and hidden/.
type Bundle struct {
	*Participant
	Manifest Manifest

	files fs.FS
	name  string
}

// Open opens the bundle in a folder.
func Open(dir string) (*Bundle, error) { return OpenFS(os.DirFS(dir), dir) }

// OpenFS opens the bundle at the root of files, which messages call name.
func OpenFS(files fs.FS, name string) (*Bundle, error) {
	b := &Bundle{files: files, name: name}
	manifest := path.Join(HiddenFolder, manifestFile)
	data, err := fs.ReadFile(files, manifest)
	if errors.Is(err, fs.ErrPermission) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf(
			"%s: there is no %s here; name the whole folder that prepare made (without hidden/, only check and run work)",
			name,
			manifest,
		)
	}
	// Unmarshal reads all that it can, so a newer format is known even if its other fields are not.
	err = json.Unmarshal(data, &b.Manifest)
	if err := harness.CheckFormat(name, b.Manifest.Format); err != nil {
		return nil, err
	}
	if err != nil || b.Manifest.Seed == "" {
		return nil, fmt.Errorf("%s: the manifest is damaged; copy the bundle again", b.path(manifest))
	}
	participant, err := fs.Sub(files, ParticipantFolder)
	if err != nil {
		return nil, err
	}
	b.Participant, err = openParticipant(participant, b.path(ParticipantFolder))
	return b, err
}

func (b *Bundle) path(file string) string { return filepath.Join(b.name, filepath.FromSlash(file)) }

// Verify checks that the data and the task are as prepare wrote them. The
// description and the starter kit are the organiser's to edit.
func (b *Bundle) Verify() error {
	for _, file := range slices.Sorted(maps.Keys(b.Manifest.Checksums)) {
		if path.Ext(file) == ".csv" || path.Base(file) == TaskFile || path.Dir(file) != ParticipantFolder {
			if err := b.verify(file); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *Bundle) verify(file string) error {
	f, err := b.files.Open(file)
	if err != nil {
		return fmt.Errorf("%s: the file cannot be opened (%w); copy the bundle again", b.path(file), errors.Unwrap(err))
	}
	defer f.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != b.Manifest.Checksums[file] {
		return fmt.Errorf(
			"%s: the file has changed since prepare wrote it; make the change in your data or task file, and prepare again with --like %s, which keeps the split and the ids",
			b.path(file),
			b.name,
		)
	}
	return nil
}

// Solution returns the answers of a stage, and refuses them if they or the task have changed.
func (b *Bundle) Solution(stage harness.Part) (*Solution, error) {
	if err := b.checkStage(stage); err != nil {
		return nil, err
	}
	read := b.verifiedSolution
	if !b.Task.HasRows() {
		read = b.rowlessSolution
	}
	solution, err := read(stage)
	if err != nil {
		return nil, err
	}
	return solution, b.addScorer(solution)
}

func (b *Bundle) verifiedSolution(stage harness.Part) (*Solution, error) {
	file := path.Join(HiddenFolder, filesOf(stage).solution)
	verified := make(chan error)
	go func() { verified <- cmp.Or(b.verify(path.Join(ParticipantFolder, TaskFile)), b.verify(file)) }()
	solution, err := b.unverifiedSolution(stage)
	if changed := <-verified; changed != nil {
		return nil, changed
	}
	return solution, err
}

func (b *Bundle) unverifiedSolution(stage harness.Part) (*Solution, error) {
	file := path.Join(HiddenFolder, filesOf(stage).solution)
	return b.readSolution(stage, table.FS(b.files, file, b.path(file)).Standard())
}

func (b *Bundle) readSolution(stage harness.Part, src table.Source) (*Solution, error) {
	if err := b.checkRows(); err != nil {
		return nil, err
	}
	columns := solutionColumns{
		harness.IDColumn,
		harness.GroupColumn,
		harness.UsageColumn,
		slices.Concat(b.Task.Slices, b.Task.Hidden),
	}
	r, err := table.Open(
		src,
		slices.Concat(
			[]string{columns.id},
			b.Task.Target.Headings(),
			[]string{columns.group, columns.usage},
			columns.others,
		)...)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	solution, err := readSolution(r, b.sheet(stage, nil), columns)
	if err != nil {
		return nil, err
	}
	solution.Seed = b.Manifest.Seed
	solution.PlainBootstrap = b.Manifest.Format < 2
	return solution, nil
}

// Labelled returns the rows of a stage with their answers, groups and slices.
func (b *Bundle) Labelled(stage harness.Part) (harness.Dataset, harness.RowParts, error) {
	if err := b.checkRows(); err != nil {
		return harness.Dataset{}, nil, err
	}
	solution, err := b.Solution(stage)
	if err != nil {
		return harness.Dataset{}, nil, err
	}
	if err := b.verify(path.Join(ParticipantFolder, filesOf(stage).inputs)); err != nil {
		return harness.Dataset{}, nil, err
	}
	d, err := b.Test(stage)
	if err != nil {
		return d, nil, err
	}
	d.Target, d.Groups = solution.Gold, solution.Group
	maps.Copy(d.Columns, solution.Columns)
	return d, solution.Parts, nil
}
