package bundle

import (
	"fmt"
	"strconv"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/rowid"
	"heldout/harness/table"
)

// Sheet is what a submission must answer, and all that is needed to check one.
type Sheet struct {
	Task  *harness.Task
	Stage harness.Part
	// IDs are in the order of the stage's file of inputs.
	IDs *rowid.Index
	// IDName is the name of the column of ids.
	IDName string
	// InputBytes is the size of the stage's file of inputs, which a submission may repeat.
	InputBytes int64
	// Inputs returns the rows to predict. It is nil for a bare solution file, unless that holds sentences.
	Inputs func() (harness.Dataset, error)
	// Bare is set for a solution file that has no task. Its Task is only a stand-in.
	Bare bool
	// WithoutUsage is set for a bare solution file that has no column Usage.
	WithoutUsage bool
	// Notes say what was assumed in reading a bare solution file.
	Notes []string

	// tracks is set in a solution, which need not read the inputs for them.
	tracks coded.Column
}

// Len returns the number of rows.
func (s *Sheet) Len() int { return s.IDs.Len() }

// Rows names the file that lists the rows, for messages.
func (s *Sheet) Rows() string {
	if s.Bare {
		return s.Task.Name
	}
	return filesOf(s.Stage).inputs
}

// File describes a file of answers for this sheet to an answer.Reader.
func (s *Sheet) File(numbers table.Numbers, rows int) answer.File {
	file := answer.File{Task: s.Task.Name, Numbers: numbers, Rows: rows}
	if s.Bare {
		file.OtherRemedy = ", or name all the task's labels with --labels"
	}
	return file
}

// InputsInOrder returns the rows to predict, and refuses them unless they are the sheet's, row for row.
func (s *Sheet) InputsInOrder() (harness.Dataset, error) {
	rows, err := s.Inputs()
	if err != nil {
		return rows, err
	}
	if !rows.IDs.Equal(s.IDs.List) {
		return rows, fmt.Errorf("the rows of %s have changed since prepare wrote them; copy the bundle again", s.Rows())
	}
	return rows, nil
}

// Rule is a section of a task file that limits what a whole submission may be.
type Rule interface {
	// CheckPredictions refuses, as a *table.Problems, predictions that are each allowed but break the rule together.
	CheckPredictions(file string, rows harness.Dataset, predictions harness.Predictions) error
}

// CheckRules applies each of the task's rules to a file's predictions.
func (s *Sheet) CheckRules(file string, predictions harness.Predictions) error {
	for _, rule := range harness.SectionsOf[Rule](s.Task) {
		rows, err := s.InputsInOrder()
		if err != nil {
			return err
		}
		if err := rule.CheckPredictions(file, rows, predictions); err != nil {
			return err
		}
	}
	return nil
}

// rowKinds start the number in a row's id.
var rowKinds = map[harness.Part]string{harness.Test: "", harness.Dev: "d", harness.Train: "t"}

// idAlphabet has no vowels, so that no spreadsheet finds a month or an exponent in an id.
const (
	idAlphabet     = "bcdfghjklmnpqrstvwxz"
	bundleIDLength = 6
)

// rowIDs numbers rows in the order in which they are written, which has been shuffled.
func rowIDs(bundleID string, stage harness.Part, rows int) coded.List {
	return coded.Counting(bundleID+"-"+rowKinds[stage], len(strconv.Itoa(rows)), rows)
}

// MadeFor says which bundle or file an id that is not on the sheet belongs to, if that shows.
func (s *Sheet) MadeFor(id string) string {
	bundle, number, _ := strings.Cut(strings.ToLower(id), "-")
	kind := strings.TrimRight(number, "0123456789")
	if s.Bare || len(bundle) != bundleIDLength || strings.Trim(bundle, idAlphabet) != "" || kind == number {
		return ""
	}
	if bundle != s.Task.Bundle.ID {
		return "another bundle"
	}
	for stage, mark := range rowKinds {
		if mark == kind && stage != s.Stage {
			return filesOf(stage).inputs
		}
	}
	return ""
}

// idReader gathers a file's column of ids, and refuses empty and repeated ones.
type idReader struct {
	file     string
	ids      *rowid.Builder
	rows     int
	lines    table.LineNumbers
	problems *table.Problems
}

func newIDReader(r *table.Reader, problems *table.Problems) *idReader {
	return &idReader{file: r.Name, ids: rowid.NewBuilder(sizeHint(r)), problems: problems}
}

// mostLikelyRows bounds a hint of size, since a file of blank lines promises rows that never come.
const mostLikelyRows = 1 << 25

func sizeHint(r *table.Reader) int { return min(r.SizeHint, mostLikelyRows) }

func (r *idReader) add(cells []string, lines []int) {
	for i, id := range cells {
		r.lines.Add(r.rows+i, lines[i])
		if id == "" {
			r.problems.Addf(r.file, lines[i], "the id is empty; give each row an id")
		}
	}
	r.rows += len(cells)
	r.ids.Add(cells)
}

// finish must be called, even after an error.
func (r *idReader) finish() *rowid.Index {
	ids, repeats := r.ids.Finish()
	for _, repeat := range repeats {
		if id := ids.At(repeat.Row); id != "" {
			r.problems.Addf(r.file, r.lines.At(repeat.Row), RepeatedID, table.Quote(id), r.lines.At(repeat.First))
		}
	}
	if ids.Len() == 0 {
		r.problems.Addf(r.file, 0, noRows)
	}
	return ids
}

// RepeatedID is the message for an id and the line on which it first stood.
const RepeatedID = "id %s already appears on line %d; keep one row for each id"
