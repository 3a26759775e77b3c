package tasks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"heldout/harness"
	"heldout/harness/audit"
	"heldout/harness/bundle"
	"heldout/harness/split"
	"heldout/harness/table"
	"heldout/submissions/starter"
)

// Request says what bundle to make.
type Request struct {
	// Task is a built-in name or the path of a task file.
	Task string
	// Files hold the labelled data. With none, a built-in task uses its sample.
	Files []string
	Out   string
	// Column picks the tags of a file of tagged words that has several, by its name or by its number from 1.
	Column string
	// Type, if set, replaces the task's kind of answer.
	Type string
	// KeepIDs keeps the files' own ids, so that the predictions of a published task still fit.
	KeepIDs bool

	// Seed is the secret seed, and Like a bundle whose seed and split to keep. With neither it is random.
	Seed, Like string
	// Hide and Public, if set, replace the task's shares.
	Hide, Public *float64
	// Test is a published test file, whose rows are then the hidden ones.
	Test string
	// Dev is a published development file, or the share of the groups to set aside as one.
	Dev string
	// PrivateOnly picks rows that are kept out of all parts but the private one.
	PrivateOnly harness.Filter
	AllowLeaks  bool
}

// LeakError is the refusal of a split that the audit found to leak.
type LeakError struct {
	Leaks []bundle.Finding
	// Split describes the split that was refused.
	Split *Prepared
}

func (e *LeakError) Error() string {
	var b strings.Builder
	b.WriteString("the split leaks, so no bundle was made:\n")
	for _, leak := range e.Leaks {
		fmt.Fprintf(&b, "- %s. %s\n", leak.Summary, leak.Detail)
	}
	b.WriteString(
		"To keep a published split as it is, add --allow-leaks; the bundle, its board and its tables will say that it leaks.",
	)
	return b.String()
}

// Prepare splits labelled data, audits the split and writes the bundle.
func Prepare(ctx context.Context, request Request) (*Prepared, error) {
	task, err := loadAs(request.Task, request.Type)
	if err != nil {
		return nil, err
	}
	task.Bundle = harness.Origin{}
	if request.KeepIDs {
		task.Bundle.KeptIDs = harness.IDColumn
	}
	if err := request.checkKeepsIDs(task); err != nil {
		return nil, err
	}
	if err := bundle.CheckVacant(request.Out); err != nil {
		return nil, err
	}
	if !task.HasRows() {
		return request.prepareRowless(ctx, task)
	}
	scorerFiles, err := request.takeScorer(task)
	if err != nil {
		return nil, err
	}
	var like *bundle.Bundle
	if request.Like != "" {
		if like, err = bundle.Open(request.Like); err != nil {
			return nil, err
		}
	}
	plan, err := request.plan(task, like)
	if err != nil {
		return nil, err
	}
	files, err := request.files(task)
	if err != nil {
		return nil, err
	}
	data, err := readLabelled(ctx, task, files, request.Column)
	if err != nil {
		return nil, err
	}
	data.freeSentenceID()
	plan.Given = data.given
	if len(request.PrivateOnly) > 0 {
		if plan.PrivateOnly, err = request.PrivateOnly.Match(data.Dataset); err != nil {
			return nil, fmt.Errorf("--private-only: %w", err)
		}
	}
	if err := data.addInputsOf(like, files); err != nil {
		return nil, err
	}
	if err := request.settleSides(data, &plan, like); err != nil {
		return nil, err
	}
	result, err := split.Deal(data.Dataset, plan)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	if err := data.checkLabelsAreShown(result.Train, like); err != nil {
		return nil, err
	}
	notes := data.notes
	if request.Type != "" {
		notes = append(notes, fmt.Sprintf("the answers are of type %s, and are scored by %s",
			task.Target.Type, strings.Join(task.Metrics, ", ")))
	}

	if err := checkMetrics(result.Test); err != nil {
		return nil, err
	}
	if err := result.CheckTracks(); err != nil {
		return nil, err
	}

	findings := audit.Draft(&result.Draft)
	leaks := audit.Leaks(findings)
	if len(leaks) > 0 && !request.AllowLeaks {
		return nil, &LeakError{leaks, summarise(result, findings, notes)}
	}
	for _, leak := range leaks {
		task.Bundle.Leaks = append(task.Bundle.Leaks, leak.Summary)
	}
	result.NumberRows()
	for _, finisher := range harness.SectionsOf[Finisher](task) {
		more, err := finisher.Finish(&result.Draft)
		if err != nil {
			return nil, err
		}
		notes = append(notes, more...)
	}
	further, err := furtherFiles(&result.Draft)
	if err != nil {
		return nil, err
	}
	result.Hidden = scorerFiles
	if err := result.Write(ctx, request.Out, findings, further); err != nil {
		return nil, err
	}
	return summarise(result, findings, notes), nil
}

// furtherFiles returns, by name, the starter kit and the participants' guide.
func furtherFiles(draft *bundle.Draft) (map[string][]byte, error) {
	files, err := starter.Files()
	if err != nil {
		return nil, err
	}
	for _, section := range harness.SectionsOf[Starter](draft.Task) {
		files[starter.Predictor] = section.Starter()
	}
	files[bundle.ReadmeFile], err = readme(draft)
	return files, err
}

// plan settles the seed and the task's shares.
func (r Request) plan(task *harness.Task, like *bundle.Bundle) (plan split.Plan, err error) {
	switch {
	case like != nil:
		if plan.Like, err = like.Contents(); err != nil {
			return plan, err
		}
		_, dealsDev := r.devShare()
		plan.OwnOptions = r.Hide != nil || r.Public != nil || dealsDev || len(r.PrivateOnly) > 0
		plan.Seed, task.Split = like.Manifest.Seed, like.Task.Split
	case r.Seed != "":
		if plan.Seed, err = bundle.ParseSeed(r.Seed); err != nil {
			return plan, err
		}
	default:
		plan.Seed = bundle.NewSeed()
	}
	if r.Hide != nil {
		task.Split.Hide = *r.Hide
	}
	if r.Public != nil {
		task.Split.Public = *r.Public
	}
	if share, isShare := r.devShare(); isShare {
		most := 1.0
		if r.Test == "" {
			most -= task.Split.Hide
		}
		plan.DevShare = share
		if !(share > 0 && share < most) {
			return plan, fmt.Errorf("--dev is %v; give a file, or a share between 0 and %.3g, such as 0.1", share, most)
		}
	}
	return plan, task.Split.Check()
}

func (r Request) devShare() (share float64, isShare bool) {
	share, err := strconv.ParseFloat(r.Dev, 64)
	_, missing := os.Stat(r.Dev)
	return share, err == nil && missing != nil
}

// sampleSuffix keeps a sample's bundles apart from those of the real source.
const sampleSuffix = "-sample"

func (r Request) files(task *harness.Task) ([]file, error) {
	var files []file
	for _, path := range r.Files {
		files = append(files, file{table.File(path), split.Pool})
	}
	if r.Test != "" {
		files = append(files, file{table.File(r.Test), harness.InTest})
	}
	if _, isShare := r.devShare(); r.Dev != "" && !isShare {
		files = append(files, file{table.File(r.Dev), harness.InDev})
	}
	// With --like, a file may be read twice.
	for i, f := range files {
		src, err := sourceAt(f.src.Name, task)
		if err != nil {
			return nil, err
		}
		files[i].src = src
	}
	switch {
	case len(r.Files) > 0, r.Test != "" && task.NeedsNoTraining():
		return files, nil
	case len(files) > 0:
		return nil, errors.New(
			"a published test or development file needs training data beside it; name that file after the task",
		)
	}
	sample, err := Sample(r.Task)
	task.Bundle.Synthetic = true
	if task.Source != "" {
		task.Source += sampleSuffix
	}
	return []file{{table.Bytes("the synthetic sample", sample), split.Pool}}, err
}
