package submissions

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"heldout/harness/coded"
	"heldout/harness/phrase"
	"heldout/harness/table"
)

// ordered takes the answers of a file without ids, in the sheet's order.
type ordered struct {
	*filler
	// words are the test's, where the file repeats them, which checks its order.
	words coded.Column
	count int
	// lost is set at the first word that differs, after which all would.
	lost bool
}

func (f *filler) inOrder(withWords bool) (*ordered, error) {
	o := &ordered{filler: f}
	if !withWords {
		f.byPosition = !f.matched
		return o, nil
	}
	test, err := f.sheet.Inputs()
	o.words = test.Words()
	f.byPosition = o.words.Len() == 0
	return o, err
}

func (o *ordered) add(word string, cells []string, line int) error {
	row, differs := o.count, o.firstDiffers(word)
	o.count++
	if row >= o.sheet.Len() {
		return o.tooMany(o.count, line)
	}
	if differs {
		o.problems.Addf(o.file, line,
			"the word is %s, but word %s of %s is %s; keep every word as it is there, in its order",
			table.Quote(word), phrase.Thousands(row+1), o.sheet.Rows(), table.Quote(o.words.At(row)))
		o.lost = true
	}
	o.addAnswer(cells, line)
	return nil
}

// firstDiffers reports whether the next word is the first that is not the test's.
func (o *ordered) firstDiffers(word string) bool {
	return o.count < o.words.Len() && !o.lost && !sameWord(word, o.words.At(o.count))
}

// sameWord leaves out white space, since a table's cells lose it: a no-break space is an empty word there.
func sameWord(a, b string) bool {
	return a == b || norm.NFC.String(strings.TrimSpace(a)) == norm.NFC.String(strings.TrimSpace(b))
}

func (o *ordered) finish(unit string) error {
	if o.byPosition && !o.options.ByPosition {
		return table.Errorf(o.file, 0,
			"the file has no ids, and its order cannot be checked; add the column %s from %s, under the header %s",
			o.sheet.IDName, o.sheet.Rows(), o.header())
	}
	if o.count != o.sheet.Len() && !o.lost {
		// First, since it explains the rest.
		var count table.Problems
		count.Addf(o.file, 0, "the file has %s, but %s are wanted; give one for each row of %s, or add a header %s",
			phrase.Count(o.count, unit), phrase.Thousands(o.sheet.Len()), o.sheet.Rows(), o.header())
		for _, problem := range o.problems.List {
			count.Addf(problem.File, problem.Line, "%s", problem.Message)
		}
		count.More += o.problems.More
		return &count
	}
	return o.accept(o.answers.Column())
}

func (f *filler) header() string { return table.Quote(strings.Join(f.usualHeader(), ",")) }

// readInOrder reads a table that has a header but no ids.
func (f *filler) readInOrder(r *table.Reader, answers table.Header) error {
	task := f.sheet.Task
	columns := answers
	withWords := task.Sequence != nil && r.Header.Has(task.Sequence.Word)
	if withWords {
		columns = append([]string{task.Sequence.Word}, answers...)
	} else if other := f.unexplained(r.Header, answers); other != "" {
		// It may hold the ids, in an order that is not the sheet's.
		return table.Errorf(f.file, r.HeaderLine,
			"there is no column %s; give that name to the column with the ids, or remove %s to match by position",
			table.Quote(f.sheet.IDName), table.Quote(other))
	}
	unnamed := !withWords && !slices.Contains(answers, r.Header[0]) && len(r.Header[:1].Named()) == 0
	if unnamed {
		columns = append([]string{r.Header[0]}, answers...)
	}
	o, err := f.inOrder(withWords)
	if err != nil {
		return err
	}
	var cells []string
	err = r.Each(columns, &f.problems, func(batch *table.Batch) error {
		for i, line := range batch.Lines {
			first := batch.Columns[0][i]
			if unnamed && first != strconv.Itoa(o.count) {
				return table.Errorf(
					f.file,
					line,
					"the unnamed first column does not count 0, 1, 2 and so on, so the rows may be out of order; if it holds the ids, call it %s",
					table.Quote(f.sheet.IDName),
				)
			}
			cells = cellsOf(cells, batch.Columns[len(columns)-len(answers):], i)
			if err := o.add(first, cells, line); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return o.finish("row")
}

// unexplained returns a named column other than the answers, if there is one.
func (f *filler) unexplained(h, answers table.Header) string {
	others := slices.DeleteFunc(h.Named(), func(name string) bool { return answers.Has(name) })
	if len(others) == 0 {
		return ""
	}
	return others[0]
}
