package bundle

import (
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
	"heldout/harness/table"
)

// solutionColumns says which column of a solution file holds what. The group
// and the usage are empty where the file has none.
type solutionColumns struct {
	id, group, usage string
	others           []string
}

// What may be wrong with the column Usage.
const (
	noUsage    = "%s is no Usage; use Public, Private or Ignored"
	allIgnored = "every row is Ignored; mark some Public or Private"
)

// usageOf returns what the column Usage says for a row's part.
func usageOf(part harness.PartSet) string {
	switch part {
	case harness.InPublic:
		return "Public"
	case harness.InPrivate:
		return "Private"
	}
	return "Ignored"
}

func parseUsage(cell string) (part harness.PartSet, known bool) {
	switch cell {
	case "Public":
		return harness.InPublic, true
	case "Private":
		return harness.InPrivate, true
	}
	// Older Kaggle files say PublicTest and PrivateTest.
	name := harness.Part(strings.TrimSuffix(strings.ToLower(cell), "test"))
	return name.Set(), name == harness.Public || name == harness.Private || name == harness.Ignored
}

// solutionReader gathers a solution file's columns, a batch of rows at a time.
type solutionReader struct {
	file     string
	columns  solutionColumns
	problems table.Problems
	ids      *idReader
	gold     *answer.GoldReader
	parts    harness.RowParts
	// kept holds the group, the slices and the hidden columns, by name.
	kept map[string]*coded.Builder
}

// readSolution gives a sheet its ids and its answers. Where the task does not
// know its labels or scale yet, they are taken from the file.
func readSolution(r *table.Reader, sheet *Sheet, columns solutionColumns) (*Solution, error) {
	rows := sizeHint(r)
	reader := &solutionReader{
		file:    r.Name,
		columns: columns,
		parts:   make(harness.RowParts, 0, rows),
		kept:    map[string]*coded.Builder{},
	}
	reader.ids = newIDReader(r, &reader.problems)
	reader.gold = answer.NewGoldReader(&sheet.Task.Target, sheet.File(r.Numbers, rows), reader.refuseAnswer)

	headings := sheet.Task.Target.Headings()
	names := append([]string{columns.id}, headings...)
	firstKept := len(names)
	for _, name := range append(slices.Clone(columns.others), columns.group) {
		if name != "" && reader.kept[name] == nil {
			names = append(names, name)
			reader.kept[name] = coded.NewBuilder(rows)
		}
	}
	if columns.usage != "" {
		names = append(names, columns.usage)
	}
	err := r.Each(names, &reader.problems, func(batch *table.Batch) error {
		for i := firstKept; i < firstKept+len(reader.kept); i++ {
			reader.kept[names[i]].Add(batch.Columns[i])
		}
		reader.addParts(batch)
		reader.ids.add(batch.Columns[0], batch.Lines)
		reader.gold.Add(batch.Columns[1:firstKept])
		return nil
	})
	sheet.IDs = reader.ids.finish()
	if err != nil {
		return nil, err
	}
	return reader.finish(sheet)
}

// addParts reads the usage from a batch's last column. In a file without one, every row counts.
func (r *solutionReader) addParts(batch *table.Batch) {
	if r.columns.usage == "" {
		r.parts = append(r.parts, harness.Private.Repeat(len(batch.Lines))...)
		return
	}
	for i, cell := range batch.Columns[len(batch.Columns)-1] {
		part, known := parseUsage(cell)
		if !known {
			r.problems.Addf(r.file, batch.Lines[i], noUsage, table.Quote(cell))
		}
		r.parts = append(r.parts, part)
	}
}

// refuseAnswer lets an Ignored row do without one.
func (r *solutionReader) refuseAnswer(row int, err error) {
	if r.parts.At(row) != harness.Ignored {
		r.problems.Addf(r.file, r.ids.lines.At(row), "%v", err)
	}
}

func (r *solutionReader) finish(sheet *Sheet) (*Solution, error) {
	sheet.IDName = r.columns.id
	sheet.WithoutUsage = r.columns.usage == ""
	gold, err := r.gold.Finish()
	if err != nil {
		r.problems.Addf(r.file, 0, "the column %s: %v", table.Header(sheet.Task.Target.Headings()), err)
	}
	s := &Solution{Sheet: sheet, Gold: gold, Parts: r.parts, Columns: map[string]coded.Column{}}
	for _, name := range r.columns.others {
		s.Columns[name] = r.kept[name].Column
	}
	sheet.tracks = s.Columns[sheet.Task.Tracks]
	if r.columns.group != "" {
		s.Group = r.kept[r.columns.group].Column
		r.refuseEmptyGroups(s.Group)
	}
	if r.problems.Err() == nil && !s.Parts.Has(harness.All) {
		r.problems.Addf(r.file, 0, allIgnored)
	}
	return s, r.problems.Err()
}

func (r *solutionReader) refuseEmptyGroups(group coded.Column) {
	empty := slices.Index(group.Names, "")
	if empty < 0 {
		return
	}
	for row, code := range group.Codes {
		if int(code) == empty && r.parts.At(row) != harness.Ignored {
			r.problems.Addf(r.file, r.ids.lines.At(row), "the cell for %s is empty; give each row a group",
				r.columns.group)
		}
	}
}
