package submissions

import (
	"slices"

	"heldout/harness/table"
)

func (f *filler) readTagged(src table.Source) error {
	text, err := table.OpenTagged(src)
	if err != nil {
		return err
	}
	column, err := f.tagColumn(text)
	if err != nil {
		return err
	}
	return f.takeWords(func(visit func(table.TaggedWord) error) error { return text.Each(column, visit) }, true)
}

// tagColumn returns the column that the caller chose or else, as conlleval does, the last that holds labels.
func (f *filler) tagColumn(text *table.TaggedText) (table.TagColumn, error) {
	if f.options.Column != "" {
		column, err := text.Pick(f.options.Column)
		f.noteColumn(column.Name)
		return column, err
	}
	if len(text.Columns) == 1 {
		return text.Columns[0], nil
	}
	// labels are the columns that hold them, and after those beyond the last of them that are no confidences.
	var labels, after []table.TagColumn
	for _, column := range text.Columns {
		switch p := f.tagProfile(column); {
		case p.holdsAnswers():
			labels, after = append(labels, column), nil
		case !p.fractions:
			after = append(after, column)
		}
	}
	// A later column may be predictions that are spelt wrongly, beside a copy of the answers.
	inDoubt := len(after) > 0
	if text.Named {
		inDoubt = len(labels) > 1
	}
	switch {
	case len(labels) == 0:
		// The problems with the last column's values say most.
		return text.Columns[len(text.Columns)-1], nil
	case inDoubt && !f.options.Accepted:
		return table.TagColumn{}, text.InDoubt(slices.Concat(labels, after), "keep one, or "+howToChoose)
	}
	last := labels[len(labels)-1]
	f.column = last.Name
	f.notef("the predictions of %s were read from its last column of labels, column %s", f.file, last.Name)
	return last, nil
}

func (f *filler) tagProfile(column table.TagColumn) *profile {
	p := f.newProfile(column.Name, table.Numbers{})
	for cell, times := range column.Counts {
		p.add(cell, times)
	}
	return p
}

// isTaggedText reports whether a line that looks like a header, such as "id EN"
// or "# id 17", stands in a file of tagged words that starts with the test's first.
func (f *filler) isTaggedText(src table.Source, h table.Header) bool {
	sequence := f.sheet.Task.Sequence
	if sequence == nil || f.form == nil ||
		!slices.ContainsFunc(h, f.isLabel) && !slices.ContainsFunc(h, startsComment) {
		return false
	}
	// Whatever is wrong with either file shows when it is read.
	test, err := f.sheet.Inputs()
	if err != nil {
		return false
	}
	words := test.Columns[sequence.Word]
	text, err := table.OpenTagged(src)
	return err == nil && words.Len() > 0 && sameWord(text.FirstWord, words.At(0))
}

func startsComment(cell string) bool { return cell != "" && cell[0] == '#' }
