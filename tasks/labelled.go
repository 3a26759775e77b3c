package tasks

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/parallel"
	"heldout/harness/phrase"
	"heldout/harness/stats"
	"heldout/harness/table"
)

// file is one of the organiser's files, and the part that it was given for.
type file struct {
	src  table.Source
	part harness.PartSet
}

// labelled is the rows of all the files, end to end.
type labelled struct {
	harness.Dataset
	given harness.RowParts
	notes []string
	// inferred are the labels, or the ends of the scale, that the organiser did not give.
	inferred []string
}

// readLabelled also completes the task: its labels or scale, and the slices that the data has.
// The column, if set, is that of the tags.
func readLabelled(ctx context.Context, task *harness.Task, files []file, column string) (*labelled, error) {
	code := codeFor(task, column)
	if column != "" && (task.Sequence == nil || harness.SectionsOf[Importing](task) != nil) {
		return nil, fmt.Errorf(
			"--column picks the tags of tagged words; for %s, name the column under [target] in the task file",
			task.Name)
	}
	tables := make([]*table.Table, len(files))
	for i, f := range files {
		src, err := f.src.Buffered()
		if err != nil {
			return nil, err
		}
		if tables[i], err = code.read(src, task); err != nil {
			return nil, err
		}
		task.Slices = slices.DeleteFunc(task.Slices, func(slice string) bool {
			return slices.Contains(code.optionalSlices, slice) && !tables[i].Header.Has(slice)
		})
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	l := &labelled{Dataset: harness.Dataset{Task: task, Columns: map[string]coded.Column{}}}
	if code.settle != nil {
		l.notes = code.settle(task, tables)
	}
	if task.HasGold() {
		if err := checkNotWithheld(files, tables, task.Target.Headings()); err != nil {
			return nil, err
		}
	}
	if err := l.completeTarget(tables); err != nil {
		return nil, err
	}
	ids, err := l.keptIDs(files, tables)
	if err != nil {
		return nil, err
	}
	var problems table.Problems
	for i, t := range tables {
		checkIDs(t, task, &problems)
		checkInputs(t, task, &problems)
		checkHasTexts(t, task, &problems)
		gold := bundle.ReadTarget(t, task, &problems)
		t.Keep(task.Columns())
		l.add(t, ids[i], files[i].part, gold)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	if err := l.checkAnswersVary(); err != nil {
		return nil, err
	}
	l.unifySlices()
	return l, nil
}

// completeTarget takes from the data the labels or the scale that the task file leaves out.
func (l *labelled) completeTarget(tables []*table.Table) error {
	target := &l.Task.Target
	if target.Complete() {
		return nil
	}
	headings := target.Headings()
	columns := make([]coded.Column, len(headings))
	for i, heading := range headings {
		var cells [][]string
		var problems table.Problems
		for _, t := range tables {
			cells = append(cells, t.Column(heading))
			checkSpreadsheetErrors(t, heading, &problems)
		}
		if err := problems.Err(); err != nil {
			return err
		}
		columns[i] = coded.Of(cells...)
	}
	given := *target
	notes, err := target.Infer(columns, numbersOf(tables, headings[0]))
	if err != nil {
		return table.Errorf(tables[0].Name, 0, "the column %s: %v", table.Header(headings), err)
	}
	l.notes = append(l.notes, notes...)
	l.inferred = target.NewlyStated(given)
	if given.Labels != nil || target.Numbered {
		return nil
	}
	return checkNotFreeText(tables[0].Name, headings[0], len(target.Labels), len(columns[0].Codes))
}

// numbersOf returns how the first file spells its numbers, unless a later one names the classes of a column.
func numbersOf(tables []*table.Table, column string) table.Numbers {
	naming := slices.IndexFunc(tables, func(t *table.Table) bool { return t.Classes(column) != nil })
	return tables[max(naming, 0)].Numbers
}

func (l *labelled) checkAnswersVary() error {
	if !l.Task.HasGold() {
		return nil
	}
	for row := range l.Len() {
		if l.Target.Digest(row) != l.Target.Digest(0) {
			return nil
		}
	}
	form := l.Task.Target.Kind().Gold()
	return fmt.Errorf("%s is %s in every row, so there is nothing to predict; check the target's column",
		strings.Join(form.Headings(), ", "), answer.Describe(form, l.Target, 0))
}

// checkIDs refuses repeats in the file's own ids, which are a sign of rows pasted twice.
func checkIDs(t *table.Table, task *harness.Task, problems *table.Problems) {
	if task.Sequence != nil || table.Header(task.Columns()).Has(harness.IDColumn) {
		return
	}
	ids := t.Column(harness.IDColumn)
	first := make(map[string]int, len(ids))
	for row, id := range ids {
		if earlier, seen := first[id]; seen && id != "" {
			problems.Addf(t.Name, t.Line(row), bundle.RepeatedID, table.Quote(id), t.Line(earlier))
		} else {
			first[id] = row
		}
	}
}

// checkInputs refuses a row with nothing to predict from, such as a spreadsheet's row of totals.
func checkInputs(t *table.Table, task *harness.Task, problems *table.Problems) {
	var columns [][]string
	for _, name := range task.Inputs {
		columns = append(columns, t.Column(name))
	}
	for row := range t.Len() {
		if !slices.ContainsFunc(columns, func(cells []string) bool { return cells[row] != "" }) {
			problems.Addf(t.Name, t.Line(row), "the row has nothing in %s; fill it in, or remove the row",
				phrase.OneOf(task.Inputs))
		}
	}
}

func (l *labelled) add(t *table.Table, ids coded.List, part harness.PartSet, target answer.Column) {
	d := harness.Dataset{Task: l.Task, IDs: ids, Columns: map[string]coded.Column{}, Target: target}
	names := l.Task.Columns()
	for i, column := range parallel.Map(names, func(name string) coded.Column { return coded.Of(t.Column(name)) }) {
		d.Columns[names[i]] = column
	}
	if l.Task.Sequence != nil {
		d = gatherSentences(d, l.Len())
	}
	for name, cells := range d.Columns {
		l.Columns[name] = coded.Join(l.Columns[name], cells)
	}
	l.IDs = l.IDs.Append(d.IDs)
	if l.Target == nil {
		l.Target = d.Target
	} else {
		l.Target = l.Target.Append(d.Target)
	}
	l.given = append(l.given, slices.Repeat(harness.RowParts{part}, t.Len())...)
}

// gatherSentences brings the words of each sentence together, and gives it an
// id that no other file has: the number of its first row, from offset on.
func gatherSentences(d harness.Dataset, offset int) harness.Dataset {
	sequence := d.Task.Sequence
	// Sentence 1 of one document is not sentence 1 of another.
	sentences := d.Columns[sequence.Sentence]
	for _, name := range d.Task.Group {
		if !d.Task.HoldsSentences(name) {
			sentences = coded.Cross(sentences, d.Columns[name])
		}
	}
	ids := make([]string, 0, len(sentences.Names))
	for row, code := range sentences.Codes {
		if int(code) == len(ids) {
			ids = append(ids, strconv.Itoa(offset+row))
		}
	}
	d.Columns[sequence.Sentence] = coded.Column{Codes: sentences.Codes, Names: ids}
	if slices.IsSorted(sentences.Codes) {
		return d
	}
	order, _ := stats.Bucket(coded.RowNumbers(d.Len()), len(ids), func(row int32) int32 { return sentences.Codes[row] })
	return d.Select(order)
}

// unifySlices makes one slice of "Tamil" and "tamil".
func (l *labelled) unifySlices() {
	for _, slice := range l.Task.Slices {
		column := l.Columns[slice]
		names, merged, err := answer.InferLabels(column)
		if err != nil || merged == nil {
			continue
		}
		finder := answer.NewLabelFinder(names, table.Numbers{})
		unified := slices.Clone(column.Names)
		for code, name := range unified {
			if place, found := finder.Find(name); found {
				unified[code] = names[place]
			}
		}
		l.Columns[slice] = coded.Of(unified).Select(column.Codes)
		l.notes = append(
			l.notes,
			fmt.Sprintf("in %s, read %s", slice, strings.Join(merged[:min(len(merged), 10)], ", ")),
		)
	}
}

// freeSentenceID renames a column of sentence ids whose name the bundle needs for its own.
func (l *labelled) freeSentenceID() {
	sequence := l.Task.Sequence
	if sequence == nil ||
		!(table.Header{harness.IDColumn, harness.GroupColumn, harness.UsageColumn}).Has(sequence.Sentence) {
		return
	}
	old, name := sequence.Sentence, "sentence_"+strings.ToLower(sequence.Sentence)
	for _, columns := range [][]string{l.Task.Inputs, l.Task.Group} {
		if i := slices.Index(columns, old); i >= 0 {
			columns[i] = name
		}
	}
	sequence.Sentence, l.Columns[name] = name, l.Columns[old]
	delete(l.Columns, old)
}
