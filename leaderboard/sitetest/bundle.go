// Package sitetest sets up synthetic competitions, with known answers and a
// clock that stands still, for the leaderboard's tests and its benchmark.
package sitetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"mime/multipart"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/tasks"
)

// Shape says what bundle to make. Half its groups are hidden, and 30% of those are public.
type Shape struct {
	Groups, RowsPerGroup int
	// Dev is the share of the groups in a development set, if there is one.
	Dev string
	// Blind leaves out the public rows.
	Blind bool
	// Sliced adds two slices: the input "mint", which is "north" or "south", and "era", which is hidden.
	Sliced bool
	// Mints, if set, are two other values for "mint".
	Mints []string
	// Tracks names the one of those slices, if any, whose values are tracks.
	Tracks string
	// Seed defaults to 1.
	Seed string
}

// Bundle is a synthetic task with the labels "a" and "b".
type Bundle struct {
	*bundle.Bundle
	Dir       string
	solutions map[harness.Part]*bundle.Solution
}

const taskFile = `name = "coins"
title = "Heads or tails (synthetic)"
description = "Guess the side of each coin. The data is synthetic."
version = 1
inputs = ["toss", "coin"]
group = ["coin"]
metrics = ["accuracy", "macro-f1", "kappa"]
[target]
name = "side"
type = "category"
labels = ["a", "b"]
[split]
hide = 0.5
public = 0.3
`

// Prepare makes a bundle in an empty folder.
func Prepare(dir string, shape Shape) (*Bundle, error) {
	random := rand.New(rand.NewPCG(1, 1))
	task := taskFile
	header := "toss,coin,side\n"
	if shape.Sliced {
		task = strings.Replace(task, `"coin"]`, `"coin", "mint"]`+"\n"+`slices = ["mint", "era"]`, 1)
		header = "mint,era," + header
	}
	if shape.Tracks != "" {
		task = fmt.Sprintf("tracks = %q\n", shape.Tracks) + task
	}
	if shape.Mints == nil {
		shape.Mints = []string{"north", "south"}
	}
	data := []byte(header)
	for row := range shape.Groups * shape.RowsPerGroup {
		if shape.Sliced {
			coin := row / shape.RowsPerGroup
			data = fmt.Appendf(data, "%s,%s,", shape.Mints[coin%2], []string{"bronze", "iron"}[coin/2%2])
		}
		data = fmt.Appendf(data, "t%x,c%d,%c\n", random.Uint64(), row/shape.RowsPerGroup, 'a'+random.IntN(2))
	}
	request := tasks.Request{
		Task:  filepath.Join(dir, "task.toml"),
		Files: []string{filepath.Join(dir, "data.csv")},
		Out:   filepath.Join(dir, "bundle"),
		Seed:  shape.Seed,
		Dev:   shape.Dev,
	}
	if request.Seed == "" {
		request.Seed = "1"
	}
	if shape.Blind {
		request.Public = new(0.0)
	}
	if err := errors.Join(
		os.WriteFile(request.Task, []byte(task), 0o600), os.WriteFile(request.Files[0], data, 0o600),
	); err != nil {
		return nil, err
	}
	if _, err := tasks.Prepare(context.Background(), request); err != nil {
		return nil, err
	}
	return Open(request.Out)
}

// Open opens any bundle whose target is a category.
func Open(dir string) (b *Bundle, err error) {
	b = &Bundle{Dir: dir, solutions: map[harness.Part]*bundle.Solution{}}
	if b.Bundle, err = bundle.Open(dir); err != nil {
		return nil, err
	}
	b.solutions[harness.Test], err = b.Solution(harness.Test)
	if err == nil && b.Task.Bundle.Dev {
		b.solutions[harness.Dev], err = b.Solution(harness.Dev)
	}
	return b, err
}

// Rows counts the rows of a split of the test set.
func (b *Bundle) Rows(split harness.Part) int {
	return len(b.solutions[harness.Test].Parts.Rows(split, nil))
}

func (b *Bundle) label(s *bundle.Solution, row int, right bool) string {
	if right {
		return answer.Describe(b.Task.Target.Kind().Gold(), s.Gold, row)
	}
	labels := b.Task.Target.Labels
	return labels[(int(s.Gold.(answer.Values)[row])+1)%len(labels)]
}

func (b *Bundle) write(part harness.Part, right func(harness.PartSet) bool) []byte {
	s := b.solutions[part]
	file := []byte("id," + b.Task.Target.Name + "\n")
	for row, usage := range s.Parts {
		file = fmt.Appendf(file, "%s,%s\n", s.IDs.At(row), b.label(s, row, right(usage)))
	}
	return file
}

// Exactly returns a submission with so many public and so many private rows right.
func (b *Bundle) Exactly(part harness.Part, public, private int) []byte {
	left := map[bool]int{true: public, false: private}
	return b.write(part, func(usage harness.PartSet) bool {
		left[usage == harness.InPublic]--
		return left[usage == harness.InPublic] >= 0
	})
}

// RightIn returns a submission for the test set that is right just where a slice has a value.
func (b *Bundle) RightIn(slice, value string) []byte {
	column := b.solutions[harness.Test].Columns[slice]
	row := -1
	return b.write(harness.Test, func(harness.PartSet) bool {
		row++
		return column.At(row) == value
	})
}

// Guess returns a submission for the test set that gets each row right with a probability.
func (b *Bundle) Guess(random *rand.Rand, skill float64) []byte {
	return b.write(harness.Test, func(harness.PartSet) bool { return random.Float64() < skill })
}

// Flipped returns the test set's solution file with every label of a split changed.
func (b *Bundle) Flipped(split harness.Part) []byte {
	s := b.solutions[harness.Test]
	usages := map[harness.PartSet]string{harness.InPublic: "Public", harness.InPrivate: "Private"}
	file := []byte("id," + b.Task.Target.Name + ",group,Usage\n")
	for row, usage := range s.Parts {
		file = fmt.Appendf(file, "%s,%s,%s,%s\n", s.IDs.At(row), b.label(s, row, usage&split.Set() == 0),
			s.Group.At(row), usages[usage])
	}
	return file
}

// Form returns the body of an upload, and its content type. The fields are pairs of a name and a value.
func Form(name string, content []byte, fields ...string) (body []byte, contentType string) {
	// Writing to memory cannot fail.
	var text bytes.Buffer
	form := multipart.NewWriter(&text)
	for pair := range slices.Chunk(fields, 2) {
		_ = form.WriteField(pair[0], pair[1])
	}
	file, _ := form.CreateFormFile("file", name)
	_, _ = file.Write(content)
	_ = form.Close()
	return text.Bytes(), form.FormDataContentType()
}
