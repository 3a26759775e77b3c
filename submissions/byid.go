package submissions

import (
	"cmp"
	"slices"
	"strings"

	"heldout/harness/bundle"
	"heldout/harness/coded"
	"heldout/harness/phrase"
	"heldout/harness/rowid"
	"heldout/harness/table"
)

// matcher pairs the rows of a file with those of the sheet.
type matcher struct {
	*filler
	lines          table.LineNumbers
	read, answered int
	firstUnknown   string

	// The rest is room for one batch.
	earlier []int32
	cells   []string
}

// add works in several short loops: a row's place in the sheet is a cache miss,
// and misses overlap only in a loop that does nothing else.
func (m *matcher) add(batch *table.Batch) error {
	ids, n := batch.Columns[0], len(batch.Lines)
	if n == 0 {
		return nil
	}
	m.earlier = slices.Grow(m.earlier[:0], n)[:n]
	for i, row := range batch.Found {
		if row != rowid.NoRow {
			m.earlier[i] = m.answeredBy[row]
			m.answeredBy[row] = int32(m.read + i + 1)
		}
	}
	for i, row := range batch.Found {
		line := batch.Lines[i]
		m.lines.Add(m.read+i, line)
		switch {
		case row == rowid.NoRow:
			m.unknown(ids[i], line)
			m.firstUnknown = cmp.Or(m.firstUnknown, ids[i])
		case m.earlier[i] != 0:
			m.problems.Addf(m.file, line, bundle.RepeatedID, table.Quote(ids[i]), m.lines.At(int(m.earlier[i])-1))
		default:
			m.answered++
		}
		m.cells = cellsOf(m.cells, batch.Columns[1:], i)
		m.addAnswer(m.cells, line)
	}
	m.read += n
	return m.tooMany(m.read, batch.Lines[n-1])
}

func (f *filler) readByID(r *table.Reader, id string, answers []string) error {
	f.answeredBy = coded.Scattered[int32](f.sheet.Len())
	m := &matcher{filler: f}
	r.Find = f.sheet.IDs.Find
	err := r.Each(append([]string{id}, answers...), &f.problems, m.add)
	switch madeFor := f.sheet.MadeFor(m.firstUnknown); {
	case m.answered == 0 && madeFor != "":
		return table.Errorf(
			f.file,
			0,
			"the file was made for %s: it has ids like %s, where this bundle's %s has %s; give predictions for the rows of %[3]s",
			madeFor,
			table.Quote(m.firstUnknown),
			f.sheet.Rows(),
			table.Quote(f.sheet.IDs.At(0)),
		)
	case err != nil:
		return err
	case m.read == 0:
		return table.Errorf(f.file, r.HeaderLine,
			"there are no rows below the header; add one for each of the %s in %s",
			phrase.Count(f.sheet.Len(), "id"), f.sheet.Rows())
	case m.answered == 0:
		return table.Errorf(f.file, 0,
			"none of the ids is in %s: the file has ids like %s, where that has %s; copy its column %s",
			f.sheet.Rows(), table.Quote(m.firstUnknown), table.Quote(f.sheet.IDs.At(0)), f.sheet.IDName)
	}
	if f.partial {
		return f.accept(f.answers.Column())
	}
	if m.answered < f.sheet.Len() {
		f.missing(m.answeredBy, f.sheet.Len()-m.answered)
		return nil
	}
	order := m.answeredBy
	for row := range order {
		order[row]--
	}
	return f.accept(f.answers.Column().Select(order))
}

func (f *filler) unknown(id string, line int) {
	if id == "" {
		f.problems.Addf(f.file, line, "the id is empty; copy the row's id from %s", f.sheet.Rows())
		return
	}
	f.problems.Addf(f.file, line, "id %s is not in %s; correct it, or remove the row", table.Quote(id), f.sheet.Rows())
}

func (f *filler) missing(answeredBy []int32, count int) {
	const shown = 5
	var ids []string
	for row := 0; len(ids) < min(count, shown); row++ {
		if answeredBy[row] == 0 {
			ids = append(ids, table.Quote(f.sheet.IDs.At(row)))
		}
	}
	if count > shown {
		ids = append(ids, "…")
	}
	if count == 1 {
		f.problems.Addf(f.file, 0, "id %s is missing; add a row for it", ids[0])
	} else {
		f.problems.Addf(f.file, 0, "%s of the %s in %s are missing: %s; add a row for each",
			phrase.Thousands(count), phrase.Count(f.sheet.Len(), "id"), f.sheet.Rows(), strings.Join(ids, ", "))
	}
}
